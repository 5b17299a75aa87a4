import { createHash } from 'node:crypto';
import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { move } from '../../pets/base/held-open';
import type { Machine } from '../../pets/base/machine';
import { setupFolder } from './receipts';

const BACKUPS_PER_FILE = 5;
const BACKUPS_IN_ALL = 200;

export function backupsFolder(machine: Machine): string {
  return path.join(setupFolder(machine), 'backups', 'v1');
}

/** A plain copy named `<time>--<hash of the path>-<folder>-<name>`, so that it can be restored by hand. */
export async function backUp(machine: Machine, file: string, bytes: Buffer): Promise<void> {
  const folder = backupsFolder(machine);
  const hash = createHash('sha256').update(file).digest('hex').slice(0, 8);
  const name = `${hash}-${path.basename(path.dirname(file)).slice(0, 40)}-${path.basename(file)}`;
  await mkdir(folder, { recursive: true, mode: 0o700 });
  // A copy gets its name only once it is whole, since the user may restore any that has one.
  const partial = path.join(setupFolder(machine), 'backup.partial');
  try {
    await writeFile(partial, bytes, { mode: 0o600, flush: true });
    await move(partial, path.join(folder, `${new Date().toISOString().replaceAll(':', '')}--${name}`));
  } finally {
    await rm(partial, { force: true });
  }

  const newestFirst = (await readdir(folder)).sort().reverse();
  const surplus = [
    ...newestFirst.filter((backup) => backup.endsWith(name)).slice(BACKUPS_PER_FILE),
    ...newestFirst.slice(BACKUPS_IN_ALL),
  ];
  await Promise.all(surplus.map((backup) => rm(path.join(folder, backup), { force: true })));
}
