import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { turnIdOf } from '../../../agents/sessions/turn-record';
import type { Session } from '../../../agents/sessions/types';
import { SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import { isTrusted } from '../../review/git/trees';
import { LIMITS } from '../../review/limits';
import type { OpenTurn } from '../../review/open-turn';
import type { TurnNews } from '../core/state';
import { ActivityLog } from './activity-log';
import type { Context } from './context';
import { finishTurn } from './finish';
import { FinishedReviews } from './finished-reviews';
import { type Followed, OpenTurns } from './open-turns';
import { Snapshots } from './snapshots';
import { openTurnOf, takeStarts } from './starts';
import { noteWork } from './work-times';

/** After a takeover or a reload, the window that has a turn's folder reports within this time. */
const REPORT_MS = 2 * SECOND;

/** Follows turns for as long as review is on. */
export class Reviewer implements Context {
  folders: string[] = [];
  live: Record<string, Session> = {};
  readonly activity: ActivityLog;
  readonly snapshots: Snapshots;
  readonly finished: FinishedReviews;
  private readonly stopping = new AbortController();
  readonly signal = this.stopping.signal;
  private readonly open: OpenTurns;
  private readonly busy = new Set<Promise<void>>();
  private foldersAt = 0;

  constructor(machine: Machine, onChange: () => void) {
    // Each run of `git` listens.
    setMaxListeners(0, this.signal);
    this.activity = new ActivityLog(machine);
    this.snapshots = new Snapshots(machine, this.signal);
    this.finished = new FinishedReviews(machine, () => this.signal.aborted || onChange());
    this.open = new OpenTurns(machine, this.signal, () => this.tidy());
  }

  /** Once it has heard what happened before: finishes the turns that the last hub left behind. */
  catchUp(): void {
    for (const followed of this.open.all) {
      const { turn } = followed;
      const needsNothing =
        turn.endedAt === undefined ? this.isRunning(turn) : turn.isReviewed || followed.work;
      if (needsNothing) continue;
      if (turn.endedAt === undefined) turn.problem ??= { kind: 'no-end' };
      this.finish(followed, turn.endedAt ?? turn.startedAt);
    }
    this.tidy();
  }

  setFolders(folders: string[]): void {
    if (folders.join('\0') === this.folders.join('\0') && this.foldersAt > 0) return;
    [this.folders, this.foldersAt] = [folders, Date.now()];
    for (const followed of this.open.all)
      if (followed.turn.problem?.kind === 'untrusted' && followed.turn.endedAt === undefined)
        this.begin(followed);
  }

  follow(live: Record<string, Session>): void {
    if (live === this.live) return;
    this.live = live;
    const { all } = this.open;
    this.activity.follow(live);
    for (const followed of all) noteWork(followed, live[followed.turn.key], Date.now());
    const hasLeft = ({ key }: OpenTurn): boolean => !live[key] || live[key].hasEnded === true;
    if (all.some(({ turn, work }) => turn.isReviewed && !work && hasLeft(turn))) this.tidy();
  }

  hearTurn(news: TurnNews): void {
    const { id, label, cwd, startedAt } = news.turn;
    const known = this.open.find(id);
    // The hub dates a turn's end back to the agent's stop.
    const endedAt = news.turn.endedAt && Math.max(news.turn.endedAt, known?.busyUntil ?? 0);
    this.activity.hearTurn({ ...news, turn: { ...news.turn, endedAt } });
    this.activity.follow(this.live);
    if (news.parent) {
      if (this.open.drop(id)) this.tidy();
      return;
    }
    const wasOver = known
      ? known.turn.endedAt !== undefined
      : news.is === 'changed' || this.finished.headOf(id);
    if (wasOver && endedAt !== undefined) return;
    const followed = known ?? this.open.add(openTurnOf(news, Date.now()));
    const isCovered = known && !wasOver && known.turn.cwd === cwd;
    Object.assign(followed.turn, { label, cwd, startedAt, endedAt, isReviewed: undefined });
    if (endedAt !== undefined) this.finish(followed, endedAt);
    else if (!isCovered) this.begin(followed);
  }

  hearEdit(files: string[]): void {
    // Also of turns that seem over, since they may go on.
    const roots = this.open.all.flatMap(({ turn }) => turn.known);
    this.activity.hearEdit(files, roots, Date.now());
  }

  /** The ids of the turns that are over, but have no review yet. */
  get recording(): string[] {
    return this.open.all.flatMap(({ turn }) =>
      turn.endedAt !== undefined && !turn.isReviewed ? turn.turn : [],
    );
  }

  /** Nothing is written once this has resolved. */
  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all([...this.busy]);
    await this.snapshots.settled();
  }

  private begin(followed: Followed): void {
    this.track(this.open.queue(followed, () => takeStarts(this, followed.turn, this.open.heldBytes)));
  }

  private finish(followed: Followed, endedAt: number): void {
    const { turn, held } = followed;
    turn.endedAt = endedAt;
    this.finished.forget(turn.turn);
    // At once, since it tells `openpets changes` to wait.
    this.open.save(turn);
    const work = async (): Promise<void> => {
      const patience = this.foldersAt + REPORT_MS - Date.now();
      if (patience > 0 && !turn.problem && !isTrusted(turn.root ?? turn.cwd, this.folders))
        await sleep(Math.min(patience, REPORT_MS), undefined, { signal: this.signal }).catch(() => undefined);
      if (this.signal.aborted || turn.endedAt !== endedAt) return;
      await finishTurn(this, { ...turn }, held);
      if (turn.endedAt === endedAt) turn.isReviewed = true;
    };
    this.track(this.open.queue(followed, work));
  }

  private isRunning({ key, turn }: Pick<OpenTurn, 'key' | 'turn'>): boolean {
    const session = this.live[key];
    return session?.phase === 'active' && turnIdOf(session) === turn;
  }

  private tidy(): void {
    if (this.signal.aborted) return;
    const now = Date.now();
    for (const { turn, work } of this.open.all) {
      const session = this.live[turn.key];
      const mayGoOn = session && !session.hasEnded && turnIdOf(session) === turn.turn;
      if (!work && turn.isReviewed && (!mayGoOn || turn.startedAt < now - LIMITS.ageMs))
        this.open.drop(turn.turn);
    }
    const oldest = Math.min(now, ...this.open.all.map(({ turn }) => turn.startedAt));
    this.activity.forgetBefore(oldest, (work) => this.isRunning(work));
    this.track(this.open.sweep());
    this.track(this.snapshots.sweep((id) => this.open.holds(id)));
    this.track(this.finished.prune(now, this.signal));
  }

  private track(work: Promise<void>): void {
    const done = work.catch(() => undefined).finally(() => this.busy.delete(done));
    this.busy.add(done);
  }
}
