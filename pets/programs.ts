import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import type { Machine } from './machine';

/** Finds a program as a shell would, except that the current folder, which may be anyone's project, never counts. */
export function findProgram(
  machine: Machine,
  command: string,
  extraFolders: string[] = [],
): string | undefined {
  const name = command.replace(/^~(?=[\\/])/, () => machine.userHome);
  const folders = [...(machine.env.PATH ?? machine.env.Path ?? '').split(path.delimiter), ...extraFolders];
  const places = path.isAbsolute(name)
    ? [name]
    : folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
  const endings = machine.platform === 'win32' && !path.extname(name) ? ['.exe', '.cmd', '.bat'] : [''];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}
