import { findAgent } from '../../agents/registry';
import { closeSession, updateSession } from '../../agents/sessions/reducer';
import type { Sessions } from '../../agents/sessions/schema';
import { applyStatus, needsSecondSignal } from '../../agents/sessions/second-signal';
import { isRunning } from './processes';

const BUSY_INTERVAL_MS = 400;
const RESTING_INTERVAL_MS = 1500;

/** Undefined when no agent is running: then nothing is polled. */
export function watchInterval(sessions: Sessions): number | undefined {
  const watched = Object.values(sessions.live).filter(
    (session) => session.process || (session.statusPath && needsSecondSignal(session) && !session.silent),
  );
  if (watched.length === 0) return undefined;
  return watched.some(needsSecondSignal) ? BUSY_INTERVAL_MS : RESTING_INTERVAL_MS;
}

/** Looks for what agents do not report: their own death, and what only their status file shows. */
export function checkAgents(sessions: Sessions, now: number): Sessions {
  let next = sessions;
  for (const [key, { process }] of Object.entries(sessions.live)) {
    next = process && !isRunning(process) ? closeSession(next, key, now) : checkStatus(next, key, now);
  }
  return next;
}

export function checkStatus(sessions: Sessions, key: string, now: number): Sessions {
  return updateSession(sessions, key, now, (session) => {
    const { agent, id, process, statusPath } = session;
    if (!statusPath || !needsSecondSignal(session)) return session;
    return applyStatus(session, findAgent(agent)?.readStatus?.(statusPath, process?.pid ?? 0, id), now);
  });
}
