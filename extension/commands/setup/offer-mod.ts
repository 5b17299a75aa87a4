import { commands, window } from 'vscode';
import { canHaveMod } from '../../../agents/registry';
import { isSameOwner } from '../../../agents/setup/claims';
import { isWorking } from '../../../agents/setup/findings';
import { type Claim, readReceipts } from '../../../agents/setup/receipts';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import type { WindowServices } from '../../window/services';

const OFFERED_KEY = 'modOffered.v1';

/** Spares most starts a look at the agents' files. Receipts from release 0.1.0 have no claims to go by. */
function mayLackMod(machine: Machine): boolean {
  const { claims } = readReceipts(machine);
  const hasNoMod = (owner: Claim): boolean =>
    !claims?.some((claim) => isSameOwner(claim, owner) && claim.part === 'mod');
  return (
    claims?.some((claim) => claim.part === 'hooks' && canHaveMod(claim.agent) && hasNoMod(claim)) ?? true
  );
}

/** For users who connected an agent before it could have a mod. It leads to the diff, and writes nothing itself. */
export async function offerModOnce({ context, machine, setups }: WindowServices): Promise<void> {
  if (context.globalState.get(OFFERED_KEY) || !mayLackMod(machine)) return;
  const target = (await setups.current()).find(
    ({ parts }) =>
      parts.some(({ part, status, unsuited }) => part === 'mod' && status === 'not-installed' && !unsuited) &&
      parts.some((part) => part.part === 'hooks' && isWorking(part)),
  );
  // Another window may have been quicker.
  if (!target || context.globalState.get(OFFERED_KEY)) return;
  await context.globalState.update(OFFERED_KEY, true);
  const { agent, project } = target;
  const offer = t(
    '{0} can now tell the pet of its tool calls without starting a program for each, which is faster.',
    agent.label,
  );
  if (await window.showInformationMessage(offer, t('Show the Changes')))
    await commands.executeCommand('openpets.previewAgentSetup', { agent: agent.id, project, part: 'mod' });
}
