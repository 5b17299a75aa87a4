import path from 'node:path';
import { RUN_AGENT } from '../../../agents/sessions/event';
import { SECOND } from '../../../pets/base/clock';
import { comparable, isInside, isSamePath } from '../../../pets/base/paths';
import { realPathOf } from '../../../pets/base/real-path';
import type { ChangedFile, ChangedTree, Doubt, ReviewList } from '../../review/format';
import { type Tree, treeAt, treeHolding } from '../../review/git/trees';
import type { OpenTurn } from '../../review/open-turn';
import { ReviewProblem } from '../../review/problem';
import { FILE_CLOCK_LAG_MS } from '../../review/snapshot/disk';
import type { ActivityLog } from './activity-log';
import type { Compared } from './ends';

/** A file that is deleted or put back leaves no time behind. With tools at work, a snapshot this late may miss that. */
const START_GRACE_MS = SECOND;
/** Later than this, the user has had time to change anything, and no window may have been there to tell. */
const END_GRACE_MS = 10 * SECOND;

/** What may be wrong with a diff, since a snapshot cannot tell who changed a file. It throws if too much may be. */
export function withDoubts(turn: OpenTurn, compared: Compared, activity: ActivityLog): ReviewList {
  const { comparison, failed } = compared;
  const own = compared.pairs[0]?.end.tree;
  const beside = activity
    .turnsBeside(turn)
    .map(({ label, cwd }) => ({ label, home: cwd ? treeHolding(cwd) : undefined }));
  const edits = new Set(activity.editedSince(turn.startedAt).map((file) => comparable(file)));
  const [sessions, edited] = [new Set<string>(), new Set<string>()];
  const trees = comparison.trees.map((tree) => {
    const others = beside.filter(({ home }) => home && reaches(home, tree, own));
    for (const { label } of others) sessions.add(label);
    const isEdited = ({ path: name, oldPath = name }: ChangedFile): boolean =>
      [name, oldPath].some((side) => isAmong(edits, path.join(tree.root, side)));
    const files = tree.files.map((file) => {
      if (isEdited(file)) edited.add(file.path);
      return others.length > 0 || isEdited(file) ? { ...file, isShared: true } : file;
    });
    return { ...tree, files };
  });
  const named = (kind: Doubt['kind'], names: string[]): Doubt[] =>
    names.length > 0 ? [{ kind, names }] : [];
  const doubts: Doubt[] = [
    ...named('other-session', [...sessions]),
    ...named('user-edited', [...edited]),
    ...(isStartLate(turn, compared) ? [{ kind: 'late-start' } as const] : []),
    ...(isEndLate(turn, compared) ? [{ kind: 'late-end' } as const] : []),
    ...named('too-many', comparison.leftOut > 0 ? [String(comparison.leftOut)] : []),
    ...named('part-of-tree', own && !isInOpenPart(turn, own) ? own.parts : []),
    ...named('tree-left-out', [...failed, ...uncoveredFolders(turn)]),
  ];
  return { trees, doubts };
}

/** A tree in which nobody lives is in the turns of every session of its repository. */
function reaches(home: Tree, tree: ChangedTree, own: Tree | undefined): boolean {
  if (isSamePath(home.root, tree.root)) return true;
  if (isSamePath(home.repository, tree.repository)) return !isSamePath(tree.root, own?.root);
  return isInside(home.root, tree.root) && !isSamePath(tree.root, own?.root);
}

/** The user may have deleted or renamed a whole folder. */
function isAmong(edits: Set<string>, file: string): boolean {
  if (edits.size === 0 || file === path.dirname(file)) return false;
  return edits.has(comparable(file)) || isAmong(edits, path.dirname(file));
}

/** Its worktree if that is gone, or where the session went during the turn if that could not be followed. */
function uncoveredFolders({ cwd, root }: OpenTurn): string[] {
  if (root && !treeAt(root)) return [root];
  return cwd && root && !isInside(root, realPathOf(cwd)) ? [cwd] : [];
}

function isInOpenPart({ cwd }: OpenTurn, { root, parts }: Tree): boolean {
  return parts.some((part) => isInside(path.join(root, part), realPathOf(cwd ?? root)));
}

function isStartLate({ agent, startedAt, workedAt, endedAt = 0 }: OpenTurn, { pairs }: Compared): boolean {
  if ((pairs[0]?.start.beganAt ?? 0) > endedAt + START_GRACE_MS) throw new ReviewProblem('no-start');
  // `openpets run` starts its command before the hub has heard of it.
  const earliest = startedAt - (agent === RUN_AGENT ? START_GRACE_MS : FILE_CLOCK_LAG_MS);
  return pairs.some(({ start: { changedAt, beganAt }, isOwn }) => {
    const wasAtWork = isOwn && workedAt !== undefined && workedAt < beganAt;
    return changedAt > earliest || (wasAtWork && beganAt > startedAt + START_GRACE_MS);
  });
}

function isEndLate({ endedAt = 0 }: OpenTurn, { pairs, comparison }: Compared): boolean {
  const isLongAfter = (pairs[0]?.end.beganAt ?? 0) > endedAt + END_GRACE_MS;
  const hasChangedSince = comparison.changedAt > endedAt;
  if (isLongAfter && hasChangedSince) throw new ReviewProblem('no-end');
  return isLongAfter || hasChangedSince;
}
