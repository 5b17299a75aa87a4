import { commands, ProgressLocation, window } from 'vscode';
import { dayAndTime, SECOND } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import { checkReview, listReviews, type Review, readReview } from '../../review/read';
import { asLabel, asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { diffEntriesOf } from '../../views/review/files';
import { changesText, hasChanges } from '../../views/sessions/changes-text';
import { nameFirst, whoOf } from '../../views/wording';
import type { WindowModel } from '../../window/model';
import type { WindowServices } from '../../window/services';
import { offerReview } from './review-offer';
import { isBeingRecorded, turnToReview } from './turn-to-review';

/** The last snapshot is taken after the alert of a turn's end. */
const PATIENCE_MS = 30 * SECOND;

export async function reviewTurn(services: WindowServices, element: unknown): Promise<void> {
  const { machine, model, link } = services;
  // Another editor may have it on, and then there is something to show.
  if (!model.settings['review.enabled'] && model.past.reviews.size === 0) return offerReview(services);
  const turn = typeof element === 'string' ? turnToReview(model, element) : await pickTurn(services);
  if (turn === undefined) return;
  if (typeof turn !== 'string') return inform(turn.reason);
  if (isBeingRecorded(model, turn)) {
    const progress = { location: ProgressLocation.Window, title: t('Comparing the files') };
    await window.withProgress(progress, () => untilRecorded(model, turn));
  }
  const review = readReview(machine, turn);
  if (!review) return inform(model.problem ?? whyNotStored(model, turn));
  if (review.summary.problem) return inform(t('There is no diff of this turn. {0}', review.summary.problem));
  await checkReview(machine, review);
  await show(review);
  // The user has now seen its result, unless that has words too.
  const row = model.row(review.key);
  if (row?.changes?.turn === turn && !row.unreadSaid) link.send({ type: 'mark-read', session: row.key });
}

async function show(review: Review): Promise<void> {
  const { label, startedAt, files, doubts } = review;
  if (files.length === 0)
    return inform([t('{0} changed no file in this turn.', whoOf(review)), ...doubts].join(' '));
  const title = t('{0}: turn of {1}', label, dayAndTime(startedAt, Date.now()));
  await commands.executeCommand('vscode.changes', asLabel(title), diffEntriesOf(review));
  // As a preview, it would make way for the first file that is opened from it.
  await commands.executeCommand('workbench.action.keepEditor');
  if (doubts.length > 0) void window.showWarningMessage(asNotice(doubts.join(' ')), t('OK'));
}

function whyNotStored(model: WindowModel, turn: string): string {
  if (!model.view.reviews)
    return t('Another window runs an older OpenPets, which records no changes. Reload it for the next turn.');
  return isBeingRecorded(model, turn)
    ? t('The changes of this turn are still being compared. Try again in a moment.')
    : t('No diff of this turn is stored: turn review was off, or it has been cleared or pruned since.');
}

function untilRecorded(model: WindowModel, turn: string): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      listener.dispose();
      resolve();
    };
    const timer = setTimeout(finish, PATIENCE_MS);
    const listener = model.changed.on(() => isBeingRecorded(model, turn) || finish());
  });
}

/** The last turn of all is listed even with nothing to show, so that the user can learn why. */
async function pickTurn({ machine }: WindowServices): Promise<string | undefined> {
  const items = listReviews(machine)
    .filter(({ summary }, index) => index === 0 || hasChanges(summary))
    .map((review) => ({
      turn: review.summary.turn,
      label: asLabel(nameFirst(review)),
      description: [
        dayAndTime(review.startedAt, Date.now()),
        changesText(review.summary) ?? (review.summary.problem ? t('no diff') : t('no change')),
      ].join(' · '),
    }));
  if (items.length === 0) {
    inform(t('No turn has been recorded yet. The next one that an agent finishes will be.'));
    return undefined;
  }
  return (await window.showQuickPick(items, { placeHolder: t('Review which turn?') }))?.turn;
}
