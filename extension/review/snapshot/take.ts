import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { openPetsHome } from '../../../pets/base/machine';
import { isSamePath } from '../../../pets/base/paths';
import { realPathOf } from '../../../pets/base/real-path';
import { mapInBatches } from '../batches';
import { PRIVATE_FILE } from '../folders';
import { attributesOf } from '../git/attributes';
import { nameOf, shallowFirst, shownName } from '../git/names';
import { OwnGitFolder } from '../git/own-folder';
import type { Git } from '../git/program';
import { hashOf, readSettings } from '../git/settings';
import { firstCommitOf, type Tree, treeAt, writtenAt } from '../git/trees';
import { LIMITS } from '../limits';
import { ReviewProblem } from '../problem';
import { Disk } from './disk';
import { copiesFile, type DiskFile, listingFile, MODES, type Snapshot, writeSnapshot } from './format';
import { type Survey, survey } from './survey';

/** What a name and its facts take in `snapshot.json`, roughly. */
const ENTRY_BYTES = 200;

export async function takeSnapshot(git: Git, tree: Tree, folder: string): Promise<Snapshot> {
  const beganAt = Date.now();
  const own = new OwnGitFolder(git, folder, tree, await readSettings(git, tree));
  await own.create();
  const found = await own.withIndex(() => survey(own));
  // A home can be a repository too, and each snapshot would then copy the one before.
  const ours = `${nameOf(tree.root, realPathOf(openPetsHome(git.machine)))}/`;
  const untracked = found.untracked.filter((name) => !name.startsWith(ours));
  const { files, copies } = await readUncommitted(own, { ...found, untracked }, git.signal);
  const takenAt = Date.now();
  const repositories = found.repositories.filter(
    (name) => !isSamePath(treeAt(path.join(tree.root, shownName(name)))?.repository, tree.repository),
  );
  await Promise.all([
    writeFile(listingFile(folder), found.listing, PRIVATE_FILE),
    writeFile(copiesFile(folder), copies, PRIVATE_FILE),
  ]);
  return writeSnapshot(folder, {
    tree,
    settings: own.settings,
    beganAt,
    takenAt,
    // A commit, a stash or a checkout leaves no file to tell of it. A time in the future is another machine's.
    changedAt: [writtenAt(tree, 'logs/HEAD'), ...files.map(({ changedAt }) => changedAt)].reduce(
      (last, time) => (time <= takenAt ? Math.max(last, time) : last),
      0,
    ),
    ignored: found.ignored,
    nested: [...found.submodules, ...repositories],
    uncommitted: [...files, ...repositories.map((name) => ({ name, mode: MODES.repository, changedAt: 0 }))],
    bytes: found.listing.length + copies.length + (files.length + found.ignored.length) * ENTRY_BYTES,
  });
}

async function readUncommitted(
  own: OwnGitFolder,
  found: Survey,
  signal: AbortSignal,
): Promise<{ files: DiskFile[]; copies: Buffer }> {
  const disk = new Disk(own.tree.root);
  const present = (await mapInBatches(found.outsideCheckout, (name) => disk.look(name))).flatMap(
    ({ name, mode }) => (mode ? name : []),
  );
  const filtered = new Set([...found.filtered, ...(await attributesOf(own, present)).filtered]);
  const names = [...found.tracked, ...present, ...shallowFirst(found.untracked, (name) => name)];
  const copies: Buffer[] = [];
  let [end, reads] = [0, 0];
  const files = await mapInBatches(names, async (name): Promise<DiskFile> => {
    signal.throwIfAborted();
    const seen = await disk.look(name);
    if (!seen.mode || seen.notCopied) return seen;
    if (filtered.has(name)) return { ...seen, notCopied: 'filtered' };
    reads += 1;
    if (reads > LIMITS.copiedFiles || end >= LIMITS.copiedBytes) return { ...seen, notCopied: 'limit' };
    const { file, bytes } = await disk.read(seen, hashOf(own.settings));
    if (!bytes) return file;
    if (end + bytes.length > LIMITS.copiedBytes) return { ...file, notCopied: 'limit' };
    copies.push(bytes);
    end += bytes.length;
    return { ...file, copy: [end - bytes.length, end] };
  });
  return { files, copies: Buffer.concat(copies) };
}

/** The start for a worktree that was made during a turn: the commit that it was made from. */
export async function snapshotAtCreation(git: Git, end: Snapshot, folder: string): Promise<Snapshot> {
  const { tree, settings } = end;
  const commit = firstCommitOf(tree);
  if (!commit) throw new ReviewProblem('no-start');
  const own = new OwnGitFolder(git, folder, tree, settings);
  await own.create();
  const listing = await own.run(['ls-tree', '-r', '-z', commit, '--', ...tree.parts]);
  await writeFile(listingFile(folder), listing, PRIVATE_FILE);
  const times = { beganAt: 0, takenAt: 0, changedAt: 0 };
  return {
    folder,
    tree,
    settings,
    ...times,
    ignored: [],
    nested: [],
    uncommitted: [],
    bytes: listing.length,
  };
}
