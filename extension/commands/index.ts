import { commands, type Disposable, l10n, window } from 'vscode';
import { errorCode, errorMessage } from '../../pets/errors';
import { lazyTree } from '../views/lazy-tree';
import { asNotice } from '../views/wording';
import type { Workbench } from '../workbench';
import { petCommands } from './pet';
import { sessionCommands } from './sessions';

/** Handlers by the part of their id after `openpets.`. The argument comes from a menu, a key binding or anyone. */
export type CommandTable<Name extends string = string> = Record<Name, (argument?: unknown) => unknown>;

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
] as const;
const GALLERY_COMMANDS = ['openGallery', 'choosePet', 'importPet', 'removePet'] as const;

export type SetupCommands = CommandTable<(typeof SETUP_COMMANDS)[number]>;
export type GalleryCommands = CommandTable<(typeof GALLERY_COMMANDS)[number]>;

export function registerCommands(workbench: Workbench): Disposable[] {
  const setup = once(async () => (await import('./setup')).startSetup(workbench));
  const gallery = once(async () => (await import('./gallery')).startGallery(workbench));
  const table: CommandTable = { ...petCommands(workbench), ...sessionCommands(workbench) };
  for (const name of SETUP_COMMANDS)
    table[name] = async (argument) => (await setup()).commands[name](argument);
  for (const name of GALLERY_COMMANDS) table[name] = async (argument) => (await gallery())[name](argument);

  return [
    ...Object.entries(table).map(([name, handler]) =>
      commands.registerCommand(`openpets.${name}`, async (argument?: unknown) => {
        try {
          await handler(argument);
        } catch (error) {
          void reportFailure(workbench, error);
        }
      }),
    ),
    lazyTree('openpets.agents', async () => (await setup()).tree),
  ];
}

/** Our own errors carry their cure. For any other, the doctor is the next step. */
async function reportFailure({ log }: Workbench, error: unknown): Promise<void> {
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
