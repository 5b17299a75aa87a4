import { settle } from '../../../agents/sessions/session';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import { holdLease, isLive } from './leases';
import { EMPTY_STATE, type HubState, type LastingState } from './state';

/** Longer than a window takes to reload. After more, too many events may have gone unheard. */
const TRUSTED_GAP_MS = 30 * SECOND;

export interface Saved {
  state: LastingState;
  at: number;
}

/** The state that a hub starts with: from the file, or from what its window was last sent, whichever is newer. */
export function restore(stored: Saved | undefined, handedOver: Saved | undefined, now: number): HubState {
  const latest = handedOver && handedOver.at >= (stored?.at ?? 0) ? handedOver : stored;
  if (!latest) return EMPTY_STATE;
  const state = { ...EMPTY_STATE, ...latest.state, cues: handedOver?.state.cues ?? [] };
  if (!handedOver && hasElapsed(latest.at, TRUSTED_GAP_MS, now)) return afterLongGap(state, now);
  // Heartbeats are not saved, but the end of a lease would have been.
  return state.leases
    .filter((lease) => isLive(lease, latest.at))
    .reduce((next, lease) => holdLease(next, lease, now), state);
}

function afterLongGap(state: HubState, now: number): HubState {
  const live = Object.entries(state.sessions.live).map(([key, session]) => {
    const unsure =
      session.phase === 'active' ? { ...session, silent: true, statusAgrees: undefined } : session;
    return [key, { ...settle(session, unsure, now), alerted: true }];
  });
  return { ...state, sessions: { ...state.sessions, live: Object.fromEntries(live) } };
}
