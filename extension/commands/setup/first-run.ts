import { commands, window } from 'vscode';
import { AGENTS } from '../../../agents/registry';
import { locateAgent } from '../../../agents/setup/detect';
import { t } from '../../../pets/base/l10n';
import type { WindowServices } from '../../window/services';

const WELCOMED_KEY = 'welcomed.v1';

/** Shows the pet and offers the agents that were found. Nothing is written to their files. */
export async function welcomeOnce({ context, machine, model }: WindowServices): Promise<void> {
  if (context.globalState.get(WELCOMED_KEY)) return;
  await context.globalState.update(WELCOMED_KEY, true);
  await commands.executeCommand('openpets.pet.focus', { preserveFocus: true });
  const found = AGENTS.filter(
    (agent) => locateAgent(machine, agent, model.settings.agentCommands[agent.id]).detected,
  );
  if (found.length === 0) return;
  const offer = t(
    'OpenPets found {0}. Connect an agent, and the pet shows what it is doing.',
    found.map(({ label }) => label).join(', '),
  );
  if (await window.showInformationMessage(offer, t('Connect Agent…')))
    await commands.executeCommand('openpets.connectAgent');
}
