import { findAgent } from '../../../agents/registry';
import { awaitsLoneCommand } from '../../../agents/sessions/approvals';
import { closeSession, updateSession } from '../../../agents/sessions/reducer';
import { applyStatus, needsStatusCheck } from '../../../agents/sessions/status';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed } from '../../../pets/base/clock';
import type { ProbeRequest, ProbeResult, StatusRequest, Stepped } from './io';
import { withSessions } from './session-changes';
import type { HubState } from './state';

/** When to look for what agents do not report, such as their own death, and what follows from it. */

const BUSY_INTERVAL_MS = 400;
const RESTING_INTERVAL_MS = 1500;

/** Infinity when no agent is running. */
function probeInterval({ sessions }: HubState): number {
  const probed = Object.values(sessions.live).filter(
    (session) => session.process || (session.statusPath && needsStatusCheck(session) && !session.silent),
  );
  if (probed.length === 0) return Number.POSITIVE_INFINITY;
  return probed.some(needsStatusCheck) ? BUSY_INTERVAL_MS : RESTING_INTERVAL_MS;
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
  const requests = Object.entries(state.sessions.live).map(([key, session]) => probeRequestOf(key, session));
  return {
    state: { ...state, lastProbe: { at: now, intervalMs: probeInterval(state) } },
    effects: [{ type: 'probe', requests }],
  };
}

function probeRequestOf(key: string, session: Session): ProbeRequest {
  const { agent, id, process: agentProcess, waits } = session;
  const wait = findAgent(agent)?.probes?.approvedCommand && awaitsLoneCommand(session) ? waits[0] : undefined;
  return {
    session: key,
    process: agentProcess,
    status: needsStatusCheck(session) ? statusRequestOf(session) : undefined,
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

export function withProbeResults(state: HubState, results: ProbeResult[], now: number): HubState {
  let { sessions } = state;
  for (const { session: key, isGone, reading } of results) {
    sessions = isGone
      ? closeSession(sessions, key, now)
      : updateSession(sessions, key, now, (session) =>
          needsStatusCheck(session) ? applyStatus(session, reading, now) : session,
        );
  }
  return withSessions(state, sessions, now);
}
