import { knownOf } from '../../pets/base/json';
import { REACTIONS, type Reaction } from '../../pets/reactions';
import { ACTIVITIES, type AgentEvent } from './event';
import type { Phase, Session } from './types';

const REMEMBERED_IDS = 24;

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

/** Subagents that outlive the agent's own turn carry over into the next, as one piece of work. */
export function beginTurn(session: Session, turn: string | undefined, now: number): Session {
  const continues = session.phase === 'active' && session.parentStopped === true;
  return {
    ...session,
    phase: 'active',
    turn,
    turnStartedAt: continues ? session.turnStartedAt : now,
    turnEndedAt: undefined,
    endedTurns: remember(session.endedTurns, session.turn).filter((ended) => ended !== turn),
    tools: session.tools.filter((tool) => tool.child),
    waits: session.waits.filter((wait) => wait.child),
    lastActivity: undefined,
    parentStopped: undefined,
    compacting: undefined,
    mayHaveResumedAt: undefined,
  };
}

export function closeTurn(session: Session, phase: Exclude<Phase, 'active'>, now: number): Session {
  return {
    ...session,
    phase,
    turnEndedAt: now,
    tools: [],
    waits: [],
    children: [],
    lastActivity: undefined,
    parentStopped: undefined,
    compacting: undefined,
    mayHaveResumedAt: undefined,
    silent: undefined,
  };
}

export function needsAttention(state: Reaction): boolean {
  return state === 'waiting' || state === 'success' || state === 'error';
}

export function knownState(session: Session): Reaction {
  return knownOf(REACTIONS, session.state) ?? stateOf(session);
}

/** Brings the state in line with the facts, after a change to them. */
export function settle(before: Session, after: Session, now: number): Session {
  const state = stateOf(after);
  if (state === knownState(before)) return after;
  return { ...after, state, since: now, unread: needsAttention(state), alerted: false };
}

function stateOf(session: Session): Reaction {
  const { phase, waits, tools, lastActivity } = session;
  // A phase from a newer release leaves the state that it came with.
  if (phase !== 'active') return knownOf(REACTIONS, phase) ?? knownOf(REACTIONS, session.state) ?? 'idle';
  if (waits.length > 0) return session.silent ? 'idle' : 'waiting';
  const activity = tools.at(-1)?.activity ?? lastActivity?.activity;
  if (activity) return knownOf(ACTIVITIES, activity) ?? 'working';
  return session.parentStopped || session.compacting ? 'working' : 'thinking';
}
