import { knownState, needsAttention } from '../../../agents/sessions/session';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { WindowReport } from '../protocol';
import type { Effect, Stepped } from './io';
import { isWatched, placeSession } from './placement';
import { withSession } from './session-changes';
import type { HubState } from './state';

/** A wait that resolves itself, as under Codex's automatic review, does so within this time. */
const WAIT_GRACE_MS = 3 * SECOND;

/** How long after `since` its alert is due; undefined when it has none to give. */
function graceOf(session: Session): number | undefined {
  const state = knownState(session);
  if (session.alerted || !needsAttention(state)) return undefined;
  return state === 'waiting' ? WAIT_GRACE_MS : 0;
}

export function nextAlertAt({ sessions }: HubState, now: number): number {
  const times = Object.values(sessions.live).map(
    (session) => session.since + (graceOf(session) ?? Number.POSITIVE_INFINITY),
  );
  return Math.min(...times.filter((time) => time > now));
}

/** The user has hardly looked away from a short turn. A window of 0.1.0 names no limit, and applies its own. */
export function isWorthAlert(session: Session, { paused, minTurnSeconds = 0 }: WindowReport): boolean {
  return (
    !paused &&
    (knownState(session) === 'waiting' || session.since - session.turnStartedAt >= minTurnSeconds * SECOND)
  );
}

/** Gives each alert that is due, once, and takes the unread mark off what the user is watching. */
export function takeAlerts(before: HubState, now: number): Stepped {
  const { windows, snoozedUntil = 0 } = before;
  const effects: Effect[] = [];
  let state = before;
  for (const [key, session] of Object.entries(before.sessions.live)) {
    const grace = graceOf(session);
    const isDue = grace !== undefined && hasElapsed(session.since, grace, now);
    const place = isDue || session.unread ? placeSession(session, windows) : undefined;
    if (!place) continue;
    const watched = isWatched(place, windows);
    if (watched && session.unread) state = withMarks(state, key, { unread: false }, now);
    if (!isDue) continue;
    state = withMarks(state, key, { alerted: true }, now);
    // A toast is only seen in the window that has the focus.
    const window =
      windows.find(({ focused, paused }) => focused && !paused) ??
      windows.find(({ id }) => id === place.window);
    if (window && !watched && now >= snoozedUntil && isWorthAlert(session, window))
      effects.push({ type: 'send', window: window.id, notice: { type: 'alert', session: key } });
  }
  return { state, effects };
}

export function markRead(state: HubState, key: string, now: number): HubState {
  return withMarks(state, key, { unread: false, alerted: true }, now);
}

function withMarks(
  state: HubState,
  key: string,
  marks: Partial<Pick<Session, 'unread' | 'alerted'>>,
  now: number,
): HubState {
  return withSession(state, key, now, (session) => ({ ...session, ...marks }));
}
