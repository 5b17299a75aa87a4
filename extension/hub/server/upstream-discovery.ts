import { mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import type { Disposable } from '../../../pets/base/disposable';
import { watchFolder } from '../../../pets/base/folder-watch';
import { onceReleased } from '../../../pets/base/held-open';
import { applicationData, type Machine } from '../../../pets/base/machine';
import { writePrivateFile } from '../../../pets/base/private-file';
import { connectLocal } from '../../../pets/ipc/connection';
import { type Discovery, readDiscovery } from '../../../pets/ipc/discovery';
import { isRunning } from '../probes/liveness';
import { privateRuntimeDir } from './endpoints';

/** Upstream is the OpenPets desktop app, whose clients find the hub through files of their own. */

/** Where its published clients look. On Linux that depends on whether they inherited XDG_RUNTIME_DIR. */
export function upstreamDiscoveryFiles(machine: Machine): string[] {
  if (machine.env.OPENPETS_DISCOVERY_FILE) return [machine.env.OPENPETS_DISCOVERY_FILE];
  const runtimeDir = privateRuntimeDir(machine);
  const usual = path.join(applicationData(machine), 'OpenPets', 'runtime', 'ipc.json');
  return runtimeDir ? [path.join(runtimeDir, 'openpets', 'ipc.json'), usual] : [usual];
}

/** A pid alone may have been reused, so the socket is tried too. A TCP host, as under WSL, is taken at its word. */
function isServing({ pid, endpoint }: Discovery): Promise<boolean> {
  if (endpoint.startsWith('tcp://')) return Promise.resolve(true);
  if (!isRunning(pid)) return Promise.resolve(false);
  return new Promise<boolean>((resolve) => {
    const socket = connectLocal(endpoint).on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  }).catch(() => false);
}

/** Keeps one of these files pointing at us, except while the desktop app owns it. */
export class UpstreamDiscovery implements Disposable {
  private watcher: Disposable | undefined;
  private disposed = false;

  constructor(
    private readonly file: string,
    private readonly token: string,
    private readonly content: string,
  ) {}

  async claim(): Promise<void> {
    const found = readDiscovery(this.file);
    if (found?.token === this.token) return;
    const isTaken = found !== undefined && (await isServing(found));
    if (this.disposed) return;
    try {
      mkdirSync(path.dirname(this.file), { recursive: true, mode: 0o700 });
      this.watcher?.dispose();
      this.watcher = watchFolder(
        path.dirname(this.file),
        (name) => name === path.basename(this.file) && void this.claim(),
      );
      await onceReleased(() => {
        if (!isTaken && !this.disposed && readDiscovery(this.file)?.token === found?.token)
          writePrivateFile(this.file, this.content);
      });
    } catch {
      // Our own clients do not need this file.
    }
  }

  dispose(): void {
    this.disposed = true;
    this.watcher?.dispose();
    if (readDiscovery(this.file)?.token === this.token) rmSync(this.file, { force: true });
  }
}
