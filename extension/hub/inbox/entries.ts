import path from 'node:path';
import * as z from 'zod/mini';
import { entriesAmong, sessionHash } from '../../../agents/inbox/folder';
import { ENTRY_VERSION, type Entry } from '../../../agents/inbox/leave';
import { eventSchema } from '../../../agents/sessions/event-schema';
import { namesIn } from '../../../pets/base/folder-names';
import { readJsonFile } from '../../../pets/base/json-file';
import { orAbsent } from '../../../pets/base/schemas';
import { processSchema } from '../saved-state';

const MAX_BYTES = 64 * 1024;

const entrySchema = z.object({
  version: z.literal(ENTRY_VERSION),
  at: z.number(),
  delivery: z.string(),
  event: eventSchema,
  process: orAbsent(processSchema),
  startedAt: z.optional(z.string()),
  boot: z.optional(z.string()),
});

export function readEntry(folder: string, name: string): Entry | undefined {
  return entrySchema.safeParse(readJsonFile(path.join(folder, name), MAX_BYTES)).data;
}

/** One session's, oldest first. */
export function entryNamesOf(folder: string, key: string): string[] {
  const hash = sessionHash(key);
  return entriesAmong(namesIn(folder)).flatMap(({ session, name }) => (session === hash ? name : []));
}
