import { sessionKey } from '../../agents/sessions/session';
import type { TurnRecord } from '../../agents/sessions/turn-record';
import { errorMessage } from '../../pets/base/errors';
import type { Machine } from '../../pets/base/machine';
import { stampOf } from '../../pets/base/replace-file';
import { historyFile, readHistory } from '../history/history-file';
import type { HubView } from '../hub/protocol';
import { listReviews } from '../review/read';
import type { ReviewSummary } from '../review/summary';
import type { Past } from './model';

/** The history and the reviews are too large to travel with each view, so a window reads them when they have changed. */
export class PastReader {
  private revision = 0;
  private historyStamp: string | undefined;
  private reviewsRevision: string | undefined;
  private history: Pick<Past, 'turns' | 'problem'> = { turns: new Map() };
  private reviews = new Map<string, ReviewSummary>();

  private readonly file: string;

  constructor(private readonly machine: Machine) {
    this.file = historyFile(machine);
  }

  read({ reviews }: HubView): Past {
    const stamp = stampOf(this.file);
    if (stamp !== this.historyStamp) this.history = this.readTurns();
    if (reviews?.revision !== this.reviewsRevision)
      this.reviews = new Map(listReviews(this.machine).map(({ summary }) => [summary.turn, summary]));
    if (stamp !== this.historyStamp || reviews?.revision !== this.reviewsRevision) this.revision += 1;
    [this.historyStamp, this.reviewsRevision] = [stamp, reviews?.revision];
    return { ...this.history, reviews: this.reviews, revision: this.revision };
  }

  private readTurns(): Pick<Past, 'turns' | 'problem'> {
    const turns = new Map<string, TurnRecord[]>();
    try {
      for (const turn of readHistory(this.machine, Date.now())) {
        const key = sessionKey(turn.agent, turn.session);
        const later = turns.get(key);
        if (later) later.push(turn);
        else turns.set(key, [turn]);
      }
      return { turns };
    } catch (error) {
      return { turns, problem: errorMessage(error) };
    }
  }
}
