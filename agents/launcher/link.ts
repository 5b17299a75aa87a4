import { lstat, mkdir, readFile, readlink, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { HOME_FOLDER_NAME, type Machine } from '../../pets/base/machine';
import { isSamePath } from '../../pets/base/paths';
import { customHome, launcherPath } from './commands';

function linkPath(machine: Machine): string {
  const folder = machine.platform === 'win32' ? 'AppData/Local/Microsoft/WindowsApps' : '.local/bin';
  return path.join(machine.userHome, folder, path.basename(launcherPath(machine)));
}

/** Links need privileges on Windows, so there it is a script that forwards. */
function forwardingScript(machine: Machine): string {
  const usual = `%USERPROFILE%\\${HOME_FOLDER_NAME}\\bin\\openpets.cmd`;
  return `@"${customHome(machine) ? launcherPath(machine) : usual}" %*\r\n`;
}

async function isLinked(machine: Machine): Promise<boolean> {
  const file = linkPath(machine);
  return machine.platform === 'win32'
    ? (await readFile(file, 'utf8').catch(() => '')) === forwardingScript(machine)
    : (await readlink(file).catch(() => '')) === launcherPath(machine);
}

/** Undefined unless the user has had the launcher put there. */
export async function forwardingFolder(machine: Machine): Promise<string | undefined> {
  return (await isLinked(machine)) ? path.dirname(linkPath(machine)) : undefined;
}

/** Puts the launcher in the user's own programs folder, which needs no administrator. */
export async function linkLauncher(machine: Machine): Promise<{ file: string; isOnPath: boolean }> {
  const file = linkPath(machine);
  const folder = path.dirname(file);
  if (!(await lstat(file).catch(() => undefined))) {
    await mkdir(folder, { recursive: true });
    if (machine.platform === 'win32') await writeFile(file, forwardingScript(machine));
    else await symlink(launcherPath(machine), file);
  } else if (!(await isLinked(machine))) {
    throw new PetError(
      'exists',
      t('{0} is already there and is not ours. Move it away, then try again.', file),
    );
  }
  const onPath = (machine.env.PATH ?? '').split(path.delimiter);
  return { file, isOnPath: onPath.some((entry) => isSamePath(entry, folder)) };
}
