import { hasElapsed, MINUTE, SECOND } from '../../pets/base/clock';
import { STOP_HOLD_MS } from './event';
import { beginTurn, closeTurn } from './session';
import type { StatusReading } from './status-source';
import type { Session, Wait } from './types';

/** How an agent's own status corrects what its hooks have told. It delays a success, and claims one only on the agent's word. */

/** An idle status that is older than the turn may only be slow to change. After this long it is believed. */
const STATUS_LAG_MS = 5 * SECOND;
/** Claude is busy for a moment at commands such as /clear. */
const BLIP_MS = 300;
/** A dialog that opens this soon after the start is not the user's doing. */
const START_UP_MS = 1500;
/** Codex's reviewer can hand a request over to the user without a word. It has answered or given up by then. */
const REVIEW_MS = 35 * SECOND;

/** How long a log that does not grow is still believed. */
const QUIET_MODEL_MS = 3 * MINUTE;
const QUIET_TOOL_MS = 30 * MINUTE;

export function hasFailed(session: Session, reading: StatusReading | undefined): boolean {
  return reading?.status === 'failed' && reading.at >= session.turnStartedAt;
}

export function withHeadless(session: Session, sign: { isHeadless?: boolean } | undefined): Session {
  return sign?.isHeadless && !session.isHeadless ? { ...session, isHeadless: true } : session;
}

function vouchesFor(session: Session, { status, writtenAt }: StatusReading, now: number): boolean {
  // That the agent itself rests says nothing about the subagents that it left working.
  if (status === 'idle') return !session.parentStopped;
  if (status !== 'busy' || writtenAt === undefined) return true;
  // Nothing is logged during a wait, however long. Only a process shows that the agent is still there.
  if (session.waits.length > 0 && session.process && !session.silent) return true;
  const isInTool = session.tools.length > 0 || session.waits.length > 0;
  return now - Math.max(writtenAt, session.lastEventAt) < (isInTool ? QUIET_TOOL_MS : QUIET_MODEL_MS);
}

export function applyStatus(known: Session, given: StatusReading | undefined, now: number): Session {
  const reading = given && withoutOwnDialog(known, given);
  const session = known.phase === 'active' || !reading ? known : resumedBy(known, reading, now);
  if (session.phase !== 'active') return session;
  const believed = reading && vouchesFor(session, reading, now) ? reading : undefined;
  const noted = withBusy(withReview(withLoggedWork(session, believed), believed, now), reading, now);
  if (!believed) return noted.statusAgrees ? { ...noted, statusAgrees: undefined } : noted;
  return corrected(
    noted.statusAgrees ? noted : { ...noted, statusAgrees: true, silent: undefined },
    believed,
    now,
  );
}

/** Kimi's hooks name no subagent, and give no second stop in a turn that a stop hook has prolonged. */
export function withLoggedWork(known: Session, reading: StatusReading | undefined): Session {
  if (known.phase !== 'active' || !reading) return known;
  const { children = known.children, hasSucceeded, at } = reading;
  const session = children.join() === known.children.join() ? known : { ...known, children };
  return hasSucceeded && !session.stop && at > session.turnStartedAt
    ? { ...session, tools: [], stop: { at: Math.max(at, session.lastEventAt), holdMs: STOP_HOLD_MS } }
    : session;
}

/** A dialog blocks the agent in the middle of a turn, or as it starts. At other times the user opened it. */
function withoutOwnDialog(session: Session, reading: StatusReading): StatusReading {
  if (reading.status !== 'dialog') return reading;
  const { phase, stop, parentStopped, compacting, turn, turnStartedAt, turnEndedAt, openedAt } = session;
  const isInTurn =
    phase === 'active' && !stop && !parentStopped && !compacting && reading.at >= turnStartedAt;
  const isAtStart = !turn && !stop && turnEndedAt === undefined && reading.at < openedAt + START_UP_MS;
  return isInTurn || isAtStart
    ? { ...reading, status: 'waiting', reason: 'question' }
    : { ...reading, status: 'idle' };
}

