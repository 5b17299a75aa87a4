import { TEST_SESSION_PREFIX } from '../../../agents/launcher/hook-wire';
import { findAgent } from '../../../agents/registry';
import {
  type AgentEvent,
  isAboutTools,
  type Outcome,
  RUN_AGENT,
  STOP_HOLD_MS,
} from '../../../agents/sessions/event';
import { findsNoRoom, forTopSession, reduce, updateSession } from '../../../agents/sessions/reducer';
import { closeTurn, isCutShort, isStopped, sessionKey } from '../../../agents/sessions/session';
import { applyStatus, hasFailed, withBusy, withHeadless, withReview } from '../../../agents/sessions/status';
import type { StatusReading } from '../../../agents/sessions/status-source';
import type { Session, Sessions } from '../../../agents/sessions/types';
import { SECOND } from '../../../pets/base/clock';
import type { DropCause } from '../../../pets/ipc/results';
import { withReaction } from './cues';
import { detailsRequestOf } from './details';
import type { Effect, EventInput, Stepped } from './io';
import { withModTurn } from './mod-turns';
import { statusRequestOf } from './probing';
import { withoutPassedTests } from './restore';
import { withSession, withSessions } from './session-changes';
import type { HubState } from './state';
import { withNamedProcess, withProcess } from './tracing';
import { mayEndUntoldTurn, tracedEndOf, withUntoldTurn } from './untold-turns';

const SAME_MOMENT_MS = 5 * SECOND;

/** An event from the inbox is applied as of its own time, so that ages are true and its gestures are over. */
export function hearEvent(before: HubState, heard: EventInput, now: number): Stepped {
  const input = { ...heard, event: forTopSession(before.sessions, heard.event) };
  const { event, left } = input;
  const [key, reading] = [sessionKey(event.agent, event.session), input.status?.reading];
  const state = withSession(before, key, now, (known) =>
    withoutLaterBusy(withHeadless(known, reading), input),
  );
  if (event.session.startsWith(TEST_SESSION_PREFIX))
    return { state: { ...state, lastTestEvent: event.session }, effects: [] };
  const session = state.sessions.live[key];
  const at = Math.min(now, left?.at ?? now);
  if (left && session && isOvertaken(session, event, at)) return { state, effects: [] };
  const request = session && needsReading(session, event) ? statusRequestOf(session) : undefined;
  if (request && !input.status) return { state, effects: [{ type: 'read-status', request, input }] };
  if (mayEndUntoldTurn(state, event, at)) return hearUntoldEnd(state, input, at);
  if (!session) return applyEvent(state, input, at);
  if (isAboutTools(event))
    return isHousekeeping(session, event, reading) ? { state, effects: [] } : applyEvent(state, input, at);
  if (event.kind === 'turn-end') {
    const noted =
      event.outcome === 'success' && session.phase === 'active' ? withModTurn(state, session) : state;
    return applyEvent(
      noted,
      { ...input, event: judged(event, session, isOfLaterTurn(reading, at) ? undefined : reading) },
      at,
    );
  }
  return event.kind === 'session-end' ? hearExit(state, input, at) : applyEvent(state, input, at);
}

/** Of an event from the inbox: the agent's status is read now, and may be about a turn that came after it. */
function isOfLaterTurn(reading: StatusReading | undefined, at: number): boolean {
  return reading?.status === 'failed' && reading.at > at + SAME_MOMENT_MS;
}

/** For the same reason, a prompt from the inbox does not carry on from a stop that was long before it. */
function withoutLaterBusy(session: Session, { event, left }: EventInput): Session {
  const isLongAfter = left && session.stop && left.at > session.stop.at + SAME_MOMENT_MS;
  return event.kind === 'turn-start' && isLongAfter ? { ...session, statusBusy: undefined } : session;
}

/** For a session whose command line has been read. */
export function hearHeadless(state: HubState, key: string, now: number): Stepped {
  const end = tracedEndOf(state, key);
  if (!end) {
    const marked = withSession(state, key, now, (session) => withHeadless(session, { isHeadless: true }));
    return { state: marked, effects: [] };
  }
  const event = { ...end.event, isHeadless: true };
  return hearEvent(state, { type: 'event', event, left: { at: now, process: end.process } }, now);
}

/** A chat that the user only opened and quit ends in the same way, so with no row the process is asked first. */
function hearUntoldEnd(state: HubState, input: EventInput, at: number): Stepped {
  const { event, hookPid, left } = input;
  const earlier = state.sessions.live[sessionKey(event.agent, event.session)];
  // Where the process could not be asked, a chat that last ran headless has probably done so again.
  const isLikely = earlier && (!earlier.hasEnded || (left && !left.process));
  if (event.isHeadless || event.outcome === 'error' || isLikely)
    return hearExit(withUntoldTurn(state, event, left?.process, at), input, at);
  return { state, effects: hookPid ? [{ type: 'trace', event, hookPid, isRepeat: false }] : [] };
}

/** Without a UI, agents leave as soon as they stop or the model fails. The result is still shown. */
function hearExit(state: HubState, input: EventInput, at: number): Stepped {
  const { event } = input;
  const [key, reading] = [sessionKey(event.agent, event.session), input.status?.reading];
  const session = state.sessions.live[key];
  const outcome = session?.phase === 'active' && outcomeAtExit(session, event, reading);
  const ended = outcome
    ? withSession(state, key, at, (known) =>
        closeTurn(known, outcome === 'interrupted' ? 'idle' : outcome, at, event.failure ?? reading?.failure),
      )
    : state;
  return applyEvent(ended, input, at);
}

