import { commands, l10n, window } from 'vscode';
import { locateAgent } from '../../../agents/setup/detect';
import { CONNECTABLE } from '../../../agents/setup/registry';
import type { WindowServices } from '../../window/services';

/** Shows the pet and offers the agents that were found. Nothing is written to their files. */
export async function welcome({ machine, model }: WindowServices): Promise<void> {
  await commands.executeCommand('openpets.pet.focus', { preserveFocus: true });
  const found = CONNECTABLE.filter(
    (agent) => locateAgent(machine, agent, model.settings.agentCommands[agent.id]).detected,
  );
  if (found.length === 0) return;
  const offer = l10n.t(
    'OpenPets found {0}. Connect an agent, and the pet shows what it is doing.',
    found.map(({ label }) => label).join(', '),
  );
  if (await window.showInformationMessage(offer, l10n.t('Connect Agent…')))
    await commands.executeCommand('openpets.connectAgent');
}
