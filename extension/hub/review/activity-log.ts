import path from 'node:path';
import * as z from 'zod/mini';
import { RUN_AGENT } from '../../../agents/sessions/event';
import type { Session } from '../../../agents/sessions/types';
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
  /** The key of the `openpets run` that wraps it, or of the agent whose tool started this `openpets run`. */
  outer: z.optional(z.string()),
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
    this.put({ turn: id, key, parent, outer: this.find(id)?.outer, label, cwd, startedAt, endedAt });
  }

  /** A session's process is traced some time after its turn has begun. */
  follow(live: Record<string, Session>): void {
    for (const work of this.known.turns) {
      const outer = work.endedAt === undefined && !work.outer && outerOf(live, work.key);
      if (outer) this.put({ ...work, outer });
    }
  }

  /** Only what lies in one of `roots` is noted. */
  hearEdit(edited: string[], roots: string[], at: number): void {
    const files = edited
      .slice(0, MAX_EDITS_AT_ONCE)
      // A file that has just been deleted has no real path, but its folder has.
      .map((file) => path.join(realPathOf(path.dirname(file)), path.basename(file)))
      .filter((file) => roots.some((root) => isInside(root, file)));
    if (files.length === 0) return;
    const others = this.known.edits.filter(({ file }) => !files.includes(file));
    this.keep({ edits: [...others, ...files.map((file) => ({ file, at }))].slice(-MAX_ENTRIES) });
  }

  /** The turns of other sessions that overlap one. What its own tools run is part of it. */
  turnsBeside({ turn, key, startedAt, endedAt = Date.now() }: OpenTurn): Work[] {
    const outer = this.find(turn)?.outer;
    return this.known.turns.filter(
      (work) =>
        ![work.key, work.parent, work.outer].includes(key) &&
        work.key !== outer &&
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

  private find(turnId: string): Work | undefined {
    return this.known.turns.find(({ turn }) => turn === turnId);
  }

  private put(work: Work): void {
    if (JSON.stringify(this.find(work.turn)) === JSON.stringify(work)) return;
    const others = this.known.turns.filter(({ turn }) => turn !== work.turn);
    this.keep({ turns: [...others, work].slice(-MAX_ENTRIES) });
  }

  private keep(change: Partial<ActivityLog['known']>): void {
    this.known = { ...this.known, ...change };
    // An empty one would bring back a store that has just been deleted.
    saveQuietly(this.file, this.known.turns.length + this.known.edits.length > 0 ? this.known : undefined);
  }
}

function outerOf(live: Record<string, Session>, key: string): string | undefined {
  const inner = live[key];
  const isAround = ({ agent, process, hasEnded }: Session): boolean =>
    [agent, inner?.agent].includes(RUN_AGENT) &&
    !hasEnded &&
    process?.shared === false &&
    inner?.process?.shared === false &&
    inner.process.lineage.includes(process.pid);
  return Object.entries(live).find(([other, session]) => other !== key && isAround(session))?.[0];
}
