import { mkdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { mapInBatches } from '../batches';
import { copyFile, PRIVATE_FILE, PRIVATE_FOLDER, SIDES } from '../folders';
import type { ChangedFile } from '../format';
import { shownName } from '../git/names';
import type { OwnGitFolder } from '../git/own-folder';
import type { Change } from './contents';

const BLOCK_BYTES = 4096;

/** A change, or two that are a rename, with the numbers of their copies. */
interface Pair {
  before?: number;
  after?: number;
  added: number;
  removed: number;
}

/** Writes the copies of one tree into a review's folder, and has `git` count their lines and find renames among them. */
export async function storeChanges(
  own: OwnGitFolder,
  changes: Change[],
  folder: string,
  tree: number,
): Promise<{ files: ChangedFile[]; bytes: number }> {
  // A tree that failed may have left copies under this number.
  await rm(path.join(folder, String(tree)), { recursive: true, force: true });
  const sides = SIDES.map((side) => path.dirname(copyFile(folder, tree, side, 0)));
  await Promise.all(sides.map((side) => mkdir(side, PRIVATE_FOLDER)));
  const copies = changes.flatMap(({ oldBytes, newBytes }, index) => [
    ...(oldBytes ? [{ file: copyFile(folder, tree, 'before', index), bytes: oldBytes }] : []),
    ...(newBytes ? [{ file: copyFile(folder, tree, 'after', index), bytes: newBytes }] : []),
  ]);
  await mapInBatches(copies, ({ file, bytes }) => writeFile(file, bytes, PRIVATE_FILE));
  const counted = copies.length > 0 ? await countLines(own, path.join(folder, String(tree))) : [];
  const paired = new Set<number | undefined>();
  const files = [...plainMoves(changes), ...counted, ...changes.map(unpaired)].flatMap((pair) => {
    const halves = [pair.before, pair.after].filter((index) => index !== undefined);
    if (halves.some((index) => paired.has(index))) return [];
    for (const index of halves) paired.add(index);
    return changedFileOf(pair, changes);
  });
  return {
    files: files.sort((a, b) => (a.path < b.path ? -1 : 1)),
    bytes: copies.reduce((sum, { bytes }) => sum + Math.ceil(bytes.length / BLOCK_BYTES) * BLOCK_BYTES, 0),
  };
}

async function countLines(own: OwnGitFolder, folder: string): Promise<Pair[]> {
  const args = ['diff', '--no-index', '--numstat', '-z', '--find-renames', ...SIDES];
  const output = await own.run(args, { mayExitWithOne: true }, folder);
  const numberOf = (name: string): number | undefined =>
    /\d$/.test(name) ? Number(path.basename(name)) : undefined;
  return [...String(output).matchAll(/([\d-]+)\t([\d-]+)\t\0([^\0]+)\0([^\0]+)\0/g)].map(
    ([, added, removed, before = '', after = '']) => ({
      before: numberOf(before),
      after: numberOf(after),
      added: Number(added) || 0,
      removed: Number(removed) || 0,
    }),
  );
}

/** Files that moved unchanged, copied or not. Of several that are alike, those of one name belong together. */
function plainMoves(changes: Change[]): Pair[] {
  return [true, false].flatMap((byName) => {
    const markOf = (name: string, id: string): string => (byName ? `${id} ${path.posix.basename(name)}` : id);
    const deleted = new Map<string, number[]>();
    changes.forEach(({ name, before, after }, index) => {
      const mark = before?.id && !after && markOf(name, before.id);
      if (mark) deleted.set(mark, [...(deleted.get(mark) ?? []), index]);
    });
    return changes.flatMap(({ name, before, after }, index) => {
      const from = after?.id && !before ? deleted.get(markOf(name, after.id))?.shift() : undefined;
      return from === undefined ? [] : { before: from, after: index, added: 0, removed: 0 };
    });
  });
}

/** What `git` did not count: a file with no copies, a change of mode, or one whose other half went to a plain move. */
function unpaired({ before, after, oldBytes, newBytes }: Change, index: number): Pair {
  return {
    before: before && index,
    after: after && index,
    added: before ? 0 : linesIn(newBytes),
    removed: after ? 0 : linesIn(oldBytes),
  };
}

function linesIn(bytes: Buffer | undefined): number {
  let lines = 0;
  for (let start = 0; bytes && start < bytes.length; lines += 1)
    start = bytes.indexOf('\n', start) + 1 || bytes.length;
  return lines;
}

function changedFileOf(pair: Pair, changes: Change[]): ChangedFile {
  const [from, to] = [pair.before, pair.after].map((index) => changes[index ?? -1]);
  const notCopied = from?.notCopied ?? to?.notCopied;
  const both = from === to ? 'modified' : 'renamed';
  const status = from && to ? both : from ? 'deleted' : 'added';
  return {
    path: shownName((to ?? from)?.name ?? ''),
    status,
    oldPath: from && status === 'renamed' ? shownName(from.name) : undefined,
    ...(notCopied ? { added: 0, removed: 0, notCopied } : pair),
  };
}
