import { TEST_SESSION_PREFIX } from '../../../agents/launcher/hook-wire';
import { findAgent } from '../../../agents/registry';
import { type AgentEvent, isAboutTools, RUN_AGENT } from '../../../agents/sessions/event';
import { findsNoRoom, forTopSession } from '../../../agents/sessions/reducer';
import { closeTurn, sessionKey } from '../../../agents/sessions/session';
import { withHeadless } from '../../../agents/sessions/status';
import type { Session } from '../../../agents/sessions/types';
import type { DropCause } from '../../../pets/ipc/results';
import { withReaction } from './cues';
import { detailsRequestOf } from './details';
import type { Effect, EventInput, Stepped } from './io';
import { withModTurn } from './mod-turns';
import { withPastEnds } from './past-ends';
import { statusRequestOf } from './probing';
import {
  isHousekeeping,
  isLeftToLog,
  isOfLaterTurn,
  judged,
  needsReading,
  outcomeAtExit,
  reduceWithReading,
  withoutLaterBusy,
} from './readings';
import { withoutPassedTests } from './restore';
import { withSession, withSessions } from './session-changes';
import type { HubState } from './state';
import { withNamedProcess, withProcess } from './tracing';
import { mayEndUntoldTurn, tracedEndOf, withUntoldTurn } from './untold-turns';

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
  const request = session && needsReading(session, input) ? statusRequestOf(session) : undefined;
  if (request && !input.status) return { state, effects: [{ type: 'read-status', request, input }] };
  if (mayEndUntoldTurn(state, event, at)) return hearUntoldEnd(state, input, at);
  if (!session) return applyEvent(state, input, at);
  if (isAboutTools(event))
    return isHousekeeping(session, event, reading) ? { state, effects: [] } : applyEvent(state, input, at);
  const caughtUp = withPastEnds(state, input);
  if (caughtUp) return applyEvent(caughtUp.state, caughtUp.input, at);
  if (event.kind === 'turn-end') {
    if (isLeftToLog(event, reading, at)) return { state, effects: [] };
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
  if (!mayHaveMoved || event.isDetached || left?.process || !(hookPid ?? event.pid)) return [];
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
