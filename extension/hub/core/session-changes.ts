import { WAIT_REASONS } from '../../../agents/sessions/event';
import { findParent, shownSessions } from '../../../agents/sessions/family';
import { labelOf } from '../../../agents/sessions/names';
import { closeSession, updateSession } from '../../../agents/sessions/reducer';
import { openWaits } from '../../../agents/sessions/session';
import type { Session, Sessions } from '../../../agents/sessions/types';
import { endedOnFailingTests } from '../../../agents/sessions/view';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import { knownOf } from '../../../pets/base/json';
import { LINE_POOLS, type LineTopic, pickLine } from '../../../pets/speech/lines';
import { DEFAULT_MIN_TURN_SECONDS } from '../protocol';
import { isHeld, withReaction, withSpeech } from './cues';
import { namedSessions } from './naming';
import { petRequestOf } from './pets';
import { placesOf } from './placement';
import type { Cue, HubState } from './state';
import { turnNewsOf } from './turns';

/** The one way to change sessions, so that each change gets its gesture, its line and its place in the history. */
export function withSessions(before: HubState, sessions: Sessions, now: number): HubState {
  if (sessions === before.sessions) return before;
  let state = before;
  for (const [key, session] of Object.entries(sessions.live)) {
    const earlier = before.sessions.live[key];
    if (session !== earlier && !session.parent) state = withCuesFor(state, key, earlier, session, now);
  }
  const cues = state.cues.flatMap((cue) =>
    cue.session === undefined || cue.session in sessions.live
      ? [cue]
      : detachCue(before, cue, cue.session, now),
  );
  const next = {
    ...state,
    sessions,
    cues,
    turnNews: [...state.turnNews, ...turnNewsOf(before, sessions, now)],
  };
  const over = Object.entries(sessions.live).filter(
    ([, session]) => session.hasEnded && !staysListed(session, next),
  );
  return withSessions(
    next,
    over.reduce((rest, [key]) => closeSession(rest, key, now), sessions),
    now,
  );
}

/** After its end. A result that is too short for an alert is only played out, unless it is a failure or has words that nobody has seen. */
function staysListed(session: Session, { sessions, windows }: HubState): boolean {
  const { unread, dismissed, phase, since, turnStartedAt, process, isSaidUnread } = session;
  const seconds = windows[0]?.minTurnSeconds ?? DEFAULT_MIN_TURN_SECONDS;
  // An agent that calls `openpets run` reads the result itself.
  const isUnseenFailure = phase === 'error' && !findParent(sessions, process?.lineage ?? []);
  const isLong = since - turnStartedAt >= seconds * SECOND;
  return unread && !dismissed && (isUnseenFailure || isLong || isSaidUnread === true);
}

export function withSession(
  state: HubState,
  key: string,
  now: number,
  change: (session: Session) => Session,
): HubState {
  return withSessions(state, updateSession(state.sessions, key, now, change), now);
}

function withCuesFor(
  state: HubState,
  key: string,
  before: Session | undefined,
  after: Session,
  now: number,
): HubState {
  const audience = { session: key };
  let { cues } = state;
  if (before && before.state !== after.state) {
    // The agent's real state has moved on, and so outdates any pose or line that was about the old one.
    cues = cues.filter(
      (cue) => cue.session !== key || !(isHeld(cue) || cue.cause === 'state' || cue.cause === 'greeting'),
    );
  }
  if (after.tests?.verdict === 'failed' && after.tests !== before?.tests)
    cues = withReaction(cues, audience, 'error', now, 'failed-tests');
  if (before?.state === after.state) return { ...state, cues };
  const result = knownOf(['success', 'error'], after.state);
  const hasFailingTests = endedOnFailingTests({ state: after.state, tests: after.tests?.verdict });
  if (hasFailingTests) cues = withReaction(cues, audience, 'error', now, 'failed-tests');
  else if (result) cues = withReaction(cues, audience, result, now, 'state');
  const reason = after.state === 'waiting' ? knownOf(WAIT_REASONS, openWaits(after)[0]?.reason) : undefined;
  return withLine({ ...state, cues }, key, result === 'error' ? result : reason, now);
}

/** Lines are throttled; gestures and states never are. */
function withLine(state: HubState, session: string, topic: LineTopic | undefined, now: number): HubState {
  const { spokenAt, count } = state.lines;
  if (!topic || !hasElapsed(spokenAt[topic] ?? 0, LINE_POOLS[topic].cooldownMs, now)) return state;
  const line = pickLine(topic, count);
  return {
    ...state,
    cues: line ? withSpeech(state.cues, { session }, line, now, 'state') : state.cues,
    lines: { spokenAt: { ...spokenAt, [topic]: now }, count: count + 1 },
  };
}

/** An agent without a UI exits as soon as it is done; its success or error, and what it said, are still played out. */
function detachCue(before: HubState, cue: Cue, key: string, now: number): Cue[] {
  const session = shownSessions(before.sessions)[key];
  const place = session && placesOf(before).get(key);
  if (!session || !place || isHeld(cue) || (cue.cause === 'state' && session.state === 'waiting')) return [];
  const ended = {
    ...petRequestOf(session, before.leases, now),
    label: labelOf(namedSessions(before, now).live[key] ?? session),
  };
  return [{ ...cue, session: undefined, window: place.window, ended }];
}
