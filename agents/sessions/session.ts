import { SECOND } from '../../pets/base/clock';
import { knownOf } from '../../pets/base/json';
import { REACTIONS, type Reaction } from '../../pets/reactions';
import { ACTIVITIES, type AgentEvent, type Failure } from './event';
import type { Phase, Session, Wait } from './types';

const REMEMBERED_IDS = 24;
const REMEMBERED_WAITS = 10;
/** A request that is over sooner was answered by a hook, a reviewer or the agent's mode. */
const SHORTEST_WAIT_MS = SECOND;

export const NOTHING_SAID = { said: undefined, saidAt: undefined, isSaidUnread: undefined };

export function sessionKey(agent: string, id: string): string {
  return `${agent}:${id}`;
}

export function newSession(event: AgentEvent, endedTurns: string[], now: number): Session {
  return {
    agent: event.agent,
    id: event.session,
    openedAt: now,
    lastEventAt: now,
    state: 'idle',
    since: now,
    unread: false,
    alerted: false,
    phase: 'idle',
    turnStartedAt: now,
    tools: [],
    waits: [],
    children: [],
    endedTurns,
    endedCalls: [],
    endedChildren: [],
  };
}

export function remember(ids: string[], ...more: (string | undefined)[]): string[] {
  const added = more.filter((id): id is string => id !== undefined && !ids.includes(id));
  return added.length === 0 ? ids : [...ids, ...new Set(added)].slice(-REMEMBERED_IDS);
}

/** A turn that follows before the last one was done carries on from it, as one piece of work. */
export function beginTurn(
  session: Session,
  turn: string | undefined,
  now: number,
  isPrompted = false,
): Session {
  const { parentStopped, stop, statusBusy } = session;
  const continues =
    session.phase === 'active' &&
    (parentStopped === true || (stop !== undefined && (statusBusy || now < stop.at + stop.holdMs)));
  return {
    ...session,
    phase: 'active',
    turn,
    turnStartedAt: continues ? session.turnStartedAt : now,
    turnMovedMs: continues ? session.turnMovedMs : undefined,
    turnEndedAt: undefined,
    endedTurns: remember(session.endedTurns, session.turn).filter((ended) => ended !== turn),
    tools: session.tools.filter((tool) => tool.child),
    waits: session.waits.filter((wait) => wait.child),
    lastActivity: undefined,
    parentStopped: undefined,
    stop: undefined,
    compacting: undefined,
    isUnrecorded: undefined,
    willGoOn: undefined,
    mayHaveResumedAt: undefined,
    dismissed: undefined,
    // Nobody need be there when an agent goes on by itself.
    ...(!continues && (isPrompted || !session.isSaidUnread) && NOTHING_SAID),
  };
}

/** When the turn was first seen to start. It tells turns apart, also once that time has been corrected. */
export function turnMarkOf({ turnStartedAt, turnMovedMs = 0 }: Session): number {
  return turnStartedAt + turnMovedMs;
}

export function withTurnStartedAt(session: Session, turnStartedAt: number): Session {
  return { ...session, turnStartedAt, turnMovedMs: turnMarkOf(session) - turnStartedAt || undefined };
}

export function closeTurn(
  session: Session,
  phase: Exclude<Phase, 'active'>,
  now: number,
  failure?: Failure,
): Session {
  return {
    ...session,
    phase,
    failure,
    turnEndedAt: now,
    tools: [],
    waits: [],
    children: [],
    lastActivity: undefined,
    parentStopped: undefined,
    stop: undefined,
    compacting: undefined,
    mayHaveResumedAt: undefined,
    silent: undefined,
    statusBusy: undefined,
    suspended: undefined,
  };
}

/** The end of a turn whose stop has stood. */
export function finishTurn(session: Session, at: number): Session {
  return closeTurn({ ...session, endedTurns: remember(session.endedTurns, session.turn) }, 'success', at);
}

/** It has reported success, and only the hold is left. */
export function isStopped({ stop, waits }: Session): boolean {
  return stop !== undefined && waits.length === 0;
}

/** For a session that has ended: whether it was a headless run that never came to a stop. */
export function isCutShort({ isHeadless, phase, stop, parentStopped, compacting }: Session): boolean {
  return isHeadless === true && phase === 'active' && !stop && !parentStopped && !compacting;
}

/** Those that the user has been asked. */
export function openWaits({ waits }: Session): Wait[] {
  return waits.filter(({ isInReview }) => !isInReview);
}

export function needsAttention(state: Reaction): boolean {
  return state === 'waiting' || state === 'success' || state === 'error';
}

export function knownState(session: Session): Reaction {
  return knownOf(REACTIONS, session.state) ?? stateOf(session);
}

/** Counts the oldest wait of `asked` as over. */
export function withWaitTallied(session: Session, asked: Session, endedAt: number): Session {
  const [[wait], turn] = [openWaits(asked), turnMarkOf(session)];
  if (!wait || turn !== turnMarkOf(asked) || endedAt - wait.at < SHORTEST_WAIT_MS) return session;
  const { ms: earlierMs = 0, last = [] } = session.pastWaits?.turn === turn ? session.pastWaits : {};
  const at = Math.max(wait.at, ...last.map((past) => past.at + past.ms));
  const ms = Math.max(0, endedAt - at);
  return {
    ...session,
    pastWaits: {
      turn,
      ms: earlierMs + ms,
      last: [...last, { reason: wait.reason, at, ms }].slice(-REMEMBERED_WAITS),
    },
  };
}

/** Brings the state in line with the facts, after a change to them. */
export function settle(before: Session, after: Session, now: number): Session {
  const state = stateOf(after);
  const [asked, open] = [openWaits(before), openWaits(after)];
  const [oldest] = asked;
  const isAnswered = oldest !== undefined && open.every(({ at }) => at > oldest.at);
  const session = isAnswered
    ? withWaitTallied({ ...after, answeredAt: now }, before, Math.min(now, after.turnEndedAt ?? now))
    : after;
  const isNewState = state !== knownState(before) || (state === 'waiting' && isAnswered);
  const isBack = after.dismissed && (open.length > asked.length || (isNewState && needsAttention(state)));
  const shown = isBack ? { ...session, dismissed: undefined } : session;
  if (!isNewState) return shown;
  // What was learnt late still has its true age.
  const beganAt = state === 'waiting' ? open[0]?.at : after.turnEndedAt;
  return {
    ...shown,
    state,
    since: Math.min(now, beganAt ?? now),
    unread: needsAttention(state),
    alerted: false,
  };
}

function stateOf(session: Session): Reaction {
  const { phase, tools, lastActivity } = session;
  // A phase from a newer release leaves the state that it came with.
  if (phase !== 'active') return knownOf(REACTIONS, phase) ?? knownOf(REACTIONS, session.state) ?? 'idle';
  if (session.suspended) return 'idle';
  if (openWaits(session).length > 0) return session.silent ? 'idle' : 'waiting';
  const open = tools.at(-1)?.activity;
  // A subagent's edit is over in a moment, and the call that started the subagent would hide it.
  const isHidden = open === 'working' && lastActivity?.activity === 'editing' && session.children.length > 0;
  const activity = isHidden ? 'editing' : (open ?? lastActivity?.activity);
  if (activity) return knownOf(ACTIVITIES, activity) ?? 'working';
  return session.parentStopped || session.compacting ? 'working' : 'thinking';
}
