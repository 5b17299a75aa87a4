import path from 'node:path';
import { SECOND } from '../../../pets/base/clock';
import { comparable, isInside, isSamePath } from '../../../pets/base/paths';
import { shownName } from '../../review/git/names';
import { siblingsOf, type Tree, treeAt, trustedTree } from '../../review/git/trees';
import { LIMITS } from '../../review/limits';
import type { OpenTurn, Start } from '../../review/open-turn';
import { problemOf, ReviewProblem } from '../../review/problem';
import type { TurnNews } from '../core/state';
import { type Context, treesLivedIn, treesWorkedIn } from './context';

export function openTurnOf({ key, turn }: TurnNews, now: number): OpenTurn {
  const { id, agent, session, label, startedAt } = turn;
  // Nobody watched the tools of a turn that is only now heard of.
  const workedAt = now > startedAt + SECOND ? startedAt : undefined;
  return { turn: id, key, agent, session, label, startedAt, workedAt, known: [], starts: [] };
}

/** Whether a worktree was made during a turn. */
export function isMadeDuring({ starts, known }: OpenTurn, { root, repository }: Tree): boolean {
  return (
    starts.some(({ tree }) => isSamePath(tree.repository, repository)) &&
    !known.some((other) => isSamePath(other, root))
  );
}

/**
 * Takes the snapshots that a turn still lacks, and notes them in it: of its session's tree, of the worktrees in which no
 * other session lives, and of the repositories inside those. It is called again when the session turns out to work
 * elsewhere.
 */
export async function takeStarts(context: Context, turn: OpenTurn, heldBytes: number): Promise<void> {
  const covers = ({ root }: Tree): boolean => turn.starts.some(({ tree }) => isSamePath(tree.root, root));
  let taken: Set<string> | undefined;
  const isFree = ({ root }: Tree): boolean => {
    taken ??= new Set([...treesLivedIn(context, turn), ...treesWorkedIn(context, turn)]);
    return !taken.has(comparable(root));
  };
  const cover = async (tree: Tree, isOwn: boolean): Promise<void> => {
    if (covers(tree) || (!isOwn && (turn.starts.length >= LIMITS.trees || !isFree(tree)))) return;
    const { id, done } = context.snapshots.take(tree, isOwn);
    const start: Start = { tree, snapshot: id };
    turn.starts.push(start);
    try {
      const { nested, bytes } = await done;
      start.bytes = bytes;
      const inner = nested
        .slice(0, LIMITS.trees)
        .flatMap((name) => treeAt(path.join(tree.root, shownName(name))) ?? [])
        // A link in a submodule's place may lead out of what is trusted.
        .filter(({ root }) => isInside(tree.root, root));
      await Promise.all(inner.map((other) => cover(other, false)));
    } catch (error) {
      start.snapshot = undefined;
      if (isOwn) turn.problem = problemOf(error);
    }
  };

  try {
    const own = trustedTree(turn.cwd, context.folders);
    if (isSamePath(own.root, turn.root)) return;
    if (heldBytes > LIMITS.snapshotBytes) throw new ReviewProblem('store-full');
    Object.assign(turn, { root: own.root, problem: undefined });
    if (isMadeDuring(turn, own) && !covers(own)) return;
    const siblings = siblingsOf(own).filter((tree) => !isMadeDuring(turn, tree));
    turn.known = [...new Set([...turn.known, own.root, ...siblings.map(({ root }) => root)])];
    await Promise.all([cover(own, true), ...siblings.map((tree) => cover(tree, false))]);
  } catch (error) {
    // If it has only gone elsewhere, the tree that it came from is still worth showing.
    if (!turn.root) turn.problem = problemOf(error);
  }
}
