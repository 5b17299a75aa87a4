import type { Machine } from '../../../pets/base/machine';
import type { HubState, TurnNews } from '../core/state';
import type { ReviewsView } from '../protocol';

export class TurnReviews {
  constructor(_machine: Machine, _onChange: () => void) {}
  /** After every step, before its effects. */
  follow(_state: HubState): void {}
  hearTurn(_news: TurnNews): void {}
  hearEdit(_files: string[]): void {}
  view(): ReviewsView {
    return { revision: '', lastTurns: {}, sameFileAs: {} };
  }
  dispose(): void {}
}
