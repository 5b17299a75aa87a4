import { findAgent } from '../../agents/registry';
import { closeSession, updateSession } from '../../agents/sessions/reducer';
import type { Sessions } from '../../agents/sessions/schema';
import { applyStatus, needsSecondSignal } from '../../agents/sessions/second-signal';
import { isRunning } from './processes';

const BUSY_INTERVAL_MS = 400;
const RESTING_INTERVAL_MS = 1500;

/** Undefined when no agent is running: then nothing is polled. */
export function watchInterval(sessions: Sessions): number | undefined {
  const watched = Object.values(sessions.live).filter(({ process }) => process);
  if (watched.length === 0) return undefined;
  return watched.some(needsSecondSignal) ? BUSY_INTERVAL_MS : RESTING_INTERVAL_MS;
}

/** Looks for what agents do not report: their own death, and what only their status file shows. */
export function checkAgents(sessions: Sessions, now: number): Sessions {
  let next = sessions;
  for (const [key, session] of Object.entries(sessions.live)) {
    const { process, statusFolder } = session;
    if (!process) continue;
    if (!isRunning(process)) {
      next = closeSession(next, key, now);
    } else if (statusFolder && needsSecondSignal(session)) {
      const reading = findAgent(session.agent)?.readStatus?.(statusFolder, process.pid, session.id);
      next = updateSession(next, key, now, (known) => applyStatus(known, reading, now));
    }
  }
  return next;
}
