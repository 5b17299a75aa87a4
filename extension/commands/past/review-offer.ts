import { window, workspace } from 'vscode';
import { t } from '../../../pets/base/l10n';
import { inform } from '../../views/notices';
import { type WindowServices, writeSetting } from '../../window/services';

const OFFERED_KEY = 'reviewOffered.v1';

/** Nothing is stored before the user has accepted this, or turned the setting on themselves. */
export async function offerReview({ context }: WindowServices): Promise<void> {
  await context.globalState.update(OFFERED_KEY, true);
  const offer = t(
    'See what each turn changed? OpenPets would store the paths and contents of changed and uncommitted files from your trusted Git folders, on this machine, for up to 7 days. Ignored files are never copied, nothing is sent anywhere, and turning it off deletes it all.',
  );
  const turnOn = t('Turn On Review');
  if ((await window.showInformationMessage(offer, turnOn, t('No Thanks'))) !== turnOn) return;
  await writeSetting('review.enabled', true);
  inform(t('Turn review is on, from the next turn that an agent begins.'));
}

export function mayOfferReview({ context }: WindowServices): boolean {
  const isDecided =
    workspace.getConfiguration('openpets').inspect('review.enabled')?.globalValue !== undefined;
  return !isDecided && !context.globalState.get(OFFERED_KEY);
}
