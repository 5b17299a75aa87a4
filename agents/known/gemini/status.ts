import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { failureOf } from '../../payloads/failure';
import { timeOf } from '../../payloads/timestamp';
import type { StatusReading, StatusSource } from '../../sessions/status-source';

/** No hook tells of a decline, of Esc, of a failed model or of the dialog about a loop. */
export const geminiStatus: StatusSource = { followLog, logsEveryPrompt: true };

function followLog(
  known: StatusReading | undefined,
  entry: Fields,
  seenAt: number,
): StatusReading | undefined {
  const { id, type, content } = entry;
  const [at, notice] = [timeOf(entry), textOf(content) ?? ''];
  // No entry marks the end of a turn, so "busy" only means that nothing has cut it short.
  const current = known ?? { status: 'busy', at: 0 };
  if (type === 'info' && /^(?:Request cancelled\.$|A potential loop was detected)/.test(notice))
    return { status: 'interrupted', at };
  if (type === 'info' && notice.startsWith('Loop detection has been disabled'))
    return { status: 'busy', at, answeredAt: at };
  if (type === 'error' && notice.startsWith('[API Error'))
    return { status: 'failed', at, failure: failureOf(undefined, notice) };
  const prompt = type === 'user' && Array.isArray(content) ? fieldsOf(content[0]).text : undefined;
  if (typeof prompt === 'string')
    return {
      status: 'busy',
      at,
      open: prompt.startsWith('System: Potential loop detected') ? [String(id)] : undefined,
    };
  if (type === 'gemini') return { ...current, open: undefined };
  // Gemini warns the model of a loop once. If the very next reply goes on, it takes the warning back and asks the user.
  const takenBack = [entry.$rewindTo, fieldsOf(entry.$patch).removeIds].flat();
  const isAsking = current.open?.some((warning) => takenBack.includes(warning));
  return isAsking ? { status: 'waiting', reason: 'question', at: Math.max(seenAt, current.at) } : current;
}
