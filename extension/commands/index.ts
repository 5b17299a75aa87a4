import { commands, type Disposable, l10n, window } from 'vscode';
import { errorCode, errorMessage } from '../../pets/base/errors';
import { asNotice } from '../views/escape';
import { lazyTree } from '../views/lazy-tree';
import type { WindowServices } from '../window/services';

/** Handlers by the part of their id after `openpets.`. The argument comes from a menu, a key binding or anyone. */
type CommandTable<Name extends string = string> = Record<Name, (argument?: unknown) => unknown>;

const SESSION_COMMANDS = [
  'goToWaitingAgent',
  'revealSession',
  'dismissSession',
  'markAllRead',
  'snoozeAlerts',
] as const;
const SETUP_COMMANDS = [
  'connectAgent',
  'disconnectAgent',
  'disconnectAll',
  'previewAgentSetup',
  'repairAgent',
  'replaceAgentEntry',
  'chooseAgentPet',
  'openAgentFile',
  'refreshAgents',
  'copyMcpConfig',
  'doctor',
  'installCli',
  'showLog',
] as const;
const PET_COMMANDS = [
  'showPet',
  'openPetInTab',
  'floatPet',
  'togglePause',
  'toggleSpeech',
  'setSize',
  'setMotion',
  'playDemo',
  'openGallery',
  'choosePet',
  'importPet',
  'removePet',
] as const;

const WELCOMED_KEY = 'welcomed.v1';

export type SessionCommands = CommandTable<(typeof SESSION_COMMANDS)[number]>;
export type SetupCommands = CommandTable<(typeof SETUP_COMMANDS)[number]>;
export type PetCommands = CommandTable<(typeof PET_COMMANDS)[number]>;

/** Each group of commands is a bundle of its own, loaded when one of them is first used. */
export function registerCommands(services: WindowServices): Disposable[] {
  const setup = once(async () => (await import('./setup')).startSetup(services));
  const pet = once(async () => (await import('./pets')).startPetCommands(services));
  const sessions = once(async () => (await import('./sessions')).startSessionCommands(services));
  const table: CommandTable = {};
  for (const name of SESSION_COMMANDS) table[name] = async (argument) => (await sessions())[name](argument);
  for (const name of SETUP_COMMANDS)
    table[name] = async (argument) => (await setup()).commands[name](argument);
  for (const name of PET_COMMANDS) table[name] = async (argument) => (await pet())[name](argument);

  return [
    ...Object.entries(table).map(([name, handler]) =>
      commands.registerCommand(`openpets.${name}`, async (argument?: unknown) => {
        try {
          await handler(argument);
        } catch (error) {
          void reportFailure(services, error);
        }
      }),
    ),
    services.model.revealRequested.on(async (row) => (await import('./sessions')).showAgent(services, row)),
    lazyTree('openpets.agents', async () => (await setup()).tree),
  ];
}

export async function welcomeOnce(services: WindowServices): Promise<void> {
  const { globalState } = services.context;
  if (globalState.get(WELCOMED_KEY)) return;
  await globalState.update(WELCOMED_KEY, true);
  await (await import('./setup')).welcome(services);
}

/** Our own errors carry their cure. For any other, the doctor is the next step. */
async function reportFailure({ log }: WindowServices, error: unknown): Promise<void> {
  log.error(errorMessage(error));
  const doctor = l10n.t('Run Doctor');
  const action = /^[a-z]/.test(errorCode(error) ?? '') ? l10n.t('OK') : doctor;
  if ((await window.showErrorMessage(asNotice(errorMessage(error)), action)) === doctor)
    await commands.executeCommand('openpets.doctor');
}

function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loaded: Promise<T> | undefined;
  return () => {
    loaded ??= load();
    return loaded;
  };
}
