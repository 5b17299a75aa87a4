import { hasElapsed } from '../../pets/base/clock';
import type { AgentEvent } from './event';
import { newSession, remember, sessionKey, settle } from './session';
import { applyEvent, LATE_WINDOW_MS } from './turn';
import type { AgentProcess, Session, Sessions } from './types';

export const NO_SESSIONS: Sessions = { live: {}, closed: [] };

const REMEMBERED_SESSIONS = 64;
const MAX_SESSIONS = 500;

/** Too little to show that a session we have never seen is there at all. */
const KINDS_THAT_OPEN_NO_SESSION = ['tools-done', 'wait-end', 'child-end', 'compact-end'];

export function reduce(state: Sessions, event: AgentEvent, now: number): Sessions {
  const key = sessionKey(event.agent, event.session);
  if (event.kind === 'session-end') return closeSession(state, key, now, event.turn);
  const session = state.live[key] ?? openSession(state, key, event, now);
  if (!session) return state;
  const next = settle(session, applyEvent(withDetails(session, event), event, now), now);
  return { ...state, live: { ...state.live, [key]: next } };
}

/** In Copilot, a subagent's own subagent names only its direct parent, which has no row. */
export function forTopSession(state: Sessions, event: AgentEvent): AgentEvent {
  const top =
    event.child &&
    Object.values(state.live).find(
      ({ agent, children }) => agent === event.agent && children.includes(event.session),
    );
  return top ? { ...event, session: top.id } : event;
}

export function updateSession(
  state: Sessions,
  key: string,
  now: number,
  change: (session: Session) => Session,
): Sessions {
  const session = state.live[key];
  const changed = session && change(session);
  if (!session || !changed || changed === session) return state;
  return { ...state, live: { ...state.live, [key]: settle(session, changed, now) } };
}

export function closeSession(state: Sessions, key: string, now: number, lastTurn?: string): Sessions {
  const { [key]: session, ...live } = state.live;
  const earlier = session?.endedTurns ?? state.closed.find((closed) => closed.key === key)?.turns ?? [];
  const turns = remember(earlier, session?.turn, lastTurn).slice(-8);
  const others = state.closed.filter((closed) => closed.key !== key);
  return { ...state, live, closed: [...others, { key, at: now, turns }].slice(-REMEMBERED_SESSIONS) };
}

/** A new conversation takes the place of its process's earlier ones: all after a clear, else those that are over and seen. */
export function attachProcess(
  state: Sessions,
  event: AgentEvent,
  process: AgentProcess,
  now: number,
): Sessions {
  const key = sessionKey(event.agent, event.session);
  let next = updateSession(state, key, now, (session) => ({ ...session, process }));
  if (event.kind !== 'session-start' || process.shared) return next;
  for (const [otherKey, other] of Object.entries(state.live)) {
    const isReplaced = otherKey !== key && other.agent === event.agent && other.process?.pid === process.pid;
    const isOver = event.origin === 'cleared' || (other.phase !== 'active' && !other.unread);
    if (isReplaced && isOver && key in state.live) next = closeSession(next, otherKey, now);
  }
  return next;
}

function openSession(state: Sessions, key: string, event: AgentEvent, now: number): Session | undefined {
  if (KINDS_THAT_OPEN_NO_SESSION.includes(event.kind) || Object.keys(state.live).length >= MAX_SESSIONS)
    return undefined;
  const closed = state.closed.find((entry) => entry.key === key);
  if (!closed) return newSession(event, [], now);
  const isResumed = event.kind === 'session-start' && event.origin === 'resumed';
  const isNewTurn =
    event.kind === 'turn-start' &&
    (event.turn ? !closed.turns.includes(event.turn) : hasElapsed(closed.at, LATE_WINDOW_MS, now));
  return isResumed || isNewTurn ? newSession(event, closed.turns, now) : undefined;
}

/** The first project stands, because an agent's working directory follows its `cd`. */
function withDetails(session: Session, event: AgentEvent): Session {
  const keepsPet = session.projectLocal && !event.projectLocal;
  return {
    ...session,
    project: session.project ?? event.project,
    statusPath: event.statusPath ?? session.statusPath,
    pet: keepsPet ? session.pet : (event.pet ?? session.pet),
    projectLocal: session.projectLocal || event.projectLocal,
  };
}
