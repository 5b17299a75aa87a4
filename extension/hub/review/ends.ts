import { randomUUID } from 'node:crypto';
import { comparable, isSamePath } from '../../../pets/base/paths';
import { realPathOf } from '../../../pets/base/real-path';
import { Comparison } from '../../review/compare/compare';
import { foldersOf, nameOf } from '../../review/git/names';
import { siblingsOf, type Tree, treeAt, trustedTree, writtenAt } from '../../review/git/trees';
import { LIMITS } from '../../review/limits';
import type { OpenTurn, Start } from '../../review/open-turn';
import { problemOf, ReviewProblem } from '../../review/problem';
import { FILE_CLOCK_LAG_MS } from '../../review/snapshot/disk';
import { readSnapshot, type Snapshot } from '../../review/snapshot/format';
import { snapshotAtCreation } from '../../review/snapshot/take';
import { type Context, treesLivedIn, treesWorkedIn } from './context';
import { isMadeDuring } from './starts';

/** The last snapshot of a tree, on its way. Without a `start`, the tree was made during the turn. */
export interface End {
  tree: Tree;
  start?: Start;
  isOwn: boolean;
  snapshot: Promise<Snapshot>;
}

export interface Compared {
  comparison: Comparison;
  pairs: { start: Snapshot; end: Snapshot; isOwn: boolean }[];
  /** The tops of the other trees that could not be compared. */
  failed: string[];
}

/** Asks for the last snapshots at once, the session's own first. Their ids go into `held`. */
export function takeEnds(context: Context, turn: OpenTurn, held: Set<string>): End[] {
  if (turn.problem) throw new ReviewProblem(turn.problem.kind, turn.problem.detail);
  const present = turn.starts.filter(({ tree }) => treeAt(tree.root));
  // The agent may have removed the worktree that it worked in, and merged its work into another.
  const isGone = turn.root !== undefined && !treeAt(turn.root);
  if (isGone && !present[0]) throw new ReviewProblem('tree-gone');
  const own = trustedTree(isGone ? present[0]?.tree.root : (turn.root ?? turn.cwd), context.folders);
  const [livedIn, workedIn] = [treesLivedIn(context, turn), treesWorkedIn(context, turn)];
  const isOwn = ({ root }: Tree): boolean => isSamePath(root, own.root);
  const isFree = (tree: Tree, taken: string[]): boolean =>
    isOwn(tree) || !taken.includes(comparable(tree.root));
  // A session that goes into a submodule, or any other repository, has not left its first tree to others.
  const isFirst = ({ tree }: Start): boolean =>
    tree === turn.starts[0]?.tree && !isSamePath(tree.repository, own.repository);
  const kept = present.filter((start) => isFirst(start) || isFree(start.tree, workedIn));
  const made = [own, ...siblingsOf(own)]
    .filter((tree) => isMadeDuring(turn, tree) && isFree(tree, [...livedIn, ...workedIn]))
    .slice(0, LIMITS.trees);
  const trees = [...kept.map((start) => ({ tree: start.tree, start })), ...made.map((tree) => ({ tree }))]
    .map((entry) => ({ ...entry, isOwn: isOwn(entry.tree) }))
    .sort((a, b) => Number(b.isOwn) - Number(a.isOwn));
  if (!trees[0]?.isOwn) throw new ReviewProblem('no-start');
  return trees.map((entry) => {
    const { id, done } = context.snapshots.take(entry.tree, entry.isOwn);
    held.add(id);
    // It may fail before it is awaited, or never be.
    done.catch(() => undefined);
    return { ...entry, snapshot: done };
  });
}

export async function compareEnds(
  { snapshots }: Context,
  turn: OpenTurn,
  ends: End[],
  { folder, held }: { folder: string; held: Set<string> },
): Promise<Compared> {
  const git = await snapshots.git();
  const startOf = async (start: Start | undefined, end: Snapshot): Promise<Snapshot> => {
    if (start && !start.snapshot) throw new ReviewProblem('no-start');
    if (start?.snapshot) return readSnapshot(snapshots.folderOf(start.snapshot));
    // Git writes this file once, as it makes a worktree. An older one has only moved, with all its earlier work.
    if (writtenAt(end.tree, 'commondir') < turn.startedAt - FILE_CLOCK_LAG_MS)
      throw new ReviewProblem('tree-gone');
    const id = randomUUID();
    held.add(id);
    return snapshotAtCreation(git, end, snapshots.folderOf(id));
  };
  const compared: Compared = { comparison: new Comparison(git, folder), pairs: [], failed: [] };
  for (const { tree, isOwn, snapshot, start: noted } of ends) {
    try {
      const end = await snapshot;
      const start = await startOf(noted, end);
      await compared.comparison.add(start, end);
      if (isOwn && compared.comparison.trees.length === 0 && isIgnored(turn.cwd ?? tree.root, end))
        throw new ReviewProblem('ignored-folder');
      compared.pairs.push({ start, end, isOwn });
    } catch (error) {
      if (isOwn || problemOf(error).kind === 'disk-full') throw error;
      compared.failed.push(tree.root);
    }
  }
  return compared;
}

/** As in a home folder that is a repository of a few files. Every turn there would seem to change nothing. */
function isIgnored(cwd: string, { tree, ignored }: Snapshot): boolean {
  const folder = realPathOf(cwd);
  // On macOS, Git gives names in their composed form.
  const names = [nameOf(tree.root, folder), nameOf(tree.root.normalize(), folder.normalize())];
  const above = new Set([...names, ...names.flatMap(foldersOf)]);
  return ignored.some((name) => above.has(name));
}
