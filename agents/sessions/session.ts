import type { Reaction } from '../../pets/reactions';
import type { AgentEvent } from './event';
import type { Session } from './schema';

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
    afterglow: undefined,
    parentStopped: undefined,
    compacting: undefined,
    doubtedAt: undefined,
  };
}

export function closeTurn(
  session: Session,
  phase: Exclude<Session['phase'], 'active'>,
  now: number,
): Session {
  return {
    ...session,
    phase,
    turnEndedAt: now,
    tools: [],
    waits: [],
    children: [],

    afterglow: undefined,
    parentStopped: undefined,
    compacting: undefined,
    doubtedAt: undefined,
    silent: undefined,
  };
}

export function needsAttention(state: Reaction): boolean {
  return state === 'waiting' || state === 'success' || state === 'error';
}

/** Brings the visible state in line with the facts. */
export function settle(session: Session, now: number): Session {
  const state = stateOf(session);
  if (state === session.state) return session;
  return { ...session, state, since: now, unread: needsAttention(state), alerted: false };
}

function stateOf(session: Session): Reaction {
  if (session.phase !== 'active') return session.phase;
  if (session.waits.length > 0) return session.silent ? 'idle' : 'waiting';
  const activity = session.tools.at(-1)?.activity ?? session.afterglow?.activity;
  return activity ?? (session.parentStopped || session.compacting ? 'working' : 'thinking');
}
