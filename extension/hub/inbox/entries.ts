import path from 'node:path';
import * as z from 'zod/mini';
import { ENTRY_VERSION, type Entry } from '../../../agents/inbox/leave';
import { eventSchema } from '../../../agents/sessions/event-schema';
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
  boot: z.optional(z.string()),
});

export function readEntry(folder: string, name: string): Entry | undefined {
  return entrySchema.safeParse(readJsonFile(path.join(folder, name), MAX_BYTES)).data;
}
