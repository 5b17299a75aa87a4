import * as z from 'zod/mini';
import { listOf } from '../../pets/base/schemas';

/** A finished review on disk: `turn.json`, `files.json`, and a copy of each side of each file. */

export const HEAD_FILE = 'turn.json';
export const LIST_FILE = 'files.json';

const PROBLEMS = [
  'no-git',
  'no-repository',
  'ignored-folder',
  'untrusted',
  'no-start',
  'no-end',
  'tree-gone',
  'disk-full',
  'store-full',
  'object-gone',
  'too-many',
  'timeout',
  'failed',
] as const;

const DOUBTS = [
  'other-session',
  'user-edited',
  'late-start',
  'late-end',
  'too-many',
  'part-of-tree',
  'tree-left-out',
] as const;

/** `filtered` is kept by a filter such as LFS, `ignored` was ignored at one end of the turn, and `limit` did not fit. */
export const NOT_COPIED = [
  'large',
  'binary',
  'filtered',
  'ignored',
  'repository',
  'unreadable',
  'limit',
] as const;

export const problemSchema = z.object({ kind: z.enum(PROBLEMS), detail: z.optional(z.string()) });
const doubtSchema = z.object({ kind: z.enum(DOUBTS), names: z.optional(z.array(z.string())) });

export const headSchema = z.object({
  turn: z.string(),
  key: z.string(),
  agent: z.string(),
  session: z.string(),
  label: z.string(),
  startedAt: z.number(),
  endedAt: z.number(),
  files: z.number(),
  added: z.number(),
  removed: z.number(),
  isInDoubt: z.optional(z.boolean()),
  problem: z.optional(problemSchema),
  /** What its copies take on disk. */
  bytes: z.number(),
});

const fileSchema = z.object({
  path: z.string(),
  status: z.enum(['added', 'modified', 'deleted', 'renamed']),
  oldPath: z.optional(z.string()),
  added: z.number(),
  removed: z.number(),
  notCopied: z.optional(z.enum(NOT_COPIED)),
  /** The numbers of its copies. */
  before: z.optional(z.int()),
  after: z.optional(z.int()),
  /** Someone else may have made this change. */
  isShared: z.optional(z.boolean()),
});

const treeSchema = z.object({
  root: z.string(),
  /** The Git folder that all worktrees of its repository share. */
  repository: z.string(),
  files: z.array(fileSchema),
});

export const listSchema = z.object({ trees: z.array(treeSchema), doubts: listOf(doubtSchema) });

export type Problem = z.infer<typeof problemSchema>;
export type Doubt = z.infer<typeof doubtSchema>;
export type NotCopied = (typeof NOT_COPIED)[number];
export type ReviewHead = z.infer<typeof headSchema>;
export type ChangedFile = z.infer<typeof fileSchema>;
export type ChangedTree = z.infer<typeof treeSchema>;
export type ReviewList = z.infer<typeof listSchema>;
