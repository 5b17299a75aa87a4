import path from 'node:path';
import * as z from 'zod/mini';
import { modifiedAt } from '../../../agents/inbox/folder';
import { isJournal, JOURNAL_VERSION } from '../../../agents/inbox/journal';
import { eventSchema } from '../../../agents/sessions/event-schema';
import { hasElapsed, MINUTE } from '../../../pets/base/clock';
import { readJsonFile } from '../../../pets/base/json-file';
import { listOf, orAbsent } from '../../../pets/base/schemas';
import type { NoteInput } from '../core/io';

const MAX_BYTES = 256 * 1024;
/** The mod writes the whole file again with its next note. */
const KEPT_MS = MINUTE;

const journalSchema = z.object({
  version: z.literal(JOURNAL_VERSION),
  agent: z.string(),
  session: z.string(),
  notes: listOf(
    z.object({
      at: z.number(),
      event: z.optional(z.record(z.string(), z.unknown())),
      contextPercent: orAbsent(z.number()),
    }),
  ),
});

/** Reads each note of the inbox's journals once. */
export class Journals {
  /** By name: the time of the last note that was taken. */
  private readonly readUpTo = new Map<string, number>();
  /** The names of those that have not changed since. */
  private readonly upToDate = new Set<string>();

  constructor(private readonly folder: string) {}

  /** Without a name, any may have. */
  mayHaveChanged(name?: string): void {
    if (name) this.upToDate.delete(name);
    else this.upToDate.clear();
  }

  /** The new notes from before `heldFrom`. `names` are all in the folder. */
  take(names: string[], heldFrom: number): NoteInput[] {
    const present = new Set(names.filter(isJournal));
    for (const name of this.readUpTo.keys()) if (!present.has(name)) this.forget(name);
    return [...present].flatMap((name) => (this.upToDate.has(name) ? [] : this.read(name, heldFrom)));
  }

  /** Those that were read to their end, and have rested since. */
  spent(now: number): string[] {
    return [...this.upToDate].filter(
      (name) =>
        hasElapsed(this.readUpTo.get(name) ?? 0, KEPT_MS, now) &&
        now - (modifiedAt(this.folder, name) ?? 0) > KEPT_MS,
    );
  }

  private forget(name: string): void {
    this.readUpTo.delete(name);
    this.upToDate.delete(name);
  }

  /** One that is only half written gives nothing, and is read again when the rest comes. */
  private read(name: string, heldFrom: number): NoteInput[] {
    const { data } = journalSchema.safeParse(readJsonFile(path.join(this.folder, name), MAX_BYTES));
    const known = this.readUpTo.get(name) ?? 0;
    const fresh = data?.notes.filter(({ at }) => at > known) ?? [];
    const due = fresh.filter(({ at }) => at < heldFrom);
    this.readUpTo.set(name, due.at(-1)?.at ?? known);
    if (due.length === fresh.length) this.upToDate.add(name);
    if (!data) return [];
    const { agent, session } = data;
    return due.map(({ at, event, contextPercent }) => ({
      type: 'note',
      agent,
      session,
      at,
      contextPercent,
      event: event && eventSchema.safeParse({ ...event, agent, session }).data,
    }));
  }
}
