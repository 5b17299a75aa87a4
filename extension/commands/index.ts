import { commands, type Disposable, window } from 'vscode';
import { errorMessage, PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { AgentsTree } from '../views/agents-tree';
import { asNotice } from '../views/escape';
import type { WindowServices } from '../window/services';
import { petCommands } from './pets';
import { sessionCommands } from './sessions';
import { setupCommands } from './setup';

export function registerCommands(services: WindowServices, agentsTree: AgentsTree): Disposable[] {
  const handlers = {
    ...sessionCommands(services),
    ...setupCommands(services, agentsTree),
    ...petCommands(services),
  };
  return Object.entries(handlers).map(([name, handler]) =>
    commands.registerCommand(`openpets.${name}`, async (argument?: unknown) => {
      try {
        await handler(argument);
      } catch (error) {
        void reportFailure(services, error);
      }
    }),
  );
}

/** Our own errors carry their cure. For any other, the doctor is the next step. */
async function reportFailure({ log }: WindowServices, error: unknown): Promise<void> {
  log.error(errorMessage(error));
  const doctor = t('Run Doctor');
  const action = error instanceof PetError ? t('OK') : doctor;
  if ((await window.showErrorMessage(asNotice(errorMessage(error)), action)) === doctor)
    await commands.executeCommand('openpets.doctor');
}
