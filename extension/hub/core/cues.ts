import { hasElapsed, MINUTE, SECOND } from '../../../pets/base/clock';
import { isOneShot, isReaction, type Reaction } from '../../../pets/reactions';
import type { SafeSpeech } from '../../../pets/speech/speech';
import type { Cue, HubState } from './state';

export type Audience = Pick<Cue, 'session' | 'window' | 'pet'>;

const ONE_SHOT_MS = 4 * SECOND;
const GREETING_MS = 1500;
const FLINCH_MS = 1200;
/** A script that says "running" and then dies must not leave the pet busy for ever. */
const HELD_MS = 2 * MINUTE;
const MAX_CUES = 64;

export function isHeld({ reaction }: Cue): boolean {
  return isReaction(reaction) && !isOneShot(reaction);
}

/** An ended session's cues play out, since they may be another pet's. */
function hasSameAudience(a: Cue, b: Audience): boolean {
  return !a.ended && a.session === b.session && a.window === b.window && a.pet === b.pet;
}

/** A new reaction replaces the last one, and `idle` only clears it. */
export function withReaction(
  cues: Cue[],
  audience: Audience,
  reaction: Reaction,
  now: number,
  cause?: Cue['cause'],
): Cue[] {
  const others = cues.filter((cue) => !cue.reaction || !hasSameAudience(cue, audience));
  const ms =
    cause === 'greeting'
      ? GREETING_MS
      : cause === 'failed-tests'
        ? FLINCH_MS
        : isOneShot(reaction)
          ? ONE_SHOT_MS
          : HELD_MS;
  return reaction === 'idle'
    ? others
    : [...others, { ...audience, reaction, at: now, ms, cause }].slice(-MAX_CUES);
}

export function withSpeech(
  cues: Cue[],
  audience: Audience,
  message: SafeSpeech,
  now: number,
  cause?: Cue['cause'],
): Cue[] {
  const others = cues.filter((cue) => !cue.message || !hasSameAudience(cue, audience));
  const ms = Math.min(12 * SECOND, Math.max(5 * SECOND, message.length * 70));
  return [...others, { ...audience, message, at: now, ms, cause }].slice(-MAX_CUES);
}

export function withoutPastCues(state: HubState, now: number): HubState {
  const cues = state.cues.filter(({ at, ms }) => !hasElapsed(at, ms, now));
  return cues.length === state.cues.length ? state : { ...state, cues };
}
