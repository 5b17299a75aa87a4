import { readFileSync, statSync } from 'node:fs';
import { readPack } from './read';

/** Undefined for a pack that is missing or broken. */
export function sheetFileIn(folder: string): string | undefined {
  try {
    return readPack(folder).image;
  } catch {
    return undefined;
  }
}

export function isSameSheet(file: string | undefined, other: string | undefined): boolean {
  if (!file || !other || statSync(file).size !== statSync(other).size) return false;
  return readFileSync(file).equals(readFileSync(other));
}
