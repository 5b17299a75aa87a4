import { HOME_FOLDER_NAME, type Machine, openPetsHome, pathsOf } from '../../pets/base/machine';
import { isSamePath } from '../../pets/base/paths';
import { windowsProgram } from '../../pets/base/programs';
import { isPetId } from '../../pets/pet';
import { cmdEscape, posixQuote, powerShellQuote } from './quoting';

export const MANAGED_FLAG = '--openpets-managed';

/** How an agent's config file spells the user's home, such as `${userHome}`. */
export type HomeVariable = string;

export interface Routing {
  machine: Machine;
  pet?: string;
  project?: string;
}

/** Undefined for the default home, which configs name through a variable so that they can move between machines. */
export function customHome(machine: Machine): string | undefined {
  const home = openPetsHome(machine);
  return isSamePath(home, pathsOf(machine).resolve(machine.userHome, HOME_FOLDER_NAME)) ? undefined : home;
}

export function launcherPath(machine: Machine): string {
  return pathsOf(machine).join(
    openPetsHome(machine),
    'bin',
    machine.platform === 'win32' ? 'openpets.cmd' : 'openpets',
  );
}

/** A path as the user would type it after one of our flags, which all understand `~`. */
export function shellWord(machine: Machine, file: string): string {
  const { sep } = pathsOf(machine);
  const short = isSamePath(file.slice(0, machine.userHome.length + 1), machine.userHome + sep)
    ? `~${file.slice(machine.userHome.length)}`
    : file;
  if (/^[\w~/.:-]+$/.test(short)) return short;
  return machine.platform === 'win32' ? powerShellQuote(short) : posixQuote(short);
}

/** Whether a string from a config runs our launcher, here or on the machine that the config came from. */
export function namesLauncher(machine: Machine, text: string): boolean {
  // Each shell has its own quotes, escapes and slashes.
  const bare = (spelling: string): string => {
    const plain = spelling.replace(/\\?['\u2018-\u201B]|["^]/g, '').replaceAll('\\', '/');
    return machine.platform === 'linux' ? plain : plain.toLowerCase();
  };
  const names = [`${HOME_FOLDER_NAME}/bin/openpets`, launcherPath(machine).replace(/\.cmd$/, '')];
  const found = bare(text);
  return names.some((name) => found.includes(bare(name)));
}

export function mcpCommand(
  { machine, pet }: Routing,
  home?: HomeVariable,
): { command: string; args: string[] } {
  const args = ['mcp', ...petFlag(pet)];
  // A .cmd file cannot be started without a shell.
  if (machine.platform === 'win32')
    return {
      command: windowsProgram(machine, 'cmd'),
      args: ['/d', '/c', ...cmdStart(launcherPath(machine)), ...args],
    };
  return {
    command:
      home && !customHome(machine) ? `${home}/${HOME_FOLDER_NAME}/bin/openpets` : launcherPath(machine),
    args,
  };
}

/** Agents quote an argument only if it has a space. `call` keeps cmd from stripping those quotes, but would undo an escape. */
function cmdStart(file: string): string[] {
  return file.includes(' ') || !/[&^]/.test(file) ? ['call', file] : [cmdEscape(file)];
}

export function petFlag(pet: string | undefined): string[] {
  return pet ? ['--pet', pet] : [];
}

/** The pet that the arguments of one of our entries name. It goes into commands, so only a valid id counts. */
export function petInArguments(args: string[]): string | undefined {
  return args.filter((_, index) => args[index - 1] === '--pet').find(isPetId);
}
