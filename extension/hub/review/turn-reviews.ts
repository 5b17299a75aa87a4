import { mkdirSync } from 'node:fs';
import { turnRecordOf } from '../../../agents/sessions/turn-record';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import { PRIVATE_FOLDER, partFolder } from '../../review/folders';
import { deleteReviews } from '../../review/read';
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
  /** The last reviewer is still ending its work, or what it stored is being deleted. */
  private isStopping = false;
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

  dispose(): void {
    this.isDisposed = true;
    void this.reviewer?.stop();
    this.reviewer = undefined;
  }

  private followWindows(before: WindowReport[]): void {
    const { windows } = this.state;
    if (this.isDisposed || this.isStopping) return;
    const folders = [...new Set(windows.flatMap(({ reviewFolders = [] }) => reviewFolders))].sort();
    if (windows.some(isOn) && !this.reviewer) this.start(folders);
    else if (windows.some(isOn) || windows.length === 0) this.reviewer?.setFolders(folders);
    // A window that has only left has not turned it off.
    else
      void this.stop(before.some((earlier) => isOn(earlier) && windows.some(({ id }) => id === earlier.id)));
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
  }

  private async stop(isTurnedOff: boolean): Promise<void> {
    const { reviewer } = this;
    if (!reviewer) return;
    [this.reviewer, this.isStopping] = [undefined, true];
    await reviewer.stop();
    // If this fails, each window deletes it at its next start.
    if (isTurnedOff) await deleteReviews(this.machine).catch(() => undefined);
    this.isStopping = false;
    this.followWindows([]);
    this.onChange();
  }
}
