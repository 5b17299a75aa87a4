import { createHash } from 'node:crypto';
import { isPetId } from '../pet';

/** Ids for packs that have no usable one. Users' choices name them, so what these return must never change. */

const SUFFIX_LENGTH = 6;

export function slugOf(name: string): string {
  const ascii = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  return ascii
    .replace(/[^a-z0-9_-]+/g, '-')
    .replace(/^[-_]+|-+$/g, '')
    .slice(0, 64);
}

/** `My Pet` gives `my-pet`. Letters that an id cannot hold, as in `小猫`, go into a suffix. */
export function idFrom(name: string): string {
  const slug = slugOf(name);
  const losesLetters = /(?![a-z])\p{L}/u.test(name.normalize('NFKD').toLowerCase());
  return isPetId(slug) && !losesLetters ? slug : suffixedId(name, [name]);
}

/** The suffix comes from `traits`, and not from a count, so that it does not depend on what else is installed. */
export function suffixedId(name: string, traits: string[]): string {
  // macOS may spell a folder's accents in another way.
  const hash = createHash('sha256').update(traits.join('\n').normalize()).digest('hex');
  return `${slugOf(name).slice(0, 63 - SUFFIX_LENGTH) || 'pet'}-${hash.slice(0, SUFFIX_LENGTH)}`;
}

export function hasSuffix(id: string): boolean {
  return new RegExp(`-[0-9a-f]{${SUFFIX_LENGTH}}$`).test(id);
}
