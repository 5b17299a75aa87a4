import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';

/** What decides where files live. It is passed around, so that a test can give a scratch home or another system. */
export interface Machine {
  env: NodeJS.ProcessEnv;
  userHome: string;
  platform: NodeJS.Platform;
  /** Stands in for the top of the disk, where administrators keep their policies. */
  systemRoot?: string;
}

export const HOME_FOLDER_NAME = '.openpets-editor';

/** The first that can be read names this machine. The launcher script reads the same files. */
export const MACHINE_NAME_FILES = ['/etc/machine-id', '/proc/sys/kernel/hostname'];

export function thisMachine(): Machine {
  return { env: process.env, userHome: homedir(), platform: process.platform };
}

export function expandHome({ userHome }: Machine, file: string): string {
  return file.replace(/^~(?=[\\/]|$)/, () => userHome);
}

export function pathsOf(machine: Machine): path.PlatformPath {
  return machine.platform === 'win32' ? path.win32 : path.posix;
}

export function openPetsHome(machine: Machine): string {
  return pathsOf(machine).resolve(machine.env.OPENPETS_HOME || `${machine.userHome}/${HOME_FOLDER_NAME}`);
}

/** Files about the running hub. One folder per machine, because a home can be shared over a network. */
export function runFolder(machine: Machine): string {
  return path.join(openPetsHome(machine), 'run', machineName());
}

export function xdgConfigHome(machine: Machine): string {
  return machine.env.XDG_CONFIG_HOME || pathsOf(machine).join(machine.userHome, '.config');
}

export function windowsAppData(machine: Machine): string {
  return machine.env.APPDATA || pathsOf(machine).join(machine.userHome, 'AppData', 'Roaming');
}

/** A folder of the whole system, such as one that holds an agent's managed settings. */
export function systemFolder(
  { platform, systemRoot }: Machine,
  folders: Record<'linux' | 'darwin' | 'win32', string>,
): string {
  const folder = folders[platform === 'darwin' || platform === 'win32' ? platform : 'linux'];
  return systemRoot ? path.join(systemRoot, folder.replace(':', '')) : folder;
}

/** Where desktop applications keep their data. */
export function applicationData(machine: Machine): string {
  if (machine.platform === 'darwin') return path.join(machine.userHome, 'Library', 'Application Support');
  return machine.platform === 'win32' ? windowsAppData(machine) : xdgConfigHome(machine);
}

export function machineName(): string {
  // There these would be files of the current drive, such as one of WSL's.
  if (process.platform === 'win32') return 'local';
  for (const file of MACHINE_NAME_FILES) {
    try {
      const name = readFileSync(file, 'utf8').trim();
      if (name) return name;
    } catch {
      // Only Linux has these files.
    }
  }
  return 'local';
}
