import path from 'node:path';
import * as z from 'zod/mini';
import { namesIn } from '../../pets/base/folder-names';
import { readJsonFile } from '../../pets/base/json-file';
import type { Machine } from '../../pets/base/machine';
import { fileNameOf, partFolder } from './folders';
import { headSchema, problemSchema } from './format';
import { treeSchema } from './git/trees';
import { MAX_JSON_BYTES } from './stored';

/** What any hub needs to finish a turn. It stays until its session's next, since a turn that seemed over may go on. */
const openTurnSchema = z.extend(
  z.pick(headSchema, { turn: true, key: true, agent: true, session: true, label: true, startedAt: true }),
  {
    cwd: z.optional(z.string()),
    endedAt: z.optional(z.number()),
    isReviewed: z.optional(z.boolean()),
    /** From when on its tools may have changed files. */
    workedAt: z.optional(z.number()),
    /** The top of the tree in which it works, once that is known to be trusted. */
    root: z.optional(z.string()),
    /** Of that tree. */
    problem: z.optional(problemSchema),
    /** The tops of the worktrees that there were at its start. */
    known: z.array(z.string()),
    /** Each tree that it covers. One whose snapshot failed has none. */
    starts: z.array(
      z.object({
        tree: treeSchema,
        snapshot: z.optional(z.string().check(z.regex(/^[\w-]+$/))),
        bytes: z.optional(z.number()),
      }),
    ),
  },
);

export type OpenTurn = z.infer<typeof openTurnSchema>;
export type Start = OpenTurn['starts'][number];

export function openTurnFile(machine: Machine, turnId: string): string {
  return path.join(partFolder(machine, 'open'), `${fileNameOf(turnId)}.json`);
}

export function readOpenTurns(machine: Machine): OpenTurn[] {
  const folder = partFolder(machine, 'open');
  return namesIn(folder)
    .filter((name) => name.endsWith('.json'))
    .flatMap(
      (name) => openTurnSchema.safeParse(readJsonFile(path.join(folder, name), MAX_JSON_BYTES)).data ?? [],
    );
}
