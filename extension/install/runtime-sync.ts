import path from 'node:path';
import { type Disposable, ExtensionMode, Uri, window, workspace } from 'vscode';
import { launcherPath } from '../../agents/launcher/commands';
import { syncPowerShellEntry } from '../../agents/launcher/powershell-entry';
import { ensureRuntime } from '../../agents/launcher/runtime';
import { errorMessage } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { preferencesFile, preferencesProblem, updatePreferences } from '../../pets/store/preferences';
import { asNotice } from '../views/escape';
import type { WindowServices } from '../window/services';
import { noteInstallation } from './installations';

/** Keeps what programs outside the editor rely on in step: the launcher, PATH in terminals, and the catalog switch. */
export function keepHomeCurrent(services: WindowServices): Disposable {
  const { context, machine, model, log } = services;
  const variables = context.environmentVariableCollection;
  variables.description = t('Adds the "openpets" command.');
  // A login shell may set PATH afresh, so it is added once more after the shell's own start-up files.
  const options = { applyAtProcessCreation: true, applyAtShellIntegration: true };
  variables.prepend('PATH', path.dirname(launcherPath(machine)) + path.delimiter, options);

  const attempt = (work: () => Promise<void>): void =>
    void work().catch((error: unknown) =>
      log.error(`The OpenPets home could not be updated: ${errorMessage(error)}`),
    );
  const mirrorCatalogSwitch = async (): Promise<void> => {
    const catalogOff = !model.settings['catalog.enabled'] || undefined;
    await updatePreferences(machine, (preferences) => Object.assign(preferences, { catalogOff }));
  };
  attempt(async () => {
    await ensureRuntime(services);
    if (context.extensionMode === ExtensionMode.Production)
      await noteInstallation(machine, context.extensionPath);
    await (await import('../../agents/setup/earlier-setups')).upgradeReceipts(services);
    await mirrorCatalogSwitch();
    await syncPowerShellEntry(services);
  });
  void warnOfDamage(machine);
  return workspace.onDidChangeConfiguration(
    (change) => change.affectsConfiguration('openpets.catalog') && attempt(mirrorCatalogSwitch),
  );
}

/** Else the user would only notice that some pet is not the one they chose. */
async function warnOfDamage(machine: Machine): Promise<void> {
  const problem = preferencesProblem(machine);
  if (problem && (await window.showWarningMessage(asNotice(problem), t('Open File'))))
    await window.showTextDocument(Uri.file(preferencesFile(machine)));
}
