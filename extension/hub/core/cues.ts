import type { Session } from '../../../agents/sessions/schema';
import { hasElapsed, MINUTE, SECOND } from '../../../pets/base/clock';
import { isOneShot, type Reaction } from '../../../pets/reactions';
import { LINE_POOLS, type LineTopic, pickLine } from '../../../pets/speech/lines';
import type { SafeSpeech } from '../../../pets/speech/speech';
import type { Place } from '../protocol';
import type { Cue } from './state';

export type Audience = Pick<Cue, 'session' | 'window' | 'pet'>;

const ONE_SHOT_MS = 4 * SECOND;
const GREETING_MS = 1500;
const FLINCH_MS = 1200;
/** A script that says "running" and then dies must not leave the pet busy for ever. */
const HELD_MS = 2 * MINUTE;
const MAX_CUES = 64;

function isHeld({ reaction }: Cue): boolean {
  return reaction !== undefined && !isOneShot(reaction);
}

function hasSameAudience(a: Audience, b: Audience): boolean {
  return a.session === b.session && a.window === b.window && a.pet === b.pet;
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

/** An agent without a UI exits as soon as it is done; its success or error, and what it said, are still played out. */
export function detachCues(cues: Cue[], key: string, closed: Session, place: Place | undefined): Cue[] {
  return cues.flatMap((cue) => {
    if (cue.session !== key) return [cue];
    const isOutdated = isHeld(cue) || (cue.cause === 'state' && closed.state === 'waiting');
    return isOutdated || !place
      ? []
      : [{ ...cue, session: undefined, window: place.window, pet: cue.pet ?? place.pet }];
  });
}

export function liveCues(cues: Cue[], now: number): Cue[] {
  return cues.filter(({ at, ms }) => !hasElapsed(at, ms, now));
}

/** Turns a session's changes into gestures and lines. Only the lines are throttled. */
export class Narrator {
  private readonly spokenAt = new Map<LineTopic, number>();
  private lines = 0;

  narrate(known: Cue[], key: string, before: Session | undefined, after: Session, now: number): Cue[] {
    const audience = { session: key };
    let cues = known;
    if (before && before.state !== after.state) {
      // The agent's real state has moved on, and so outdates any pose or line that was about the old one.
      cues = cues.filter(
        (cue) => cue.session !== key || !(isHeld(cue) || cue.cause === 'state' || cue.cause === 'greeting'),
      );
    }
    if (after.tests?.verdict === 'failed' && after.tests !== before?.tests)
      cues = withReaction(cues, audience, 'error', now, 'failed-tests');
    if (before?.state === after.state) return cues;
    if (after.state === 'success' || after.state === 'error')
      cues = withReaction(cues, audience, after.state, now, 'state');
    const topic =
      after.state === 'error' ? 'error' : after.state === 'waiting' ? after.waits[0]?.reason : undefined;
    const line = topic && this.line(topic, now);
    return line ? withSpeech(cues, audience, line, now, 'state') : cues;
  }

  private line(topic: LineTopic, now: number): SafeSpeech | undefined {
    if (!hasElapsed(this.spokenAt.get(topic) ?? 0, LINE_POOLS[topic].cooldownMs, now)) return undefined;
    this.spokenAt.set(topic, now);
    this.lines += 1;
    return pickLine(topic, this.lines - 1);
  }
}
