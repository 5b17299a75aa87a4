import path from 'node:path';
import type { Machine } from '../../../pets/base/machine';
import { partFolder } from '../../review/folders';
import { type OpenTurn, openTurnFile, readOpenTurns } from '../../review/open-turn';
import { ACTIVITY_FILE } from './activity-log';
import { saveQuietly, sweep } from './files';

export interface Followed {
  turn: OpenTurn;
  /** The snapshots that it uses besides those that it began with. */
  held: Set<string>;
  /** While its agent has reported a stop and is still busy, as with a slow stop hook. */
  isBusyAfterStop?: boolean;
  /** When that was last so. */
  busyUntil?: number;
  /** The last of the work on it that has not ended yet. */
  work?: Promise<void>;
}

/** The turns whose starts are kept, in memory and on disk. The work on one turn is done in order. */
export class OpenTurns {
  private readonly byId = new Map<string, Followed>();

  constructor(
    private readonly machine: Machine,
    private readonly signal: AbortSignal,
    private readonly onIdle: () => void,
  ) {
    for (const turn of readOpenTurns(machine)) this.add(turn);
  }

  get all(): Followed[] {
    return [...this.byId.values()];
  }

  get heldBytes(): number {
    const starts = new Map(
      this.all.flatMap(({ turn }) => turn.starts.map(({ snapshot, bytes }) => [snapshot, bytes])),
    );
    return [...starts.values()].reduce((sum: number, bytes) => sum + (bytes ?? 0), 0);
  }

  find(turnId: string): Followed | undefined {
    return this.byId.get(turnId);
  }

  add(turn: OpenTurn): Followed {
    const followed = { turn, held: new Set<string>() };
    this.byId.set(turn.turn, followed);
    return followed;
  }

  /** Its file and its snapshots go at the next sweep. */
  drop(turnId: string): boolean {
    return this.byId.delete(turnId);
  }

  holds(snapshot: string): boolean {
    return this.all.some(
      ({ turn, held }) => held.has(snapshot) || turn.starts.some((start) => start.snapshot === snapshot),
    );
  }

  save(turn: OpenTurn): void {
    if (!this.signal.aborted && this.byId.has(turn.turn))
      saveQuietly(openTurnFile(this.machine, turn.turn), turn);
  }

  /** `work` must not fail. If the turn has none before it, it begins at once. */
  queue(followed: Followed, work: () => Promise<void>): Promise<void> {
    const done = (followed.work ? followed.work.then(work) : work()).then(() => {
      this.save(followed.turn);
      if (followed.work !== done) return;
      followed.work = undefined;
      followed.held.clear();
      this.onIdle();
    });
    followed.work = done;
    return done;
  }

  sweep(): Promise<void> {
    const kept = new Set(this.all.map(({ turn }) => path.basename(openTurnFile(this.machine, turn.turn))));
    return sweep(
      partFolder(this.machine, 'open'),
      (name) => this.signal.aborted || name === ACTIVITY_FILE || kept.has(name),
    );
  }
}
