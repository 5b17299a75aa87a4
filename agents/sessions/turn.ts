import { endTool, endWait, startTool, startWait } from './calls';
import { type AgentEvent, STOP_HOLD_MS } from './event';
import { isLate } from './late-events';
import { beginTurn, closeTurn, remember } from './session';
import type { Session } from './types';

const MAX_CHILDREN = 200;

/** One event's effect on one session. Applying an event twice is the same as applying it once. */
export function applyEvent(known: Session, event: AgentEvent, now: number): Session {
  if (isLate(known, event, now)) {
    const suggestsWork = !event.sentAt && (event.kind === 'tool-start' || event.kind === 'wait-start');
    return suggestsWork && known.phase !== 'active' ? { ...known, mayHaveResumedAt: now } : known;
  }
  const session: Session = {
    ...known,
    lastEventAt: Math.max(now, known.lastEventAt),
    silent: undefined,
    suspended: undefined,
  };
  switch (event.kind) {
    case 'session-start':
      return event.origin === 'resumed' && session.phase === 'active'
        ? { ...closeTurn(session, 'idle', now), isUnrecorded: true }
        : session;
    case 'session-end':
      return session;
    case 'turn-start':
      return isRunning(session, event.turn)
        ? withoutSideQuestions(session)
        : beginTurn(
            { ...session, children: event.children ?? session.children, promptSentAt: event.sentAt },
            event.turn,
            now,
            !event.isAutomatic && !session.willGoOn,
          );
    case 'turn-end':
      return endTurn(withEndNoted(withUntoldStart(session, event, now), event), event, now);
    case 'rest':
      return atRest(session, event, now);
    case 'tool-start':
      return startTool(inTurn(session, event, now), event, now);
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
        : { ...beginTurn(session, event.turn, now), compacting: true, isUnrecorded: true };
    case 'compact-end':
      return session.compacting ? endTurn(session, { ...event, outcome: 'interrupted' }, now) : session;
  }
}

function isRunning({ phase, turn, endedTurns }: Session, id: string | undefined): boolean {
  return phase === 'active' && id !== undefined && id === turn && !endedTurns.includes(id);
}

/** The first rest after a stop shows that no hook has sent the agent back. */
function atRest(session: Session, { holdMs = STOP_HOLD_MS, sentAt = 0 }: AgentEvent, now: number): Session {
  const { phase, stop, statusBusy } = session;
  if (phase !== 'active') return session;
  if (stop && stop.restSentAt === undefined)
    return { ...session, stop: { at: now, holdMs, restSentAt: sentAt } };
  // A later one cuts short the work that it has taken up by itself since, such as a goal's next round.
  if (stop && !(statusBusy && sentAt !== stop.restSentAt)) return session;
  // Subagents in the background work and ask on.
  const goesOn =
    (session.parentStopped && session.children.length > 0) || session.waits.some(({ child }) => child);
  return goesOn ? withoutWorkOf(session, (child) => !child) : closeTurn(session, 'idle', now);
}

/** Any sign of work opens a turn, since its start may have been missed. */
function inTurn(known: Session, event: AgentEvent, now: number): Session {
  const isAnotherTurn = !event.child && event.turn !== undefined && event.turn !== known.turn;
  const isNew = known.phase !== 'active' || isAnotherTurn;
  // Claude and Pi also ask as they start, and between turns.
  const isDialog = event.kind === 'wait-start' && !event.activity;
  const session = {
    ...(isNew ? beginTurn(known, event.turn, now) : known),
    isUnrecorded: (isDialog && (isNew || known.isUnrecorded)) || undefined,
  };
  // A tool's end may only be late, but whatever starts shows that a stop was not the end.
  if (!event.child)
    return {
      ...session,
      compacting: undefined,
      stop: event.kind === 'tool-end' ? session.stop : undefined,
    };
  if (session.children.includes(event.child)) return session;
  return { ...session, children: [...session.children, event.child].slice(-MAX_CHILDREN) };
}

/** A turn that Qwen starts by itself can fail before anything has told of it. The one before it still went well. */
function withUntoldStart(session: Session, { outcome, sentAt, turn }: AgentEvent, now: number): Session {
  return sentAt && outcome === 'error' && session.phase === 'success'
    ? beginTurn(session, turn, now)
    : session;
}

/** A result shows that it was a turn after all. */
function withEndNoted(session: Session, { outcome, willGoOn }: AgentEvent): Session {
  const hasResult = session.phase === 'active' && !session.compacting && outcome !== 'interrupted';
  return { ...session, willGoOn, isUnrecorded: hasResult ? undefined : session.isUnrecorded };
}

function endTurn(known: Session, event: AgentEvent, now: number): Session {
  // Another tool's stop hook may send the agent back to work under the same id.
  const mayGoOn = event.outcome === 'success' && known.statusBusy;
  const session = mayGoOn
    ? { ...known, turn: event.turn ?? known.turn }
    : { ...known, endedTurns: remember(known.endedTurns, known.turn, event.turn) };
  const children = (event.children ?? known.children).filter(
    (child) => !session.endedChildren.includes(child),
  );
  if (event.outcome === 'success' && children.length > 0) {
    const rest = withoutWorkOf(session, (child) => !child || !children.includes(child));
    return {
      ...rest,
      phase: 'active',
      turnEndedAt: undefined,
      children,
      parentStopped: true,
      stop: undefined,
    };
  }
  if (event.outcome === 'success' && event.holdMs) {
    const stop = { at: now, holdMs: event.holdMs };
    return {
      ...withoutWorkOf(session, () => true),
      phase: 'active',
      turnEndedAt: undefined,
      children,
      parentStopped: undefined,
      stop,
    };
  }
  return closeTurn(
    session,
    event.outcome === 'success' || event.outcome === 'error' ? event.outcome : 'idle',
    now,
    event.failure,
  );
}

/** Codex works on while such a question is open, and its answer comes as a prompt in the same turn. */
function withoutSideQuestions(session: Session): Session {
  const waits = session.waits.filter(
    ({ reason, call }) => reason !== 'question' || !call || session.tools.some((tool) => tool.call === call),
  );
  return { ...session, waits };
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
