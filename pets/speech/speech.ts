import { PetError } from '../base/errors';
import { looksLikeCode, looksLikeLog, looksLikePath, looksLikeSecret, looksLikeUrl } from './shapes';

/** Text that passed `checkSpeech`: the only kind a bubble accepts. */
export type SafeSpeech = string & { readonly safeSpeech: unique symbol };

export const MAX_SPEECH_LENGTH = 140;

/** Leaves room for long emoji sequences while bounding the work done on any input. */
const MAX_CODE_UNITS = MAX_SPEECH_LENGTH * 12;

const CURES = {
  empty: 'The message is empty. Write a short sentence.',
  length: `The message is longer than ${MAX_SPEECH_LENGTH} characters. Shorten it.`,
  line: 'The message has more than one line. Write a single line.',
  control: 'The message holds a control or direction-override character. Use plain text.',
  secret: 'The message looks like it holds a secret. Leave out keys, passwords and long ids.',
  url: 'The message looks like it holds a URL or an address. Describe it in words.',
  path: 'The message looks like it holds a file path. Describe it in words.',
  log: 'The message looks like log output. Sum it up in words.',
  code: 'The message looks like code. Describe it in words.',
};

export type SpeechRule = keyof typeof CURES;

export type SpeechVerdict =
  { ok: true; speech: SafeSpeech } | { ok: false; rule: SpeechRule; reason: string };

/** A refusal names the rule and never repeats the text, which may be the very secret it guards. */
export function checkSpeech(input: string): SpeechVerdict {
  const text = input.trim();
  const rule = brokenRule(text);
  return rule
    ? { ok: false, rule, reason: `${CURES[rule]} (rule: ${rule})` }
    : { ok: true, speech: text as SafeSpeech };
}

export function requireSpeech(input: string): SafeSpeech {
  const verdict = checkSpeech(input);
  if (!verdict.ok) throw new PetError('invalid_params', verdict.reason);
  return verdict.speech;
}

function brokenRule(text: string): SpeechRule | undefined {
  if (isTooLong(text)) return 'length';
  if (/[\r\n\u0085\u2028\u2029]/.test(text)) return 'line';
  if (/[\p{Cc}\p{Cs}\u202A-\u202E\u2066-\u2069]|\p{M}{9}/u.test(text)) return 'control';
  // Invisible and full-width characters must not disguise a shape.
  const visible = text.replace(/\p{Cf}/gu, '');
  const plain = visible.normalize('NFKC');
  if (visible.trim() === '') return 'empty';
  if (looksLikeSecret(plain)) return 'secret';
  if (looksLikeUrl(plain)) return 'url';
  if (looksLikeLog(visible)) return 'log';
  if (looksLikePath(visible)) return 'path';
  return looksLikeCode(visible) ? 'code' : undefined;
}

/** Counts characters as a reader does: a flag or a family emoji is one. */
function isTooLong(text: string): boolean {
  if (text.length <= MAX_SPEECH_LENGTH) return false;
  if (text.length > MAX_CODE_UNITS) return true;
  let length = 0;
  for (const _ of new Intl.Segmenter().segment(text)) {
    length += 1;
    if (length > MAX_SPEECH_LENGTH) return true;
  }
  return false;
}
