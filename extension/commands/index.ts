import assert from 'node:assert/strict';
import { commands, type Disposable, window } from 'vscode';
import { errorMessage, PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { asNotice } from '../views/escape';
import { restoreGallery } from '../views/gallery/restore';
import type { WindowServices } from '../window/services';
import type { Handlers } from './handlers';

/** Registers the manifest's commands. The code behind them first runs when one is used, not during activation. */
export function registerCommands(services: WindowServices): Disposable[] {
  const declared: { command: string }[] = services.context.extension.packageJSON.contributes.commands;
  const names = declared.map(({ command }) => command.replace('openpets.', ''));
  let handlers: Promise<Handlers> | undefined;
  const load = async (): Promise<Handlers> => {
    const all = (await import('./all')).allHandlers(services);
    // So that a gap fails whichever command a test runs first.
    assert.deepEqual(
      Object.keys(all).sort(),
      names.toSorted(),
      'The manifest and the handlers name different commands.',
    );
    return all;
  };
  const registered = names.map((name) =>
    commands.registerCommand(`openpets.${name}`, async (argument?: unknown) => {
      try {
        handlers ??= load();
        await (await handlers)[name]?.(argument);
      } catch (error) {
        void reportFailure(services, error);
      }
    }),
  );
  const hatchPanel = window.registerWebviewPanelSerializer('openpets.hatch', {
    deserializeWebviewPanel: async (panel) =>
      (await import('../views/hatch/panel')).adoptHatchPanel(services, panel),
  });
  const gallery = restoreGallery(async (panel) =>
    (await import('./pets/gallery')).adoptGallery(services, panel),
  );
  return [...registered, hatchPanel, gallery];
}

/** The two ends of a jump, which may be in different windows. */
export function followJumps(services: WindowServices): Disposable[] {
  const { revealRequested, notReached } = services.model;
  const fail = (error: unknown): Promise<void> => reportFailure(services, error);
  return [
    revealRequested.on((jump) =>
      import('./sessions/show').then(({ showSession }) => showSession(services, jump)).catch(fail),
    ),
    notReached.on((jump) =>
      import('./sessions/not-reached')
        .then(({ explainOrOffer }) => explainOrOffer(services, jump))
        .catch(fail),
    ),
  ];
}

/** Our own errors carry their cure. For any other, the doctor is the next step. */
async function reportFailure({ log }: WindowServices, error: unknown): Promise<void> {
  log.error(errorMessage(error));
  const doctor = t('Run Doctor');
  const action = error instanceof PetError ? t('OK') : doctor;
  if ((await window.showErrorMessage(asNotice(errorMessage(error)), action)) === doctor)
    await commands.executeCommand('openpets.doctor');
}
