import { existsSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { turnRecordOf } from '../../../agents/sessions/turn-record';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import { type FolderWatch, watchFolder } from '../../../pets/base/folder-watch';
import type { Machine } from '../../../pets/base/machine';
import { PRIVATE_FOLDER, partFolder, storeFolder } from '../../review/folders';
import { deleteReviews } from '../../review/stored';
import { EMPTY_STATE, type HubState, type TurnNews } from '../core/state';
import type { ReviewsView, WindowReport } from '../protocol';
import { Reviewer } from './reviewer';
import { reviewsViewOf } from './view';

/** A new hub hears of its inbox's turns before any window has said whether review is on. */
const UNHEARD_MS = 30 * SECOND;
const MAX_UNHEARD = 500;

const isOn = ({ reviewFolders }: WindowReport): boolean => reviewFolders !== undefined;

/** Turn review in the hub. While no window has it on, nothing is run, read or written. */
export class TurnReviews {
  private state = EMPTY_STATE;
  private reviewer: Reviewer | undefined;
  /** The last news of each turn while there is no reviewer. */
  private readonly unheard = new Map<string, { news: TurnNews; at: number }>();
  private storeWatch: FolderWatch | undefined;
  /** Until the last reviewer has ended its work, and what it stored has been deleted. */
  private restarting: Promise<void> | undefined;
  private isDisposed = false;

  constructor(
    private readonly machine: Machine,
    private readonly onChange: () => void,
  ) {}

  /** After every step, before its effects. */
  follow(state: HubState): void {
    const before = this.state.windows;
    this.state = state;
    if (state.windows !== before) this.followWindows(before);
    this.reviewer?.follow(state.sessions.live);
  }

  hearTurn(news: TurnNews): void {
    if (this.reviewer) {
      this.reviewer.hearTurn(news);
      return;
    }
    const wasOver = this.unheard.get(news.turn.id)?.news.is === 'over' && news.is === 'changed';
    this.unheard.set(news.turn.id, { news: wasOver ? { ...news, is: 'over' } : news, at: Date.now() });
    const [oldest = ''] = this.unheard.keys();
    if (this.unheard.size > MAX_UNHEARD) this.unheard.delete(oldest);
  }

  hearEdit(files: string[]): void {
    this.reviewer?.hearEdit(files);
  }

  view(): ReviewsView {
    if (!this.reviewer) return { revision: '', lastTurns: {}, sameFileAs: {} };
    const { finished, recording } = this.reviewer;
    return { ...reviewsViewOf(finished, this.state.sessions.live), recording };
  }

  /** Nothing is written while `deletion` runs. If review is still on, a new reviewer then starts from the disk. */
  async restart(deletion?: () => Promise<void>): Promise<void> {
    const done = Promise.allSettled([this.restarting, this.stop()]).then(() => deletion?.());
    this.restarting = done;
    this.unheard.clear();
    try {
      await done;
    } finally {
      if (this.restarting === done) this.restarting = undefined;
      this.followWindows([]);
      this.onChange();
    }
  }

  dispose(): void {
    this.isDisposed = true;
    void this.stop();
  }

  private followWindows(before: WindowReport[]): void {
    const { windows } = this.state;
    if (this.isDisposed || this.restarting) return;
    const folders = [...new Set(windows.flatMap(({ reviewFolders = [] }) => reviewFolders))].sort();
    if (windows.some(isOn) && !this.reviewer) this.start(folders);
    else if (windows.some(isOn) || windows.length === 0) this.reviewer?.setFolders(folders);
    // A window that has only left has not turned it off.
    else if (before.some((earlier) => isOn(earlier) && windows.some(({ id }) => id === earlier.id)))
      this.deleteStore();
    else if (this.reviewer) void this.restart();
  }

  private start(folders: string[]): void {
    try {
      // It tells the CLI that review is on.
      mkdirSync(partFolder(this.machine, 'turns'), PRIVATE_FOLDER);
    } catch {
      // Each turn will give the reason.
    }
    // Not from within a step's effects, which would start another step.
    const reviewer = new Reviewer(this.machine, () => queueMicrotask(this.onChange));
    const { live } = this.state.sessions;
    this.reviewer = reviewer;
    reviewer.live = live;
    reviewer.setFolders(folders);
    for (const { news, at } of this.unheard.values())
      if (news.turn.outcome && !hasElapsed(at, UNHEARD_MS, Date.now())) reviewer.hearTurn(news);
    this.unheard.clear();
    for (const [key, session] of Object.entries(live)) {
      const turn = turnRecordOf(session);
      if (turn) reviewer.hearTurn({ type: 'turn', is: 'changed', key, turn, parent: session.parent });
    }
    reviewer.catchUp();
    // Others delete it too: an editor that turns review off, or a CLI that cannot reach the hub.
    const store = storeFolder(this.machine);
    this.storeWatch = watchFolder(path.dirname(store), () => existsSync(store) || this.deleteStore());
  }

  private async stop(): Promise<void> {
    const { reviewer } = this;
    this.reviewer = undefined;
    this.storeWatch?.dispose();
    await reviewer?.stop();
  }

  private deleteStore(): void {
    // If this fails, each window deletes it at its next start.
    this.restart(() => deleteReviews(this.machine)).catch(() => undefined);
  }
}
