import { shownSessions } from '../../../agents/sessions/family';
import { knownState, needsAttention } from '../../../agents/sessions/session';
import type { Session } from '../../../agents/sessions/types';
import { SECOND } from '../../../pets/base/clock';
import { WATCHED_MS, type WindowReport } from '../protocol';
import type { Effect, Stepped } from './io';
import { placesOf, windowShowing } from './placement';
import { withSession } from './session-changes';
import type { HubState } from './state';

/** A request that another hook answers at once is gone within this time. */
const WAIT_GRACE_MS = 3 * SECOND;
/** Time for a new hub to hear from its probes, its inbox and the window that has the focus. */
const START_MS = 500;

/** The user has hardly looked away from a short turn. A window of 0.1.0 names no limit, and applies its own. */
export function isWorthAlert(session: Session, { paused, minTurnSeconds = 0 }: WindowReport): boolean {
  return (
    !paused &&
    (knownState(session) === 'waiting' || session.since - session.turnStartedAt >= minTurnSeconds * SECOND)
  );
}

/** A terminal counts as watched for a while after the user went to it, prompted or answered, unless they went on to a file. */
function watchedUntil(session: Session, window: WindowReport | undefined, now: number): number {
  if (!window) return 0;
  const lastSign = Math.max(window.terminalUsedAt ?? 0, session.turnStartedAt, session.answeredAt ?? 0);
  return lastSign > (window.editorUsedAt ?? 0) && lastSign <= now ? lastSign + WATCHED_MS : 0;
}

/** Gives each alert that is due, once. Whatever holds back the alert of a wait only delays it. */
export function takeAlerts(before: HubState, now: number): Stepped & { nextAt: number } {
  const { windows, snoozedUntil = 0, startedAt } = before;
  const pending = Object.entries(shownSessions(before.sessions)).filter(
    ([, session]) => needsAttention(knownState(session)) && (session.unread || !session.alerted),
  );
  const places = pending.length > 0 ? placesOf(before) : undefined;
  const effects: Effect[] = [];
  let [state, nextAt] = [before, Number.POSITIVE_INFINITY];
  for (const [key, session] of pending) {
    const place = places?.get(key);
    if (!place) continue;
    const isWait = knownState(session) === 'waiting';
    const showing = windowShowing(place, windows);
    if (session.unread && (showing?.terminalUsedAt ?? 0) > session.since) {
      state = markSeen(state, key, now);
      if (!isWait) continue;
    }
    // A toast is only seen in the window that has the focus.
    const window =
      windows.find(({ focused, paused }) => focused && !paused) ??
      windows.find(({ id }) => id === place.window);
    if (session.alerted || !window || (isWait && window.paused)) continue;
    const dueAt = Math.max(
      isWait ? Math.max(session.since + WAIT_GRACE_MS, snoozedUntil) : 0,
      watchedUntil(session, showing, now),
      startedAt <= now ? startedAt + START_MS : 0,
    );
    if (now < dueAt) {
      nextAt = Math.min(nextAt, dueAt);
      continue;
    }
    state = withSession(state, key, now, (known) => ({ ...known, alerted: true }));
    if (now >= snoozedUntil && isWorthAlert(session, window))
      effects.push({ type: 'send', window: window.id, notice: { type: 'alert', session: key } });
  }
  return { state, effects, nextAt };
}

/** The user has gone to it. That is all that a result asks for, but no answer to a wait. */
export function markSeen(state: HubState, key: string, now: number): HubState {
  return withSession(state, key, now, (session) => ({
    ...session,
    unread: false,
    isSaidUnread: undefined,
    alerted: session.alerted || knownState(session) !== 'waiting',
  }));
}

export function withoutPastSnooze(state: HubState, now: number): HubState {
  return state.snoozedUntil !== undefined && state.snoozedUntil <= now
    ? { ...state, snoozedUntil: undefined }
    : state;
}
