import path from 'node:path';
import * as z from 'zod/mini';
import { readJsonFile } from '../../../pets/base/json-file';
import type { Machine } from '../../../pets/base/machine';
import { isInside } from '../../../pets/base/paths';
import { realPathOf } from '../../../pets/base/real-path';
import { partFolder } from '../../review/folders';
import type { OpenTurn } from '../../review/open-turn';
import { MAX_JSON_BYTES } from '../../review/stored';
import type { TurnNews } from '../core/state';
import { saveQuietly } from './files';

const MAX_ENTRIES = 1000;
const MAX_EDITS_AT_ONCE = 200;
export const ACTIVITY_FILE = 'activity.json';

const workSchema = z.object({
  turn: z.string(),
  key: z.string(),
  parent: z.optional(z.string()),
  label: z.string(),
  cwd: z.optional(z.string()),
  startedAt: z.number(),
  endedAt: z.optional(z.number()),
});
const activitySchema = z.object({
  turns: z.array(workSchema),
  edits: z.array(z.object({ file: z.string(), at: z.number() })),
});

export type Work = z.infer<typeof workSchema>;

/** Who else may have changed files lately: other sessions, and the user. It is on disk for the next hub. */
export class ActivityLog {
  private readonly file: string;
  private known: z.infer<typeof activitySchema>;

  constructor(machine: Machine) {
    this.file = path.join(partFolder(machine, 'open'), ACTIVITY_FILE);
    this.known = activitySchema.safeParse(readJsonFile(this.file, MAX_JSON_BYTES)).data ?? {
      turns: [],
      edits: [],
    };
  }

  hearTurn({ key, parent, turn: { id, label, cwd, startedAt, endedAt } }: TurnNews): void {
    const work: Work = { turn: id, key, parent, label, cwd, startedAt, endedAt };
    const { turns } = this.known;
    if (JSON.stringify(turns.find(({ turn }) => turn === id)) === JSON.stringify(work)) return;
    this.keep({ turns: [...turns.filter(({ turn }) => turn !== id), work].slice(-MAX_ENTRIES) });
  }

  /** Only what lies in one of `roots` is noted. */
  hearEdit(edited: string[], roots: string[], at: number): void {
    const files = edited
      .slice(0, MAX_EDITS_AT_ONCE)
      .map((file) => path.join(realPathOf(path.dirname(file)), path.basename(file)))
      .filter((file) => roots.some((root) => isInside(root, file)));
    if (files.length === 0) return;
    const others = this.known.edits.filter(({ file }) => !files.includes(file));
    this.keep({ edits: [...others, ...files.map((file) => ({ file, at }))].slice(-MAX_ENTRIES) });
  }

  /** The turns of other sessions that overlap one. What its own tools run is part of it. */
  turnsBeside({ key, startedAt, endedAt = Date.now() }: OpenTurn): Work[] {
    return this.known.turns.filter(
      (work) =>
        work.key !== key &&
        work.parent !== key &&
        work.startedAt < endedAt &&
        (work.endedAt ?? endedAt) > startedAt,
    );
  }

  editedSince(time: number): string[] {
    return this.known.edits.flatMap(({ file, at }) => (at >= time ? file : []));
  }

  /** `isRunning` tells of a turn whose end may have been missed. */
  forgetBefore(time: number, isRunning: (work: Work) => boolean): void {
    const turns = this.known.turns.filter((work) =>
      work.endedAt === undefined ? isRunning(work) : work.endedAt >= time,
    );
    const edits = this.known.edits.filter(({ at }) => at >= time);
    if (turns.length + edits.length < this.known.turns.length + this.known.edits.length)
      this.keep({ turns, edits });
  }

  private keep(change: Partial<ActivityLog['known']>): void {
    this.known = { ...this.known, ...change };
    saveQuietly(this.file, this.known);
  }
}
