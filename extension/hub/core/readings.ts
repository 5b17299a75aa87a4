import { findAgent } from '../../../agents/registry';
import { type AgentEvent, isAboutTools, type Outcome, STOP_HOLD_MS } from '../../../agents/sessions/event';
import { reduce, updateSession } from '../../../agents/sessions/reducer';
import { isCutShort, isStopped, sessionKey } from '../../../agents/sessions/session';
import { applyStatus, hasFailed, withBusy, withReview } from '../../../agents/sessions/status';
import type { StatusReading } from '../../../agents/sessions/status-source';
import type { Session, Sessions } from '../../../agents/sessions/types';
import { SECOND } from '../../../pets/base/clock';
import type { EventInput } from './io';

/** What an agent's own status or log changes about one of its events. */

const SAME_MOMENT_MS = 5 * SECOND;
/** An end is logged within this time of its hook. */
export const LOG_LAG_MS = SECOND;

/** Whether the event cannot be judged without the agent's own status. */
export function needsReading({ agent, phase, stop }: Session, { event, left }: EventInput): boolean {
  if (event.kind === 'turn-start') return left !== undefined && phase === 'active' && !stop;
  if (isAboutTools(event)) return (phase !== 'active' || stop !== undefined) && logsEveryPrompt(agent);
  return (
    event.kind === 'wait-start' ||
    (phase === 'active' && (event.kind === 'turn-end' || event.kind === 'session-end'))
  );
}

const logsEveryPrompt = (agent: string): boolean =>
  findAgent(agent)?.probes?.status?.logsEveryPrompt === true;

/** Gemini's memory job uses its tools under the user's session id: after no prompt, or reading beside an open approval. */
export function isHousekeeping(
  session: Session,
  event: AgentEvent,
  reading: StatusReading | undefined,
): boolean {
  const { agent, waits, stop, turnEndedAt, openedAt } = session;
  if (reading) return reading.at <= (stop?.at ?? turnEndedAt ?? openedAt);
  return (
    logsEveryPrompt(agent) &&
    event.activity === 'working' &&
    waits.some(({ call }) => call && call !== 'working')
  );
}

/** Gemini and Codex end a failed turn with the same hooks as a good one, and only their logs tell the two apart. */
export function judged(end: AgentEvent, session: Session, reading: StatusReading | undefined): AgentEvent {
  if (hasFailed(session, reading))
    return { ...end, outcome: 'error', failure: end.failure ?? reading?.failure };
  return { ...end, holdMs: end.holdMs ?? (reading && STOP_HOLD_MS) };
}

export const decidesEnds = (agent: string): boolean => findAgent(agent)?.probes?.status?.decidesEnds === true;

export const hasMovedOn = (reading: StatusReading, at: number): boolean => reading.at > at + LOG_LAG_MS;

/** Kimi logs an end just after its hook. A stop is held until then in any case, but would end the waits that outlast it. */
export function isLeftToLog(
  { agent, outcome }: AgentEvent,
  reading: StatusReading | undefined,
  at: number,
): boolean {
  if (!reading || !decidesEnds(agent)) return false;
  // With no end of that time in the log, it was a subagent's.
  if (hasMovedOn(reading, at)) return true;
  const { status, turnStartedAt = 0, children = [] } = reading;
  return outcome === 'success' ? children.length > 0 || status === 'waiting' : turnStartedAt <= at;
}

/** Of an event from the inbox: the agent's status is read now, and may be about a turn that came after it. */
export function isOfLaterTurn(reading: StatusReading | undefined, at: number): boolean {
  return reading?.status === 'failed' && reading.at > at + SAME_MOMENT_MS;
}

/** For the same reason, a prompt from the inbox does not carry on from a stop that was long before it. */
export function withoutLaterBusy(session: Session, { event, left }: EventInput): Session {
  const isLongAfter = left && session.stop && left.at > session.stop.at + SAME_MOMENT_MS;
  return event.kind === 'turn-start' && isLongAfter ? { ...session, statusBusy: undefined } : session;
}

export function outcomeAtExit(
  session: Session,
  event: AgentEvent,
  reading: StatusReading | undefined,
): Outcome | undefined {
  if (hasFailed(session, reading)) return 'error';
  // Only a turn with a prompt has an id there, and it would have had a stop: the user has quit in the middle of it.
  if (
    event.outcome === 'success' &&
    session.turn &&
    !session.isHeadless &&
    findAgent(session.agent)?.omitsHeadlessTurn
  )
    return undefined;
  if (event.outcome || isStopped(session)) return event.outcome ?? 'success';
  return isCutShort(session) && findAgent(session.agent)?.failsSilently ? 'error' : undefined;
}

/** The event and the reading that came with it are one change, so that nothing in between is shown. */
export function reduceWithReading(before: Sessions, { event, status }: EventInput, now: number): Sessions {
  const [key, reading] = [sessionKey(event.agent, event.session), status?.reading];
  if (!reading || (event.kind !== 'turn-end' && event.kind !== 'wait-start'))
    return reduce(before, event, now);
  const noted = updateSession(before, key, now, (session) => withBusy(session, reading, now));
  return updateSession(reduce(noted, event, now), key, now, (session) =>
    session.stop ? applyStatus(session, reading, now) : withReview(session, reading, now),
  );
}
