import { lstat, mkdir, readFile, readlink, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { HOME_FOLDER_NAME, type Machine } from '../../pets/base/machine';
import { customHome, launcherPath } from './commands';

/** Puts the launcher in the user's own programs folder, which needs no administrator. */
export async function linkLauncher(machine: Machine): Promise<{ file: string; isOnPath: boolean }> {
  const isWindows = machine.platform === 'win32';
  const folder = path.join(
    machine.userHome,
    ...(isWindows ? ['AppData', 'Local', 'Microsoft', 'WindowsApps'] : ['.local', 'bin']),
  );
  const launcher = launcherPath(machine);
  const file = path.join(folder, path.basename(launcher));
  // Links need privileges on Windows, so there it is a script that forwards.
  const script = `@"${customHome(machine) ? launcher : `%USERPROFILE%\\${HOME_FOLDER_NAME}\\bin\\openpets.cmd`}" %*\r\n`;

  if (await lstat(file).catch(() => undefined)) {
    const isOurs = isWindows
      ? (await readFile(file, 'utf8')) === script
      : (await readlink(file).catch(() => '')) === launcher;
    if (!isOurs)
      throw new PetError(
        'exists',
        t('{0} is already there and is not ours. Move it away, then try again.', file),
      );
  } else {
    await mkdir(folder, { recursive: true });
    await (isWindows ? writeFile(file, script) : symlink(launcher, file));
  }
  return { file, isOnPath: (machine.env.PATH ?? '').split(path.delimiter).includes(folder) };
}
