import path from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { timeOf } from '../../payloads/timestamp';
import type { StatusReading, StatusSource } from '../../sessions/status-source';

/**
 * No hook fires on an approval, a decline, an interrupt or when the model fails: the log tells. Nothing in the log
 * says that a stop is not the end: the list of open sessions does.
 */
export const copilotStatus: StatusSource = {
  followLog,
  statusFile: {
    path: (log) => path.join(log, '..', '..', '..', 'open-sessions-state.json'),
    interpret: (sessions, { session, logged }) =>
      logged && { ...logged, isCertain: fieldsOf(sessions[session]).working === true },
  },
};

function followLog(known: StatusReading | undefined, entry: Fields): StatusReading | undefined {
  const { type, agentId } = entry;
  const [at, request] = [timeOf(entry), textOf(fieldsOf(entry.data).requestId) ?? ''];
  const open = known?.open ?? [];
  if (type === 'permission.requested') return { status: 'waiting', at, open: [...open, request].slice(-32) };
  if (type === 'permission.completed') {
    // A decline logs this and its abort in either order.
    if (known?.status === 'interrupted') return known;
    const left = open.filter((_, index) => index !== open.indexOf(request));
    return known && left.length > 0 ? { ...known, open: left } : { status: 'busy', at, answeredAt: at };
  }
  if (agentId) return known;
  if (type === 'abort') return { status: 'interrupted', at };
  if (type === 'session.error') return { status: 'failed', at };
  if (type === 'session.resume' || type === 'session.shutdown') return undefined;
  const startsWork = type === 'user.message' || (type === 'assistant.turn_start' && known?.status !== 'busy');
  // A background agent's request stays open while its parent works.
  return startsWork && open.length === 0 ? { status: 'busy', at } : known;
}
