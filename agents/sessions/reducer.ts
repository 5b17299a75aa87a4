import { hasElapsed } from '../../pets/base/clock';
import { withContext } from './context';
import type { AgentEvent } from './event';
import { LATE_WINDOW_MS } from './late-events';
import { reclaimed, usedNamesAfter, withGivenName } from './names';
import { newSession, remember, sessionKey, settle } from './session';
import { applyEvent } from './turn';
import type { ClosedSession, Session, Sessions } from './types';

export const NO_SESSIONS: Sessions = { live: {}, closed: [], usedNames: [] };

const REMEMBERED_SESSIONS = 64;
const MAX_SESSIONS = 500;

/** Too little to show that a session we have never seen is there at all. */
const KINDS_THAT_OPEN_NO_SESSION = [
  'rest',
  'tools-done',
  'wait-end',
  'child-end',
  'compact-end',
  'session-end',
];

export function reduce(before: Sessions, event: AgentEvent, now: number): Sessions {
  const key = sessionKey(event.agent, event.session);
  const earlier = before.live[key];
  // A failure may only have been inferred from the end, and the agent's own word can come after that.
  if (earlier?.hasEnded && earlier.phase === 'error' && (event.failure || event.outcome === 'success')) {
    const phase = event.failure ? 'error' : 'success';
    return updateSession(before, key, now, (session) => ({ ...session, phase, failure: event.failure }));
  }
  if (event.kind === 'session-end') return endSession(before, key, now, event.turn);
  // Only what would reopen a closed session takes the place of a result that was kept.
  const known = earlier?.hasEnded ? closeSession(before, key, earlier.lastEventAt) : before;
  const session = known.live[key] ?? openSession(known, key, event, now);
  const state = session && (key in known.live ? known : withRoomFor(known, event, now));
  if (!state) return before;
  const next = settle(session, applyEvent(withDetails(session, event), event, now), now);
  return { ...state, live: { ...state.live, [key]: next } };
}

/** At the limit, the oldest of the rows that matter least makes way. Undefined when none can. */
function withRoomFor(state: Sessions, event: AgentEvent, now: number): Sessions | undefined {
  const sessions = Object.entries(state.live);
  if (sessions.length < MAX_SESSIONS) return state;
  const weightOf = ({ phase, unread, silent }: Session): number =>
    phase !== 'active' ? Number(unread) : silent ? 2 : 3;
  const [least] = sessions
    .filter(
      ([, session]) => session.state !== 'waiting' && (weightOf(session) < 3 || event.kind === 'wait-start'),
    )
    .sort(([, a], [, b]) => weightOf(a) - weightOf(b) || a.lastEventAt - b.lastEventAt);
  return least && presumeClosed(state, least[0], now);
}

/** Whether the event would have made a row, but for the limit. */
export function findsNoRoom(state: Sessions, event: AgentEvent, now: number): boolean {
  const key = sessionKey(event.agent, event.session);
  return (
    !(key in state.live) &&
    openSession(state, key, event, now) !== undefined &&
    !withRoomFor(state, event, now)
  );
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

/** For an end that the agent reported, or that its process showed. */
export function endSession(state: Sessions, key: string, now: number, lastTurn?: string): Sessions {
  return withResultKept(state, key, now) ?? closeSession(state, key, now, lastTurn);
}

/** Nobody was watching a headless run, so its row outlives it. Undefined when there is no such result. */
export function withResultKept(state: Sessions, key: string, now: number): Sessions | undefined {
  const { isHeadless, parent, unread, phase } = state.live[key] ?? {};
  return isHeadless && !parent && unread && phase !== 'active'
    ? updateSession(state, key, now, (session) => ({ ...session, hasEnded: true }))
    : undefined;
}

export function closeSession(state: Sessions, key: string, now: number, lastTurn?: string): Sessions {
  const session = state.live[key];
  const earlier = session?.endedTurns ?? state.closed.find((closed) => closed.key === key)?.turns ?? [];
  return withClosed(state, { key, at: now, turns: remember(earlier, session?.turn, lastTurn) });
}

/** For an end that is only likely. Its turn may go on. */
export function presumeClosed(state: Sessions, key: string, now: number, isForgotten?: true): Sessions {
  return withClosed(state, {
    key,
    at: now,
    turns: state.live[key]?.endedTurns ?? [],
    isInferred: true,
    isForgotten,
  });
}

function withClosed(state: Sessions, closed: ClosedSession): Sessions {
  const { [closed.key]: session, ...live } = state.live;
  const others = state.closed.filter(({ key }) => key !== closed.key);
  const { naming } = session ?? state.closed.find(({ key }) => key === closed.key) ?? {};
  const latest = { ...closed, turns: closed.turns.slice(-8), naming };
  return {
    ...state,
    live,
    // A chat that rests for a while is closed too, and a script's runs must not push out its name.
    closed: [...others, latest]
      .filter((entry, index) => entry.naming?.renamed || index > others.length - REMEMBERED_SESSIONS)
      .slice(-2 * REMEMBERED_SESSIONS),
    usedNames: usedNamesAfter(state, session?.naming, closed.at),
  };
}

function openSession(state: Sessions, key: string, event: AgentEvent, now: number): Session | undefined {
  if (KINDS_THAT_OPEN_NO_SESSION.includes(event.kind)) return undefined;
  const closed = state.closed.find((entry) => entry.key === key);
  if (!closed) return event.needsKnownSession ? undefined : newSession(event, [], now);
  const isOfNewTurn = event.turn
    ? !closed.turns.includes(event.turn)
    : hasElapsed(closed.at, LATE_WINDOW_MS, now);
  // A tool is the first sign of a headless run that Cursor resumes.
  const mayBeginWork = event.kind === 'turn-start' || event.kind === 'wait-start' || event.needsKnownSession;
  const isBack = closed.isInferred
    ? !event.turn || isOfNewTurn
    : event.origin === 'resumed' || (mayBeginWork && isOfNewTurn);
  // It may be in another terminal now.
  const naming = closed.naming && reclaimed(state, { ...closed.naming, terminal: undefined });
  return isBack ? { ...newSession(event, closed.turns, now), naming } : undefined;
}

/** The first project stands, because an agent's working directory follows its `cd`. */
function withDetails(session: Session, event: AgentEvent): Session {
  const keepsPet = session.projectLocal && !event.projectLocal;
  // A session can be resumed in another way, and in another place.
  const earlier: Partial<Session> = event.origin === 'resumed' ? {} : session;
  return {
    ...withContext(
      withGivenName(session, event.name),
      event.kind === 'compact-end' ? 0 : event.contextPercent,
    ),
    origin: session.origin ?? event.origin,
    reportedPid: event.pid ?? session.reportedPid,
    isHeadless: (event.isHeadless ?? earlier.isHeadless) || undefined,
    tmuxSocket: event.tmuxSocket ?? earlier.tmuxSocket,
    project: session.project ?? event.project,
    statusPath: event.statusPath ?? session.statusPath ?? event.likelyStatusPath,
    pet: keepsPet ? session.pet : (event.pet ?? session.pet),
    projectLocal: session.projectLocal || event.projectLocal,
  };
}