function outcomeAtExit(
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

/** Whether the event cannot be judged without the agent's own status. */
function needsReading({ agent, phase, stop }: Session, event: AgentEvent): boolean {
  if (isAboutTools(event)) return (phase !== 'active' || stop !== undefined) && logsEveryPrompt(agent);
  return (
    event.kind === 'wait-start' ||
    (phase === 'active' && (event.kind === 'turn-end' || event.kind === 'session-end'))
  );
}

const logsEveryPrompt = (agent: string): boolean =>
  findAgent(agent)?.probes?.status?.logsEveryPrompt === true;

/** Gemini's memory job uses its tools under the user's session id: after no prompt, or reading beside an open approval. */
function isHousekeeping(session: Session, event: AgentEvent, reading: StatusReading | undefined): boolean {
  const { agent, waits, stop, turnEndedAt, openedAt } = session;
  if (reading) return reading.at <= (stop?.at ?? turnEndedAt ?? openedAt);
  return (
    logsEveryPrompt(agent) &&
    event.activity === 'working' &&
    waits.some(({ call }) => call && call !== 'working')
  );
}

/** Gemini and Codex end a failed turn with the same hooks as a good one, and only their logs tell the two apart. */
function judged(end: AgentEvent, session: Session, reading: StatusReading | undefined): AgentEvent {
  if (hasFailed(session, reading))
    return { ...end, outcome: 'error', failure: end.failure ?? reading?.failure };
  return { ...end, holdMs: end.holdMs ?? (reading && STOP_HOLD_MS) };
}

/** The event and the reading that came with it are one change, so that nothing in between is shown. */
function reduceWithReading(before: Sessions, { event, status }: EventInput, now: number): Sessions {
  const [key, reading] = [sessionKey(event.agent, event.session), status?.reading];
  if (!reading || (event.kind !== 'turn-end' && event.kind !== 'wait-start'))
    return reduce(before, event, now);
  const noted = updateSession(before, key, now, (session) => withBusy(session, reading, now));
  return updateSession(reduce(noted, event, now), key, now, (session) =>
    session.stop ? applyStatus(session, reading, now) : withReview(session, reading, now),
  );
}

/** A later event came first, by the socket. A wait or an end of the turn that is still running counts even so. */
function isOvertaken(session: Session, { kind, turn }: AgentEvent, at: number): boolean {
  if (at >= session.lastEventAt) return false;
  const isOfThisTurn = turn ? turn === session.turn : at >= session.turnStartedAt;
  return !(session.phase === 'active' && isOfThisTurn && (kind === 'wait-start' || kind === 'turn-end'));
}

function applyEvent(before: HubState, input: EventInput, now: number): Stepped {
  const { event, left } = input;
  const key = sessionKey(event.agent, event.session);
  if (findsNoRoom(before.sessions, event, now))
    return { state: withDropped(before, 'too-many-sessions', 1, now), effects: [] };
  const known = before.sessions.live[key];
  const sessions = reduceWithReading(before.sessions, input, now);
  let state = heardFrom(withSessions(before, sessions, now), event.agent, now);
  const openedIn = known || left ? undefined : state.windows.find(({ focused }) => focused)?.activeTerminal;
  if (openedIn) state = withSession(state, key, now, (session) => ({ ...session, openedIn }));
  if (left?.process) state = withProcess(state, event, left.process, now);
  else if (left) state = withNamedProcess(state, event, now);
  // Once it is answered, its sender forgets it, and the hub may be killed before its next publish.
  const isDecisive = !isAboutTools(event) || (known?.waits.length ?? 0) > 0;
  const saving: Effect[] = isDecisive && !left ? [{ type: 'save' }] : [];
  const session = state.sessions.live[key];
  if (!session || session.hasEnded) return { state, effects: saving };
  if (!known && event.kind === 'session-start' && event.origin !== 'resumed')
    state = { ...state, cues: withReaction(state.cues, { session: key }, 'waving', now, 'greeting') };
  if (left && findAgent(event.agent)?.hooks) state = withSession(state, key, now, withoutPassedTests);
  const details: Effect[] =
    known && isAboutTools(event)
      ? []
      : [{ type: 'read-details', requests: [detailsRequestOf(key, session, event.pid)] }];
  return { state, effects: [...details, ...tracesFor(session, input), ...saving] };
}

function tracesFor(session: Session, { event, hookPid, left }: EventInput): Effect[] {
  const isTraced = Boolean(session.process?.lineage.length);
  // A session can be resumed in another process.
  const mayHaveMoved = !isTraced || event.kind === 'session-start' || event.kind === 'turn-start';
  if (!mayHaveMoved || left?.process || !(hookPid ?? event.pid)) return [];
  return [{ type: 'trace', event, hookPid, isRepeat: event.kind === 'turn-start' && isTraced, left }];
}

export function heardFrom(state: HubState, agent: string, now: number): HubState {
  if (agent === RUN_AGENT) return state;
  return { ...state, lastEvents: { ...state.lastEvents, [agent]: now } };
}

export function withDropped(state: HubState, cause: DropCause, count: number, now: number): HubState {
  const total = { count: (state.dropped[cause]?.count ?? 0) + count, lastAt: now };
  return { ...state, dropped: { ...state.dropped, [cause]: total } };
}