/** Goals, queued prompts and teammates set an agent to work with no prompt, and other tools' stop hooks send it back. */
function resumedBy(
  session: Session,
  { status, reason, at, isCertain, writtenAt, turnStartedAt = 0 }: StatusReading,
  now: number,
): Session {
  const { turnEndedAt, mayHaveResumedAt } = session;
  // A turn with no prompt can be over between two looks.
  if (turnStartedAt > Math.max(turnEndedAt ?? 0, session.openedAt))
    return beginTurn(session, session.turn, Math.min(turnStartedAt, now));
  const isNews = at > (turnEndedAt ?? 0) && (writtenAt === undefined || at > session.openedAt);
  const isOwnWord =
    isNews && (status === 'waiting' || (status === 'busy' && isCertain && now - at >= BLIP_MS));
  const isConfirmed =
    mayHaveResumedAt !== undefined &&
    (status === 'busy' || status === 'waiting') &&
    hasElapsed(mayHaveResumedAt, SECOND, now);
  if (!isOwnWord && !isConfirmed) return session;
  const startedAt = isOwnWord ? Math.min(at, now) : now;
  return {
    ...beginTurn(session, session.turn, startedAt),
    isUnrecorded: (isOwnWord && status === 'waiting' && reason === 'question') || undefined,
    lastEventAt: Math.max(session.lastEventAt, startedAt),
  };
}

/** Notes whether the agent is certainly busy. A stop's hold runs from the moment that it no longer is. */
export function withBusy(session: Session, reading: StatusReading | undefined, now: number): Session {
  const isBusy =
    reading?.status === 'busy' && reading.isCertain === true && vouchesFor(session, reading, now);
  const { stop, statusBusy = false } = session;
  const restsSince = reading?.status === 'idle' ? Math.min(reading.at, now) : statusBusy && !isBusy ? now : 0;
  if (isBusy === statusBusy && !(stop && restsSince > stop.at)) return session;
  return {
    ...session,
    statusBusy: isBusy || undefined,
    stop: stop && { ...stop, at: Math.max(stop.at, restsSince) },
  };
}

/** A request that a reviewer has is no wait yet. */
export function withReview(session: Session, reading: StatusReading | undefined, now: number): Session {
  const waits = session.waits.map((wait) => {
    const isInReview =
      reading?.hasReviewer === true &&
      wait.reason === 'approval' &&
      now - Math.max(wait.at, reading.writtenAt ?? 0) < REVIEW_MS;
    return isInReview === (wait.isInReview ?? false)
      ? wait
      : { ...wait, isInReview: isInReview || undefined };
  });
  return waits.every((wait, index) => wait === session.waits[index]) ? session : { ...session, waits };
}

function corrected(session: Session, reading: StatusReading, now: number): Session {
  const { status, at, answeredAt = 0, likelyAnsweredAt = answeredAt } = reading;
  if (status === 'busy') {
    const isUntold = ({ call }: Wait): boolean =>
      session.tools.some((tool) => tool.call === call && tool.isImplied);
    const waits = session.waits.filter((wait) => wait.at > (isUntold(wait) ? likelyAnsweredAt : answeredAt));
    // An answer that sends it back to work outdates the stop before the question.
    return waits.length === session.waits.length ? session : { ...session, waits, stop: undefined };
  }
  if (status === 'waiting') {
    const isNew = at >= session.lastEventAt || session.stop !== undefined;
    const isMissed = session.waits.length === 0 && (isNew || hasElapsed(session.lastEventAt, SECOND, now));
    const reason = reading.reason ?? session.tools.findLast((tool) => tool.askedFor)?.askedFor ?? 'approval';
    const { subject } = reading;
    if (isMissed && at >= session.turnStartedAt) return { ...session, waits: [{ reason, subject, at }] };
    const [wait, another] = session.waits;
    return subject && wait && !wait.subject && !another
      ? { ...session, waits: [{ ...wait, subject }] }
      : session;
  }
  if (status === 'failed')
    return hasFailed(session, reading)
      ? closeTurn(session, 'error', Math.min(at, now), reading.failure)
      : session;
  // After a stop, resting is the end that its hold is waiting for.
  if (session.stop && (status === 'idle' || at < session.turnStartedAt))
    return session.waits.length > 0 && status === 'idle' ? { ...session, waits: [] } : session;
  // A headless run is about to exit, and only then is its outcome known.
  if (session.isHeadless && status === 'idle' && !hasElapsed(at, STATUS_LAG_MS, now)) return session;
  const isOver = at > session.turnStartedAt && (at >= session.lastEventAt || session.stop !== undefined);
  // It may be read hours later, when an editor opens.
  const endedAt = Math.min(now, isOver ? at : session.lastEventAt + STATUS_LAG_MS);
  return isOver || hasElapsed(session.lastEventAt, STATUS_LAG_MS, now)
    ? closeTurn(session, 'idle', endedAt)
    : session;
}
