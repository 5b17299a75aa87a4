import type { ReviewHead, ReviewList } from '../../review/format';
import type { OpenTurn } from '../../review/open-turn';
import { problemOf } from '../../review/problem';
import type { Context } from './context';
import { withDoubts } from './doubts';
import { compareEnds, takeEnds } from './ends';
import type { FinishedReviews } from './finished-reviews';

/** Stores a turn's review, or the reason why it has none. `held` keeps its snapshots from being swept. */
export async function finishTurn(
  context: Context & { finished: FinishedReviews; signal: AbortSignal },
  turn: OpenTurn,
  held: Set<string>,
): Promise<void> {
  const { finished, activity, signal } = context;
  try {
    const ends = takeEnds(context, turn, held);
    await finished.add(async (folder) => {
      const compared = await compareEnds(context, turn, ends, { folder, held });
      const list = withDoubts(turn, compared, activity);
      signal.throwIfAborted();
      return { head: headOf(turn, list, compared.comparison.bytes), list };
    });
  } catch (error) {
    // The next hub may do better.
    if (signal.aborted) return;
    const list = { trees: [], doubts: [] };
    const head = { ...headOf(turn, list, 0), problem: problemOf(error) };
    await finished.add(async () => ({ head, list })).catch(() => finished.remember(head));
  }
}

function headOf(open: OpenTurn, { trees, doubts }: ReviewList, bytes: number): ReviewHead {
  const { turn, key, agent, session, label, startedAt, endedAt = startedAt } = open;
  const files = trees.flatMap((tree) => tree.files);
  return {
    ...{ turn, key, agent, session, label, startedAt, endedAt, bytes },
    files: files.length,
    added: files.reduce((sum, { added }) => sum + added, 0),
    removed: files.reduce((sum, { removed }) => sum + removed, 0),
    isInDoubt: doubts.length > 0 || undefined,
  };
}
