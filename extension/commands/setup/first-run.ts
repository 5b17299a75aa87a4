import { setTimeout as sleep } from 'node:timers/promises';
import { commands, window, workspace } from 'vscode';
import { isSetUp } from '../../../agents/setup/findings';
import { t } from '../../../pets/base/l10n';
import type { WindowServices } from '../../window/services';

const WELCOMED_KEY = 'welcomed.v1';
/** The editor takes up to five seconds to list an extension's walkthrough. */
const WALKTHROUGH_WAITS_MS = [100, 400, 1500, 3500];

/** The editor does this itself only for an extension that was installed from its own view. */
async function openWalkthrough(extension: string): Promise<void> {
  if (workspace.getConfiguration('workbench.welcomePage').get('walkthroughs.openOnInstall') === false) return;
  const id = `${extension}#openpets.start`;
  for (const wait of WALKTHROUGH_WAITS_MS) {
    // Until ours is listed the editor would show one of its own, and this command fails.
    const isListed = await commands.executeCommand('welcome.markStepIncomplete', `${id}#meet`).then(
      () => true,
      () => false,
    );
    if (isListed) break;
    await sleep(wait);
  }
  await commands.executeCommand('workbench.action.openWalkthrough', id);
}

/** Shows the pet and the walkthrough, and offers the agents that were found. Nothing is written to their files. */
export async function welcomeOnce({ context, setups }: WindowServices): Promise<void> {
  if (context.globalState.get(WELCOMED_KEY)) return;
  await context.globalState.update(WELCOMED_KEY, true);
  void openWalkthrough(context.extension.id);
  await commands.executeCommand('openpets.pet.focus', { preserveFocus: true });
  const statuses = await setups.current();
  const found = statuses.filter(({ detected, project }) => detected && !project);
  // Another editor or profile, or the CLI, may have been first.
  if (found.length === 0 || statuses.some(({ parts }) => parts.some(isSetUp))) return;
  const offer = t(
    'OpenPets found {0}. Connect an agent, and the pet shows what it is doing.',
    found.map(({ agent }) => agent.label).join(', '),
  );
  const [all, one] = [t('Connect All Found'), t('Connect Agent…')];
  const choice = await window.showInformationMessage(offer, all, one);
  if (choice)
    await commands.executeCommand(choice === all ? 'openpets.connectAllFound' : 'openpets.connectAgent');
}
