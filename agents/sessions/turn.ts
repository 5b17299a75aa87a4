import { hasElapsed, SECOND } from '../../pets/clock';
import type { AgentEvent } from './event';
import type { Session } from './schema';
import { beginTurn, closeTurn, remember } from './session';

/** Without turn ids, what comes this soon after an end is taken to belong to the turn that ended. */
export const LATE_WINDOW_MS = 2 * SECOND;

/** Bounds a session whose agent never reports the ends of things. */
const MAX_OPEN_ITEMS = 32;
const MAX_CHILDREN = 200;

/** One event's effect on one session. Applying an event twice is the same as applying it once. */
export function applyEvent(known: Session, event: AgentEvent, now: number): Session {
  if (isLate(known, event, now)) {
    const suggestsWork = event.kind === 'tool-start' || event.kind === 'wait-start';
    return suggestsWork && known.phase !== 'active' ? { ...known, doubtedAt: now } : known;
  }
  const session: Session = { ...known, lastEventAt: now, silent: undefined };
  switch (event.kind) {
    case 'session-start':
      return event.origin === 'resumed' && session.phase === 'active'
        ? closeTurn(session, 'idle', now)
        : session;
    case 'session-end':
      return session;
    case 'turn-start':
      return session.phase === 'active' && event.turn && event.turn === session.turn
        ? session
        : beginTurn({ ...session, children: event.children ?? session.children }, event.turn, now);
    case 'turn-end':
      return endTurn(session, event, now);
    case 'tool-start':
      return startTool(inTurn(session, event, now), event);
    case 'tool-end':
      return endTool(inTurn(session, event, now), event, now);
    case 'tools-done':
      return withoutWorkOf(session, (child) => child === event.child);
    case 'wait-start':
      return startWait(inTurn(session, event, now), event, now);
    case 'wait-end':
      return endWait(session, event);
    case 'child-start':
      return inTurn(
        { ...session, endedChildren: session.endedChildren.filter((id) => id !== event.child) },
        event,
        now,
      );
    case 'child-end':
      return endChild(session, event.child);
    case 'compact-start':
      return session.phase === 'active'
        ? session
        : { ...beginTurn(session, event.turn, now), compacting: true };
    case 'compact-end':
      return session.compacting ? endTurn(session, { ...event, outcome: 'interrupted' }, now) : session;
  }
}

function isLate(session: Session, event: AgentEvent, now: number): boolean {
  if (event.kind === 'session-start') return false;
  if (event.call && session.endedCalls.includes(event.call)) return true;
  if (event.child && session.children.includes(event.child)) return false;
  // A subagent can be started again under its old id.
  if (event.child && event.kind !== 'child-start' && session.endedChildren.includes(event.child)) return true;
  if (event.turn && session.endedTurns.includes(event.turn)) return true;
  if (session.turnEndedAt === undefined || event.kind === 'turn-start') return false;
  // The turn is over, but no id says whether this event was part of it, or the end was only inferred.
  if (event.turn) return event.turn === session.turn && event.kind === 'tool-end';
  const opensWork = ['tool-start', 'wait-start', 'compact-start'].includes(event.kind);
  return !opensWork || !hasElapsed(session.turnEndedAt, LATE_WINDOW_MS, now);
}

/** Any sign of work opens a turn, since its start may have been missed. */
function inTurn(known: Session, event: AgentEvent, now: number): Session {
  const isAnotherTurn = !event.child && event.turn !== undefined && event.turn !== known.turn;
  const session = known.phase !== 'active' || isAnotherTurn ? beginTurn(known, event.turn, now) : known;
  if (!event.child) return { ...session, compacting: undefined };
  if (session.children.includes(event.child)) return session;
  return { ...session, children: [...session.children, event.child].slice(-MAX_CHILDREN) };
}

function endTurn(known: Session, event: AgentEvent, now: number): Session {
  const session = { ...known, endedTurns: remember(known.endedTurns, known.turn, event.turn) };
  const children = (event.children ?? known.children).filter(
    (child) => !session.endedChildren.includes(child),
  );
  if (event.outcome === 'success' && children.length > 0) {
    const rest = withoutWorkOf(session, (child) => !child || !children.includes(child));
    return { ...rest, phase: 'active', turnEndedAt: undefined, children, parentStopped: true };
  }
  return closeTurn(
    session,
    event.outcome === 'success' || event.outcome === 'error' ? event.outcome : 'idle',
    now,
  );
}

function startTool(session: Session, { call, activity = 'working', child }: AgentEvent): Session {
  const id = call ?? activity;
  if (call && session.tools.some((tool) => tool.call === call)) return session;
  // An edit that fails reports no end in some agents. None outlasts the start of the next call, unless it awaits approval.
  const isOver = (tool: Session['tools'][number]): boolean =>
    tool.call === id ||
    (tool.activity === 'editing' &&
      tool.child === child &&
      !session.waits.some((wait) => wait.call === tool.call));
  return {
    ...session,
    tools: [...session.tools.filter((tool) => !isOver(tool)), { call: id, activity, child }].slice(
      -MAX_OPEN_ITEMS,
    ),
    // Without ids, calls cannot be told apart, and moving on is the only sign that a wait is over.
    waits: session.waits.filter((wait) => wait.child !== child || (wait.call && call)),
  };
}

function endTool(session: Session, event: AgentEvent, now: number): Session {
  const id = event.call ?? event.activity ?? 'working';
  const activity = session.tools.find((tool) => tool.call === id)?.activity ?? event.activity;
  return {
    ...session,
    tools: session.tools.filter((tool) => tool.call !== id),
    waits: session.waits.filter((wait) => (wait.call ? wait.call !== id : wait.child !== event.child)),
    endedCalls: remember(session.endedCalls, event.call),
    afterglow: activity ? { activity, at: now } : session.afterglow,
    tests: activity === 'testing' ? event.verdict && { verdict: event.verdict, at: now } : session.tests,
  };
}

/** A wait with no id of its own is tied to the latest call like it, so that other calls' ends leave it standing. */
function startWait(session: Session, event: AgentEvent, now: number): Session {
  const { child, activity, reason = 'approval' } = event;
  const call =
    event.call ?? session.tools.findLast((tool) => tool.child === child && tool.activity === activity)?.call;
  const isKnown = session.waits.some((wait) =>
    call ? wait.call === call : activity === undefined || !wait.call,
  );
  if (isKnown) return session;
  return { ...session, waits: [...session.waits, { call, reason, child, at: now }].slice(-MAX_OPEN_ITEMS) };
}

function endWait(session: Session, { call, child }: AgentEvent): Session {
  return {
    ...session,
    waits: session.waits.filter((wait) => wait.call !== call || (!call && wait.child !== child)),
    endedCalls: remember(session.endedCalls, call),
  };
}

function endChild(session: Session, ended: string | undefined): Session {
  if (!ended) return session;
  return {
    ...withoutWorkOf(session, (child) => child === ended),
    children: session.children.filter((child) => child !== ended),
    endedChildren: remember(session.endedChildren, ended),
  };
}

function withoutWorkOf(session: Session, isOver: (child: string | undefined) => boolean): Session {
  return {
    ...session,
    tools: session.tools.filter((tool) => !isOver(tool.child)),
    waits: session.waits.filter((wait) => !isOver(wait.child)),
  };
}
