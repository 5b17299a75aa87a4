import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod/mini';
import { parseJson } from '../../../pets/base/json';
import { PRIVATE_FILE } from '../folders';
import { NOT_COPIED } from '../format';
import { treeSchema } from '../git/trees';
import { ReviewProblem } from '../problem';

/**
 * A snapshot is a folder. `listing` has each tracked file with the id of its content in the repository, `copies` the
 * content of the files that differ from that or are untracked, and `snapshot.json` the rest. `git` writes nothing.
 */

export const MODES = { file: '100644', program: '100755', link: '120000', repository: '160000' } as const;

const diskFileSchema = z.object({
  name: z.string(),
  /** Absent when there is no such file. */
  mode: z.optional(z.string()),
  /** The id that Git would give its bytes, if they were read. */
  id: z.optional(z.string()),
  /** Differs after it has been written. */
  stamp: z.optional(z.string()),
  /** For one that is gone, the time of its folder. */
  changedAt: z.number(),
  /** Where it starts and ends in `copies`. */
  copy: z.optional(z.tuple([z.number(), z.number()])),
  notCopied: z.optional(z.enum(NOT_COPIED)),
});

const factsSchema = z.object({
  tree: treeSchema,
  settings: z.record(z.string(), z.string()),
  beganAt: z.number(),
  takenAt: z.number(),
  /** The last sign of work in the tree before it was taken. */
  changedAt: z.number(),
  /** Only names: of files, and of whole folders. */
  ignored: z.array(z.string()),
  /** The names of the submodules and other repositories in it. */
  nested: z.array(z.string()),
  bytes: z.number(),
});

const snapshotSchema = z.extend(factsSchema, { uncommitted: z.array(diskFileSchema) });

export type DiskFile = z.infer<typeof diskFileSchema>;
export type Snapshot = z.infer<typeof snapshotSchema> & { folder: string };

export const listingFile = (folder: string): string => path.join(folder, 'listing');
export const copiesFile = (folder: string): string => path.join(folder, 'copies');
const factsFile = (folder: string): string => path.join(folder, 'snapshot.json');

/** The last step of taking one. */
export async function writeSnapshot(folder: string, facts: Omit<Snapshot, 'folder'>): Promise<Snapshot> {
  await writeFile(factsFile(folder), JSON.stringify(facts), PRIVATE_FILE);
  return { ...facts, folder };
}

export async function readSnapshot(folder: string): Promise<Snapshot> {
  const { data } = snapshotSchema.safeParse(
    parseJson(await readFile(factsFile(folder), 'utf8').catch(() => '')),
  );
  if (!data) throw new ReviewProblem('no-start');
  return { ...data, folder };
}
