import { commands, window } from 'vscode';
import { t } from '../../../pets/base/l10n';
import type { Row, WindowModel } from '../../window/model';
import { asNotice } from '../escape';
import { inform } from '../notices';
import { hasChanges } from '../sessions/changes-text';
import { elementOf } from '../sessions/elements';
import { outdatedText, severityOf, toastText } from './text';

export async function toast(model: WindowModel, row: Row, text: string): Promise<void> {
  const [go, review, snooze] = [t('Go to Agent'), t('Review Turn'), t('Snooze…')];
  const turn = reviewableTurn(model, row);
  const buttons = turn ? [go, review, snooze] : [go, snooze];
  const choice = await window[`show${severityOf(row)}Message`](asNotice(toastText(row, text)), ...buttons);
  if (choice === snooze) await commands.executeCommand('openpets.snoozeAlerts');
  // That very turn, although the session may have had others since.
  if (choice === review) await commands.executeCommand('openpets.reviewTurn', elementOf('turn', turn));
  if (choice !== go) return;
  const current = model.row(row.key);
  const outdated = model.problem ?? outdatedText(row, current);
  if (outdated) inform(outdated);
  if (current) await commands.executeCommand('openpets.revealSession', row.key);
}

/** The alert does not wait for the last snapshot, so the turn may yet turn out to have changed nothing. */
function reviewableTurn({ settings }: WindowModel, { turn, changes }: Row): string | undefined {
  const mayHaveChanges = changes ? hasChanges(changes) : settings['review.enabled'];
  return mayHaveChanges && turn?.endedAt !== undefined ? turn.id : undefined;
}
