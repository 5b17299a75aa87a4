import { commands, window } from 'vscode';
import { isWorking } from '../../../agents/setup/findings';
import { readReceipts } from '../../../agents/setup/receipts';
import { t } from '../../../pets/base/l10n';
import type { WindowServices } from '../../window/services';

/** For users who connected an agent before it could have a mod. It leads to the diff, and writes nothing itself. */
export async function offerMod({ machine, setups }: WindowServices): Promise<void> {
  if (Object.keys(readReceipts(machine).memos).length === 0) return;
  const target = (await setups.current()).find(
    ({ parts }) =>
      parts.some(({ part, status, unsuited }) => part === 'mod' && status === 'not-installed' && !unsuited) &&
      parts.some((part) => part.part === 'hooks' && isWorking(part)),
  );
  if (!target) return;
  const { agent, project } = target;
  const offer = t(
    '{0} can now tell the pet of its tool calls without starting a program for each, which is faster.',
    agent.label,
  );
  if (await window.showInformationMessage(offer, t('Show the Changes')))
    await commands.executeCommand('openpets.previewAgentSetup', { agent: agent.id, project, part: 'mod' });
}
