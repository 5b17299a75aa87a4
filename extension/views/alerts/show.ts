import { commands, env, window } from 'vscode';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import type { Command } from '../../../pets/base/programs';
import type { Row } from '../../window/model';
import type { WindowServices } from '../../window/services';
import type { Silence } from '../stage/page-sound';
import type { PetViews } from '../stage/pet-views';
import { notificationPrograms, runFirst, soundPrograms } from './programs';
import { alertText, severityOf } from './text';
import { toast } from './toast';

const SOUND = 'openpets.alerts.sound';
const NOTIFICATION = 'openpets.alerts.osNotification';
const CHIMES = { Warning: 'waiting', Information: 'done', Error: 'error' } as const;

/** What has been said not to work here. Once is enough. */
const explained = new Set<string>();

/** The hub sends each alert to one window. None of these takes the keyboard's focus. */
export async function showAlert({ machine, model, petViews }: WindowServices, row: Row): Promise<void> {
  const { settings } = model;
  const text = alertText(row);
  if (settings['alerts.toast']) void toast(model, row, text);
  // WSL and SSH hosts have neither the user's speakers nor their desktop.
  if (settings['alerts.sound'])
    void (env.remoteName
      ? playInPetView(petViews, row)
      : runProgram(machine, SOUND, soundPrograms(machine), text));
  if (settings['alerts.osNotification']) void notifyDesktop(machine, text);
  // The editor takes calls in order, so its answer to any question proves that it has the toast.
  await commands.getCommands();
}

function notifyDesktop(machine: Machine, text: string): Promise<void> {
  if (!env.remoteName) return runProgram(machine, NOTIFICATION, notificationPrograms(machine, text), text);
  return explainOnce(
    NOTIFICATION,
    t(
      '"{0}" cannot work here: in a remote window OpenPets runs on the other machine. Toasts still work.',
      NOTIFICATION,
    ),
  );
}

async function runProgram(
  machine: Machine,
  setting: string,
  candidates: Command[],
  text: string,
): Promise<void> {
  if (await runFirst(machine, candidates, text)) return;
  const programs = candidates.map(([program]) => program).join(', ');
  await explainOnce(
    setting,
    t(
      '"{0}" needs one of these programs, and none worked: {1}. Install one, or turn the setting off.',
      setting,
      programs,
    ),
  );
}

async function playInPetView(petViews: PetViews, row: Row): Promise<void> {
  const silence = await petViews.play(CHIMES[severityOf(row)]);
  if (silence) await explainOnce(SOUND, silenceText(silence, petViews), () => petViews.show());
}

function silenceText(silence: Silence, { staysAliveHidden }: PetViews): string {
  if (silence === 'blocked')
    return t(
      "No sound played: the browser allows none until you have clicked in the pet's view. Click there once.",
    );
  if (silence === 'no-answer')
    return t(
      "No sound played: the pet's view did not answer. If the connection is good and this goes on, reload the window.",
    );
  return staysAliveHidden
    ? t(
        "No sound played: in a remote window it comes from the pet's view. Show the pet once; after that it may be hidden.",
      )
    : t(
        "No sound played: in a remote window it comes from the pet's view. Keep the pet in sight, or reload the window and show it once.",
      );
}

async function explainOnce(setting: string, cause: string, showPet?: () => Promise<void>): Promise<void> {
  if (explained.has(cause)) return;
  explained.add(cause);
  const [show, open] = [t('Show Pet'), t('Open Setting')];
  const choice = await window.showWarningMessage(cause, ...(showPet ? [show, open] : [open]));
  if (choice === show) await showPet?.();
  if (choice === open) await commands.executeCommand('workbench.action.openSettings', setting);
}
