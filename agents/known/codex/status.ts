import { type Fields, fieldsOf } from '../../../pets/base/json';
import { timeOf } from '../../payloads/timestamp';
import type { StatusReading, StatusSource } from '../../sessions/status-source';

const PLAN = 'plan';
const HEADLESS = 'headless';

/** No hook tells of a failed model, of a goal's next round, of who is asked for approvals, or of a plan. */
export const codexStatus: StatusSource = { followLog };

function followLog(known: StatusReading | undefined, entry: Fields): StatusReading | undefined {
  const [payload, at] = [fieldsOf(entry.payload), timeOf(entry)];
  // For a log whose turn began before the part that is read.
  const current = known ?? { status: 'busy', at: 0, isCertain: true };
  // Only this says who reviews the running turn; the settings may have changed since it began.
  if (entry.type === 'turn_context')
    return { ...current, hasReviewer: payload.approvals_reviewer === 'auto_review' };
  if (entry.type !== 'event_msg') return known;
  const { open = [] } = current;
  switch (payload.type) {
    case 'task_started': {
      const started: StatusReading = { status: 'busy', at, isCertain: true };
      // `codex exec` refuses every request itself.
      const isHeadless = fieldsOf(payload.turn_attribution).turn_trigger === 'exec';
      return isHeadless ? { ...started, answeredAt: Number.MAX_SAFE_INTEGER, open: [HEADLESS] } : started;
    }
    case 'token_count':
      return current;
    case 'raw_response_completed':
      return payload.guardian ? { ...current, answeredAt: Math.max(at, current.answeredAt ?? 0) } : known;
    case 'item_completed':
      return fieldsOf(payload.item).type === 'Plan' && open.length === 0
        ? { ...current, open: [PLAN] }
        : known;
    case 'task_complete':
      if (payload.error) return { status: 'failed', at };
      return open.includes(PLAN) ? { status: 'waiting', reason: 'plan', at } : { status: 'idle', at };
    case 'turn_aborted':
      return { status: payload.error ? 'failed' : 'interrupted', at };
    default:
      return known;
  }
}
