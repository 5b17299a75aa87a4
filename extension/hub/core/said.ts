import { shownSessions } from '../../../agents/sessions/family';
import { NOTHING_SAID } from '../../../agents/sessions/session';
import type { SafeSpeech } from '../../../pets/speech/speech';
import type { LateSpeech } from './io';
import { placesOf, sessionOfCaller, windowShowing } from './placement';
import { withSession } from './session-changes';
import type { HubState } from './state';

/** What a session last said stays on its row until the user has been to it. */

export function withSaid(state: HubState, key: string, said: SafeSpeech, now: number): HubState {
  return withSession(state, key, now, (session) => ({ ...session, said, saidAt: now, isSaidUnread: true }));
}

/** A later turn or a later line may have come while the speaker was traced. */
export function withLateSpeech(state: HubState, { caller, message, at }: LateSpeech): HubState {
  const key = sessionOfCaller(caller, shownSessions(state.sessions), state.windows);
  const session = key === undefined ? undefined : state.sessions.live[key];
  const isCurrent = session && at >= Math.max(session.turnStartedAt, session.saidAt ?? 0);
  return key && isCurrent ? withSaid(state, key, message, at) : state;
}

/** After a window's report, which tells of a visit to a terminal. */
export function withSaidRead(before: HubState, now: number): HubState {
  const unread = Object.entries(before.sessions.live).filter(([, { isSaidUnread }]) => isSaidUnread);
  const places = unread.length > 0 ? placesOf(before) : undefined;
  return unread.reduce((state, [key, { saidAt = 0 }]) => {
    const place = places?.get(key);
    const visitedAt = (place && windowShowing(place, before.windows)?.terminalUsedAt) ?? 0;
    return visitedAt > saidAt
      ? withSession(state, key, now, (session) => ({ ...session, isSaidUnread: undefined }))
      : state;
  }, before);
}

export function withNothingSaid(before: HubState, now: number): HubState {
  return Object.keys(before.sessions.live).reduce(
    (state, key) => withSession(state, key, now, (session) => ({ ...session, ...NOTHING_SAID })),
    before,
  );
}
