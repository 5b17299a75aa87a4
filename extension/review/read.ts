import { access, readFile } from 'node:fs/promises';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { copyFile, SIDES, type Side, turnFolder } from './folders';
import type { ChangedFile, ReviewHead } from './format';
import { readHead, readHeads, readList, summaryOf } from './stored';
import type { ReviewSummary } from './summary';
import { doubtText } from './wording';

/** What a window and the CLI read of finished reviews. Each holds its own copies, so none of this runs `git`. */

export interface StoredReview
  extends Pick<ReviewHead, 'key' | 'agent' | 'session' | 'label' | 'startedAt' | 'endedAt'> {
  summary: ReviewSummary;
}

export interface ReviewedFile extends ChangedFile {
  /** The top of its worktree, where `path` starts. */
  root: string;
  /** The number of that worktree in this review. The session's own comes first. */
  tree: number;
}

export interface Review extends StoredReview {
  files: ReviewedFile[];
  /** Sentences for the user. */
  doubts: string[];
}

function storedReviewOf(head: ReviewHead): StoredReview {
  const { key, agent, session, label, startedAt, endedAt } = head;
  return { summary: summaryOf(head), key, agent, session, label, startedAt, endedAt };
}

/** Newest first. */
export function listReviews(machine: Machine): StoredReview[] {
  return readHeads(machine).map(storedReviewOf);
}

export function readReview(machine: Machine, turnId: string): Review | undefined {
  const [head, list] = [readHead(turnFolder(machine, turnId)), readList(machine, turnId)];
  if (!head || !list) return undefined;
  return {
    ...storedReviewOf(head),
    files: list.trees.flatMap(({ root, files }, tree) => files.map((file) => ({ ...file, root, tree }))),
    doubts: list.doubts.map(doubtText),
  };
}

function gone(): never {
  throw new PetError(
    'review_gone',
    t('The copies of this turn are no longer stored, so it cannot be shown.'),
  );
}

function copyOf(machine: Machine, turnId: string, file: ReviewedFile, side: Side): string | undefined {
  const copy = file[side];
  return copy === undefined ? undefined : copyFile(turnFolder(machine, turnId), file.tree, side, copy);
}

/** Empty for the side on which the file does not exist, and for a file that was not copied. */
export async function readSide(
  machine: Machine,
  turnId: string,
  file: ReviewedFile,
  side: Side,
): Promise<Uint8Array> {
  const copy = copyOf(machine, turnId, file, side);
  return copy ? readFile(copy).catch(gone) : new Uint8Array();
}

/** Throws the reason why it cannot be shown, if there is one. */
export async function checkReview(machine: Machine, { summary, files }: Review): Promise<void> {
  if (summary.problem) throw new PetError('no_review', summary.problem);
  const copies = files.flatMap((file) =>
    SIDES.flatMap((side) => copyOf(machine, summary.turn, file, side) ?? []),
  );
  await Promise.all(copies.map((copy) => access(copy))).catch(gone);
}
