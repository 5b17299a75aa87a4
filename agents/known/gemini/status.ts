import { fieldsOf, textOf } from '../../../pets/base/json';
import { timeOf } from '../../payloads/timestamp';
import type { StatusSource } from '../../sessions/status';

/** No hook tells of a decline, of Esc or of a failed model. */
export const geminiStatus: StatusSource = {
  format: 'log',
  interpret(entries) {
    for (const entry of entries) {
      const { type, content } = entry;
      if (type === 'info' && content === 'Request cancelled.') return { status: 'idle', at: timeOf(entry) };
      if (type === 'error' && textOf(content)?.startsWith('[API Error'))
        return { status: 'failed', at: timeOf(entry) };
      if (type === 'user' && Array.isArray(content) && 'text' in fieldsOf(content[0]))
        return { status: 'busy', at: 0 };
    }
    return entries.some(({ type }) => type === 'gemini') ? { status: 'busy', at: 0 } : undefined;
  },
};
