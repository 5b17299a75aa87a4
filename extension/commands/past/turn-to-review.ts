import { t } from '../../../pets/base/l10n';
import { parseElement } from '../../views/sessions/elements';
import { pastTurnsOf } from '../../views/sessions/past-lines';
import { whoOf } from '../../views/wording';
import type { WindowModel } from '../../window/model';

/** The id of the turn that an element of the list stands for. For a session, that is the last that is over. */
export function turnToReview(model: WindowModel, element: string): string | { reason: string } {
  const { kind, id } = parseElement(element);
  if (kind === 'turn' || kind === 'said') return id;
  const row = model.row(id);
  const own = row?.turn?.endedAt === undefined ? undefined : row.turn.id;
  // The history also knows a turn that is over while the next one runs, or a compaction has followed.
  const turn = own ?? pastTurnsOf(model, id)[0]?.id ?? model.view.reviews?.lastTurns[id]?.turn;
  if (turn !== undefined) return turn;
  return {
    reason: row
      ? t('{0} has not finished a turn yet.', whoOf(row))
      : (model.problem ?? t('That session has ended.')),
  };
}

export function isBeingRecorded({ view, past }: WindowModel, turn: string): boolean {
  return !past.reviews.has(turn) && view.reviews?.recording?.includes(turn) === true;
}
