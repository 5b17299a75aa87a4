import { fieldsOf } from '../../../pets/base/json';
import { timeOf } from '../../payloads/timestamp';
import type { StatusSource } from '../../sessions/status';

/** No hook fires when the model fails. */
export const codexStatus: StatusSource = {
  format: 'log',
  interpret(entries) {
    for (const entry of entries.filter(({ type }) => type === 'event_msg')) {
      const { type, error } = fieldsOf(entry.payload);
      if (type === 'task_complete' || type === 'turn_aborted')
        return { status: error ? 'failed' : 'idle', at: timeOf(entry) };
      if (type === 'task_started' || type === 'token_count') return { status: 'busy', at: 0 };
    }
    return undefined;
  },
};
