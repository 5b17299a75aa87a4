import { randomBytes } from 'node:crypto';
import { chmodSync, lstatSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import type { Server } from 'node:net';
import path from 'node:path';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { isRunning } from '../probes/liveness';

/** The systems' limit on a socket's path is 104 or 108 bytes, and our file's name takes up to 40. */
const MAX_FOLDER_BYTES = 60;

export interface Endpoints {
  ipc: string;
  hook: string;
  /** Absent for named pipes. */
  folder?: string;
}

export function privateRuntimeDir({ env, platform }: Machine): string | undefined {
  const folder = platform === 'linux' ? env.XDG_RUNTIME_DIR : undefined;
  const stats = folder ? lstatSync(folder, { throwIfNoEntry: false }) : undefined;
  return stats?.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o777) === 0o700
    ? folder
    : undefined;
}

/** Makes a folder that only this user can enter, and refuses one that someone else could have prepared. */
export function ensurePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (!process.getuid) return;
  const stats = lstatSync(folder);
  if (!stats.isDirectory() || stats.uid !== process.getuid()) {
    throw new PetError(
      'unsafe_folder',
      t('{0} is a link or belongs to another user. Have it removed, then reload the window.', folder),
    );
  }
  if ((stats.mode & 0o077) !== 0) chmodSync(folder, 0o700);
}

/** The folders and names are those that the desktop app's client accepts. */
export function newEndpoints(machine: Machine): Endpoints {
  if (machine.platform === 'win32') {
    const pipe = `\\\\.\\pipe\\openpets-${randomBytes(8).toString('hex')}-${process.pid}`;
    return { ipc: pipe, hook: `${pipe}-hook` };
  }
  const runtimeDir = privateRuntimeDir(machine);
  const preferred = runtimeDir && path.join(runtimeDir, 'openpets');
  const folder =
    preferred && Buffer.byteLength(preferred) <= MAX_FOLDER_BYTES
      ? preferred
      : `/tmp/openpets-${process.getuid?.()}`;
  ensurePrivateFolder(folder);
  removeDeadSockets(folder);
  const stem = path.join(folder, `openpets-e${process.pid}-${randomBytes(3).toString('hex')}`);
  return { ipc: `${stem}.sock`, hook: `${stem}-hook.sock`, folder };
}

export async function listen(server: Server, endpoint: string): Promise<void> {
  await new Promise<void>((resolve, reject) =>
    server.on('error', reject).listen({ path: endpoint, backlog: 2048 }, resolve),
  );
  if (process.platform !== 'win32') chmodSync(endpoint, 0o600);
}

/** Only ours, which the `e` marks: the desktop app keeps its socket in the same folder. */
function removeDeadSockets(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = Number(/^openpets-e(\d+)-/.exec(name)?.[1]);
    if (pid && !isRunning(pid)) rmSync(path.join(folder, name), { force: true });
  }
}
