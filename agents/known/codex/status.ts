import { type Fields, fieldsOf } from '../../../pets/base/json';
import { failureOf } from '../../payloads/failure';
import { timeOf } from '../../payloads/timestamp';
import { percentOf } from '../../sessions/context';
import type { StatusReading, StatusSource } from '../../sessions/status-source';

const PLAN = 'plan';

/** No hook tells of a failed model, of a goal's next round, of who is asked for approvals, or of a plan. */
export const codexStatus: StatusSource = {
  followLog,
  contextIn({ payload }) {
    const { last_token_usage: usage, model_context_window: limit } = fieldsOf(fieldsOf(payload).info);
    return percentOf(fieldsOf(usage).total_tokens, limit);
  },
};

function followLog(known: StatusReading | undefined, entry: Fields): StatusReading | undefined {
  const [payload, at] = [fieldsOf(entry.payload), timeOf(entry)];
  // For a log whose turn began before the part that is read.
  const current = known ?? { status: 'busy', at: 0, isCertain: true };
  // Only this says who reviews the running turn; the settings may have changed since it began.
  if (entry.type === 'turn_context')
    return { ...current, hasReviewer: payload.approvals_reviewer === 'auto_review' };
  if (entry.type !== 'event_msg') return known;
  const { open = [], isHeadless } = current;
  switch (payload.type) {
    case 'task_started': {
      const started: StatusReading = { status: 'busy', at, isCertain: true };
      // `codex exec` refuses every request itself.
      return fieldsOf(payload.turn_attribution).turn_trigger === 'exec'
        ? { ...started, answeredAt: Number.MAX_SAFE_INTEGER, isHeadless: true }
        : started;
    }
    case 'token_count':
      return current;
    case 'raw_response_completed':
      return payload.guardian ? { ...current, answeredAt: Math.max(at, current.answeredAt ?? 0) } : known;
    case 'item_completed':
      return fieldsOf(payload.item).type === 'Plan' && !isHeadless ? { ...current, open: [PLAN] } : known;
    case 'task_complete':
      if (payload.error) return { ...failedWith(payload.error, at), isHeadless };
      return open.includes(PLAN)
        ? { status: 'waiting', reason: 'plan', at }
        : { status: 'idle', at, isHeadless };
    case 'turn_aborted':
      return payload.error
        ? { ...failedWith(payload.error, at), isHeadless }
        : { status: 'interrupted', at, isHeadless };
    default:
      return known;
  }
}

/** The error's kind is a word, or an object whose one member has the HTTP status. */
function failedWith(error: unknown, at: number): StatusReading {
  const kind = fieldsOf(error).codex_error_info;
  const [details] = Object.values(fieldsOf(kind));
  return { status: 'failed', at, failure: failureOf(fieldsOf(details).http_status_code, kind) };
}
