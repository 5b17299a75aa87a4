import { commands, env, window } from 'vscode';
import { t } from '../../pets/base/l10n';
import type { Row } from '../window/model';
import type { WindowServices } from '../window/services';
import { alertText } from './alert-text';
import { notificationPrograms, runFirst, soundPrograms } from './os-alerts';
import { toast } from './toast';

/** Settings that have been said not to work here. Once is enough. */
const explained = new Set<string>();

/** The hub sends each alert to one window. None of these takes the keyboard's focus. */
export async function showAlert({ machine, model }: WindowServices, row: Row): Promise<void> {
  const { settings } = model;
  const outsideEditor = async (
    setting: string,
    candidates: Parameters<typeof runFirst>[1],
    text: string,
  ): Promise<void> => {
    // WSL and SSH hosts have neither the user's speakers nor their desktop.
    if ((!env.remoteName && (await runFirst(machine, candidates, text))) || explained.has(setting)) return;
    explained.add(setting);
    const programs = candidates.map(([program]) => program).join(', ');
    const cause = env.remoteName
      ? t(
          '"{0}" cannot work here: in a remote window OpenPets runs on the other machine. Toasts still work.',
          setting,
        )
      : t(
          '"{0}" needs one of these programs, and none worked: {1}. Install one, or turn the setting off.',
          setting,
          programs,
        );
    if (await window.showWarningMessage(cause, t('Open Setting')))
      await commands.executeCommand('workbench.action.openSettings', setting);
  };

  const text = alertText(row);
  if (settings['alerts.toast']) void toast(model, row, text);
  if (settings['alerts.sound']) void outsideEditor('openpets.alerts.sound', soundPrograms(machine), text);
  if (settings['alerts.osNotification'])
    void outsideEditor('openpets.alerts.osNotification', notificationPrograms(machine, text), text);
  // The editor takes calls in order, so its answer to any question proves that it has the toast.
  await commands.getCommands();
}
