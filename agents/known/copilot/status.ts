import type { Fields } from '../../../pets/base/json';
import { timeOf } from '../../payloads/timestamp';
import type { StatusSource } from '../../sessions/status';

/** No hook fires on an approval, a decline, an interrupt or when the model fails. */
export const copilotStatus: StatusSource = {
  format: 'log',
  interpret(entries) {
    const turnStart = entries.findIndex(
      ({ type, agentId }) => !agentId && (type === 'assistant.turn_start' || type === 'user.message'),
    );
    const recent = turnStart === -1 ? entries : entries.slice(0, turnStart + 1);
    const ofType = (wanted: string): Fields[] => recent.filter(({ type }) => type === wanted);
    const end = [...ofType('abort'), ...ofType('session.error')].find(({ agentId }) => !agentId);
    if (end) return { status: end.type === 'abort' ? 'idle' : 'failed', at: timeOf(end) };
    const [requests, answers] = [ofType('permission.requested'), ofType('permission.completed')];
    if (requests[0] && requests.length > answers.length)
      return { status: 'waiting', at: timeOf(requests[0]) };
    if (answers[0]) return { status: 'busy', at: timeOf(answers[0]) };
    return turnStart === -1 ? undefined : { status: 'busy', at: 0 };
  },
};
