import { DAY, SECOND } from '../../pets/base/clock';

const MIB = 1024 * 1024;

/** docs/review.md states these. */
export const LIMITS = {
  fileBytes: MIB,
  /** Of one snapshot's uncommitted files, and of one review. */
  copiedBytes: 32 * MIB,
  copiedFiles: 2000,
  uncommittedFiles: 50_000,
  /** Of what one run of `git` prints. A tracked file takes about 100. */
  outputBytes: 64 * MIB,
  gitMs: 60 * SECOND,
  /** Worktrees and nested repositories of one turn. */
  trees: 16,
  listedFiles: 1000,
  /** Of the snapshots that turns began with, together. */
  snapshotBytes: 512 * MIB,
  reviews: 500,
  reviewBytes: 256 * MIB,
  ageMs: 7 * DAY,
};
