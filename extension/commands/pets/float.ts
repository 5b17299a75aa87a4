import { setTimeout as sleep } from 'node:timers/promises';
import { commands } from 'vscode';
import { t } from '../../../pets/base/l10n';
import { inform } from '../../views/notices';
import type { PetViews } from '../../views/stage/pet-views';
import { floatActiveTab } from './float-steps';

export async function floatPet(petViews: PetViews): Promise<void> {
  // The editor's commands act on whatever is active, and must never move one of the user's files.
  petViews.openTab();
  const available = await commands.getCommands(true);
  for (let tries = 0; tries < 20 && !petViews.isTabActive; tries += 1) await sleep(50);
  if (!petViews.isTabActive) return;
  const run = (command: string): PromiseLike<unknown> => commands.executeCommand(command);
  if (!(await floatActiveTab({ available, run, sleep, isTabActive: () => petViews.isTabActive })))
    inform(t('This editor cannot keep a window on top. Your window manager may offer that.'));
}
