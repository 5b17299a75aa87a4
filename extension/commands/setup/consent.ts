import { type QuickPickItem, QuickPickItemKind, StatusBarAlignment, ThemeIcon, window } from 'vscode';
import type { FileChange } from '../../../agents/setup/drafts';
import { t } from '../../../pets/base/l10n';
import { shortPath } from '../../views/agents/text';
import { asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import type { WindowServices } from '../../window/services';
import { LATER_STEP } from '../later-step';
import type { Documents } from './documents';

/** The ways of asking before anything is written. */

export interface SetupUi {
  services: WindowServices;
  documents: Documents;
}

/** The question is a toast, because a list would cover the diff. A toast fades, so the status bar leads back to it. */
export async function isConfirmedAfterDiff(
  { documents }: SetupUi,
  title: string,
  changes: FileChange[],
): Promise<boolean> {
  if (changes.length === 0) {
    void window.showInformationMessage(t('There is nothing to change.'));
    return false;
  }
  return documents.whileShowing(changes, async () => {
    const reminder = window.createStatusBarItem('openpets.preview', StatusBarAlignment.Left);
    reminder.name = t('OpenPets preview');
    reminder.text = `$(diff) ${t('OpenPets: write changes?')}`;
    reminder.command = 'notifications.showList';
    reminder.show();
    const question = asNotice(t('{0}: write these changes?', title));
    const answer = await window.showInformationMessage(question, t('Write Changes'));
    reminder.dispose();
    return answer !== undefined;
  });
}

/** Every file has a row, since one line would cut the list short. Any row but the first shows the diff. */
export async function isConfirmed(
  ui: SetupUi,
  title: string,
  action: string,
  changes: FileChange[],
): Promise<boolean> {
  if (changes.length === 0) return true;
  const go: QuickPickItem = { label: action, description: t('after a backup') };
  const files = changes.map(({ target, before, after }) => ({
    label: shortPath(ui.services.machine, target.file),
    description: before ? (after ? '' : t('goes, as it holds only ours')) : t('new'),
    iconPath: new ThemeIcon('file'),
  }));
  const heading = {
    label: files.length === 1 ? t('1 file') : t('{0} files', files.length),
    kind: QuickPickItemKind.Separator,
  };
  const choice = await window.showQuickPick([go, { label: t('Preview the changes') }, heading, ...files], {
    ...LATER_STEP,
    title,
  });
  return choice === go || (choice !== undefined && isConfirmedAfterDiff(ui, title, changes));
}

/** Accepting this list is the consent: its rows name each file, and its button shows the diff. */
export async function tickToConnect<Item extends QuickPickItem>(
  title: string,
  items: Item[],
): Promise<{ ticked: readonly Item[]; diff: boolean } | undefined> {
  const pick = window.createQuickPick<Item>();
  Object.assign(pick, LATER_STEP, {
    title,
    placeholder: t('Enter adds these. The button above shows the diff first.'),
    canSelectMany: true,
    items,
    buttons: [{ iconPath: new ThemeIcon('diff'), tooltip: t('Preview the changes') }],
  });
  pick.selectedItems = items.filter(({ picked }) => picked);
  const choice = await new Promise<{ ticked: readonly Item[]; diff: boolean } | undefined>((resolve) => {
    pick.onDidTriggerButton(() => resolve({ ticked: pick.selectedItems, diff: true }));
    pick.onDidAccept(() => resolve({ ticked: pick.selectedItems, diff: false }));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
  if (choice?.ticked.length !== 0) return choice;
  inform(t('Nothing was ticked, so nothing was changed.'));
  return undefined;
}
