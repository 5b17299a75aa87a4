import { findAgent } from '../../../agents/registry';
import type { AgentEvent } from '../../../agents/sessions/event';
import { LATE_WINDOW_MS } from '../../../agents/sessions/late-events';
import { reduce } from '../../../agents/sessions/reducer';
import { beginTurn, sessionKey, withTurnStartedAt } from '../../../agents/sessions/session';
import type { AgentProcess } from '../../../agents/sessions/types';
import { hasElapsed } from '../../../pets/base/clock';
import type { TracedInput } from './io';
import { withSession, withSessions } from './session-changes';
import type { HubState } from './state';
import { agentProcessOf, withProcess } from './tracing';

/** The turn of a headless run that only the session's end tells of, as in Cursor. */

const MAX_TRACED_ENDS = 16;

const keyOf = ({ agent, session }: AgentEvent): string => sessionKey(agent, session);

function isRunning({ sessions }: HubState, key: string): boolean {
  const session = sessions.live[key];
  return session !== undefined && !session.hasEnded;
}

export function mayEndUntoldTurn({ sessions }: HubState, event: AgentEvent, now: number): boolean {
  if (event.kind !== 'session-end' || !event.outcome || !findAgent(event.agent)?.omitsHeadlessTurn)
    return false;
  const key = keyOf(event);
  const session = sessions.live[key];
  if (session && !session.hasEnded)
    return Boolean(event.isHeadless ?? session.isHeadless) && session.turnEndedAt === undefined;
  // The same end comes through each hook file.
  const endedAt = session?.turnEndedAt ?? sessions.closed.find((closed) => closed.key === key)?.at;
  return endedAt === undefined || hasElapsed(endedAt, LATE_WINDOW_MS, now);
}

/** The session as it was just before `end`: at work since its process started. */
export function withUntoldTurn(
  before: HubState,
  end: AgentEvent,
  process: AgentProcess | undefined,
  now: number,
): HubState {
  const key = keyOf(end);
  const start: AgentEvent = {
    ...end,
    kind: 'session-start',
    origin: 'resumed',
    outcome: undefined,
    failure: undefined,
  };
  const opened = isRunning(before, key)
    ? before
    : withSessions(before, reduce(before.sessions, start, now), now);
  const state = withSession(opened, key, now, (known) => {
    const session = known.phase === 'active' ? known : beginTurn(known, undefined, known.openedAt);
    const turnStartedAt = Math.min(session.turnStartedAt, now - (end.runMs ?? 0));
    return { ...withTurnStartedAt(session, turnStartedAt), isHeadless: true };
  });
  return process ? withProcess(state, end, process, now) : state;
}

export function withTracedEnd(state: HubState, { event, lineage }: TracedInput): HubState {
  const end = { event, process: agentProcessOf(event.agent, lineage) };
  return { ...state, tracedEnds: [...state.tracedEnds, end].slice(-MAX_TRACED_ENDS) };
}

/** Undefined while the session runs, since an end from before it was resumed is not its own. */
export function tracedEndOf(state: HubState, key: string): HubState['tracedEnds'][number] | undefined {
  return isRunning(state, key) ? undefined : state.tracedEnds.findLast(({ event }) => keyOf(event) === key);
}
