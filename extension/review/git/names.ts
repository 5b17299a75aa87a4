import path from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * A file's name need not be valid text, so until it is shown it is kept as Git gives it: one character for each byte,
 * from the top of the worktree, with forward slashes.
 */

const SLICE_BYTES = 128 * 1024;

export function shownName(name: string): string {
  return Buffer.from(name, 'latin1').toString();
}

export function nameOf(root: string, file: string): string {
  return Buffer.from(path.relative(root, file).replaceAll(path.sep, '/')).toString('latin1');
}

export function placeOf(root: string, name: string): Buffer {
  return Buffer.concat([Buffer.from(root + path.sep), Buffer.from(name.replaceAll('/', path.sep), 'latin1')]);
}

/** `a` and `a/b` for `a/b/c`. */
export function foldersOf(name: string): string[] {
  return [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));
}

/** Files near the top are more often written by hand, so they come first where a limit cuts. */
export function shallowFirst<T>(items: T[], name: (item: T) => string): T[] {
  const byDepth: T[][] = [];
  for (const item of items) {
    const depth = name(item).split('/').length;
    byDepth[depth] ??= [];
    byDepth[depth].push(item);
  }
  return byDepth.flat();
}

/** Goes through what `git -z` has printed, and lets the hub work in between. */
export async function eachRecord(output: Buffer, visit: (record: string) => void): Promise<void> {
  for (let start = 0; start < output.length; await nextTurn()) {
    const end = output.indexOf(0, start + SLICE_BYTES) + 1 || output.length;
    for (const record of output.toString('latin1', start, end).split('\0')) if (record) visit(record);
    start = end;
  }
}

export async function recordsOf(output: Buffer): Promise<string[]> {
  const records: string[] = [];
  await eachRecord(output, (record) => records.push(record));
  return records;
}
