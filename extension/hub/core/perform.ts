import { shownSessions } from '../../../agents/sessions/family';
import { type Audience, withReaction, withSpeech } from './cues';
import type { PerformInput, Stepped } from './io';
import { findLease, holdLease, isLive } from './leases';
import { placeCaller, placesOf, sessionOfCaller } from './placement';
import { withSaid } from './said';
import type { HubState } from './state';

/** A client's reaction or speech goes to the session that it acts for, else to its window. */
export function perform(
  before: HubState,
  { caller, lease, pet, agentPet, reaction, message }: PerformInput,
  now: number,
): Stepped {
  const state = lease && !isLive(findLease(before, lease), now) ? holdLease(before, lease, now) : before;
  const { sessions, windows } = state;
  const key = sessionOfCaller(caller, shownSessions(sessions), windows);
  const place = key ? placesOf(state).get(key) : placeCaller(caller, windows);
  const window = windows.find(({ id }) => id === place?.window);
  if (!window) return { state, effects: [{ type: 'not-shown', reason: 'no_window' }] };
  if (window.paused) return { state, effects: [{ type: 'not-shown', reason: 'paused' }] };

  const audience: Audience = key ? { session: key, pet } : { window: window.id, pet: pet ?? agentPet };
  const cues = reaction ? withReaction(state.cues, audience, reaction, now) : state.cues;
  if (message && window.speech === false)
    return { state: { ...state, cues }, effects: [{ type: 'not-shown', reason: 'speech_disabled' }] };
  if (!message) return { state: { ...state, cues }, effects: [] };
  const spoken = { ...state, cues: withSpeech(cues, audience, message, now) };
  return {
    state: key ? withSaid(spoken, key, message, now) : spoken,
    effects: [],
  };
}
