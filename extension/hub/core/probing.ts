import { findAgent } from '../../../agents/registry';
import { awaitsLoneCommand } from '../../../agents/sessions/approvals';
import { withContext } from '../../../agents/sessions/context';
import { endSession, updateSession } from '../../../agents/sessions/reducer';
import { closeTurn, finishTurn, isCutShort, isStopped } from '../../../agents/sessions/session';
import { applyStatus, hasFailed, withHeadless, withLoggedWork } from '../../../agents/sessions/status';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { ProbeRequest, ProbeResult, StatusRequest, Stepped } from './io';
import { withSessions } from './session-changes';
import type { HubState } from './state';
import { wasUnwatched } from './turns';

/** When to look for what agents do not report, such as their own death, and what follows from it. */

/** Several looks fit into a stop's hold. */
const STOPPING_INTERVAL_MS = 150;
const BUSY_INTERVAL_MS = 400;
const RESTING_INTERVAL_MS = 1500;

/** Of those that have ended, only one whose log may yet say why it failed: Copilot writes that last. */
export function watchedSessions({ sessions }: HubState): [string, Session][] {
  return Object.entries(sessions.live).filter(
    ([, { hasEnded, phase, failure, process, statusPath }]) =>
      !hasEnded || (phase === 'error' && !failure && process && statusPath),
  );
}

/** Infinity when no agent is running. */
function probeInterval(state: HubState): number {
  const probed = watchedSessions(state)
    .map(([, session]) => session)
    .filter(
      (session) => session.process || (session.statusPath && mayChangeSoon(session) && !session.silent),
    );
  if (probed.length === 0) return Number.POSITIVE_INFINITY;
  if (probed.some((session) => isStopped(session) && !session.statusBusy)) return STOPPING_INTERVAL_MS;
  return probed.some(mayChangeSoon) ? BUSY_INTERVAL_MS : RESTING_INTERVAL_MS;
}

function mayChangeSoon({ phase, mayHaveResumedAt }: Session): boolean {
  return phase === 'active' || mayHaveResumedAt !== undefined;
}

/** A session that has just come to rest gets one more early look, since that is when users quit. */
function waitForProbe(state: HubState): number {
  const intervalMs = probeInterval(state);
  return Number.isFinite(intervalMs) ? Math.min(intervalMs, state.lastProbe?.intervalMs ?? 0) : intervalMs;
}

export function nextProbeAt(state: HubState): number {
  return (state.lastProbe?.at ?? 0) + waitForProbe(state);
}

/** A new hub probes once in any case, since what it was left may be out of date. */
export function takeProbes(state: HubState, now: number): Stepped {
  if (state.lastProbe && !hasElapsed(state.lastProbe.at, waitForProbe(state), now))
    return { state, effects: [] };
  const requests = watchedSessions(state).map(([key, session]) => probeRequestOf(key, session, now));
  return {
    state: { ...state, lastProbe: { at: now, intervalMs: probeInterval(state) } },
    effects: [{ type: 'probe', requests }],
  };
}

function probeRequestOf(key: string, session: Session, now: number): ProbeRequest {
  const { agent, id, process: agentProcess, waits } = session;
  const wait = findAgent(agent)?.probes?.approvedCommand && awaitsLoneCommand(session) ? waits[0] : undefined;
  return {
    session: key,
    process: agentProcess,
    status: agentProcess || mayChangeSoon(session) ? statusRequestOf(session) : undefined,
    mayBeSuspended: session.phase === 'active' && hasElapsed(session.lastEventAt, SECOND, now),
    childProcesses: wait && { since: wait.at, sessionId: agentProcess?.shared ? id : undefined },
  };
}

export function statusRequestOf({
  agent,
  id,
  process: agentProcess,
  statusPath,
}: Session): StatusRequest | undefined {
  return statusPath ? { agent, id, statusPath, pid: agentProcess?.pid ?? 0 } : undefined;
}

function probed(
  session: Session,
  { isGone, reading }: Omit<ProbeResult, 'session'>,
  hub: HubState,
  now: number,
): Session {
  const isFailure = hasFailed(session, reading);
  if (session.hasEnded)
    return isGone || isFailure ? { ...session, failure: reading?.failure ?? 'other' } : session;
  if (!isGone || isFailure) return applyStatus(session, reading, now);
  if (isCutShort(session))
    return closeTurn(
      session,
      reading?.status === 'interrupted' ? 'idle' : 'error',
      wasUnwatched(hub, session, now) ? session.lastEventAt : now,
      reading?.failure,
    );
  return isStopped(session) ? finishTurn(session, session.stop?.at ?? now) : session;
}

export function withProbeResults(before: HubState, results: ProbeResult[], now: number): HubState {
  const { sessions } = before;
  const corrected = results.reduce(
    (next, { session: key, isGone, reading }) =>
      updateSession(next, key, now, (session) =>
        probed(
          withContext(
            withHeadless(isGone ? withLoggedWork(session, reading) : session, reading),
            reading?.contextPercent,
          ),
          { isGone, reading },
          before,
          now,
        ),
      ),
    sessions,
  );
  // In two steps, so that the success of an agent that left at once is still played out.
  const state = withSessions(before, corrected, now);
  const gone = results.filter(({ isGone }) => isGone);
  return withSessions(
    state,
    gone.reduce((next, { session }) => endSession(next, session, now), state.sessions),
    now,
  );
}

export function withSuspendedProcesses(
  state: HubState,
  processes: Map<number, boolean>,
  now: number,
): HubState {
  let { sessions } = state;
  for (const [key, { process, phase, suspended = false }] of Object.entries(sessions.live)) {
    const isSuspended = process && processes.get(process.pid);
    if (isSuspended === undefined || isSuspended === suspended || phase !== 'active') continue;
    // Time spent suspended is no silence.
    sessions = updateSession(sessions, key, now, (session) => ({
      ...session,
      suspended: isSuspended || undefined,
      lastEventAt: now,
    }));
  }
  return withSessions(state, sessions, now);
}
