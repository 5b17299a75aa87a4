import { findAgent } from '../../../agents/registry';
import type { AgentEvent } from '../../../agents/sessions/event';
import { closeSession, updateSession } from '../../../agents/sessions/reducer';
import type { Session, Sessions } from '../../../agents/sessions/schema';
import { sessionKey } from '../../../agents/sessions/session';
import {
  applyStatus,
  hasFailed,
  needsStatusCheck,
  type StatusReading,
} from '../../../agents/sessions/status';
import { isAgentGone } from './processes';

const BUSY_INTERVAL_MS = 400;
const RESTING_INTERVAL_MS = 1500;

/** Undefined when no agent is running: then nothing is polled. */
export function watchInterval(sessions: Sessions): number | undefined {
  const watched = Object.values(sessions.live).filter(
    (session) => session.process || (session.statusPath && needsStatusCheck(session) && !session.silent),
  );
  if (watched.length === 0) return undefined;
  return watched.some(needsStatusCheck) ? BUSY_INTERVAL_MS : RESTING_INTERVAL_MS;
}

/** Looks for what agents do not report: their own death, and what only their status file shows. */
export function checkAgents(sessions: Sessions, now: number): Sessions {
  let next = sessions;
  for (const [key, { process }] of Object.entries(sessions.live)) {
    next = process && isAgentGone(process) ? closeSession(next, key, now) : checkStatus(next, key, now);
  }
  return next;
}

/** Some agents end a failed turn with the same hook as a good one, and only their log tells the two apart. */
export function withLoggedFailure(sessions: Sessions, event: AgentEvent): AgentEvent {
  const session = sessions.live[sessionKey(event.agent, event.session)];
  if (session?.phase !== 'active' || (event.kind !== 'turn-end' && event.kind !== 'session-end'))
    return event;
  return hasFailed(session, statusOf(session)) ? { ...event, outcome: 'error' } : event;
}

function checkStatus(sessions: Sessions, key: string, now: number): Sessions {
  return updateSession(sessions, key, now, (session) =>
    needsStatusCheck(session) ? applyStatus(session, statusOf(session), now) : session,
  );
}

function statusOf({ agent, id, process, statusPath }: Session): StatusReading | undefined {
  return statusPath ? findAgent(agent)?.readStatus?.(statusPath, process?.pid ?? 0, id) : undefined;
}
