import { shownSessions } from '../../../agents/sessions/family';
import { knownState } from '../../../agents/sessions/session';
import { SECOND } from '../../../pets/base/clock';
import type { Effect, Stepped } from './io';
import { placesOf } from './placement';
import { withSession } from './session-changes';
import type { HubState } from './state';

/** Asks one window that has a push address to tell of each wait that has gone unseen, once. */
export function takePushes(before: HubState, now: number): Stepped & { nextAt: number } {
  const { windows, snoozedUntil = 0, startedAt } = before;
  const effects: Effect[] = [];
  let [state, nextAt] = [before, Number.POSITIVE_INFINITY];
  const sender = windows.find(({ pushAfterSeconds }) => pushAfterSeconds !== undefined);
  if (sender?.pushAfterSeconds === undefined) return { state, effects, nextAt };
  const unseen = Object.entries(shownSessions(before.sessions)).filter(
    ([, session]) =>
      knownState(session) === 'waiting' && session.unread && session.pushedFor !== session.since,
  );
  const places = unseen.length > 0 ? placesOf(before) : undefined;
  for (const [key, { since, answeredAt = 0 }] of unseen) {
    if (windows.find(({ id }) => id === places?.get(key)?.window)?.paused) continue;
    // Whoever has just answered another request, or opened the editor, is not away. The clock may have jumped back since.
    const unseenSince = Math.max(since, ...[answeredAt, startedAt].filter((at) => at <= now));
    const dueAt = Math.max(unseenSince + sender.pushAfterSeconds * SECOND, snoozedUntil);
    if (now < dueAt) {
      nextAt = Math.min(nextAt, dueAt);
      continue;
    }
    state = withSession(state, key, now, (session) => ({ ...session, pushedFor: since }));
    effects.push(
      { type: 'save' },
      { type: 'send', window: sender.id, notice: { type: 'push', session: key } },
    );
  }
  return { state, effects, nextAt };
}
