import { existsSync, readFileSync, renameSync, statSync, unlinkSync } from 'node:fs';
import { chmod, chown, mkdir, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { PetError } from './errors';
import { onceReleased } from './held-open';
import { t } from './l10n';

export class FileChanged extends PetError {
  constructor(file: string) {
    super('file_changed', t('Another program keeps changing {0}. Close it, then try again.', file));
  }
}

/** Not a random name: the next run must find the copy that a kill left behind. So writers must hold a lock. */
export const stagingOf = (file: string): string => `${file}.openpets-new`;

/** Differs whenever the file, or what a link leads to, has changed. */
export function stampOf(file: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return '';
  }
}

/**
 * Swaps a file in one rename, unless it no longer holds `before`. Undefined stands for no file. An existing file keeps
 * its mode and owner. A new one is private, as an agent may later put secrets in it.
 */
export async function replaceFile(
  file: string,
  before: Buffer | undefined,
  after: Buffer | undefined,
): Promise<void> {
  const staging = stagingOf(file);
  try {
    if (after) await stage(file, after);
    await onceReleased(() => {
      // Nothing is awaited from here on, so that another writer has only microseconds to slip in.
      if (!holds(file, before)) throw new FileChanged(file);
      if (after) renameSync(staging, file);
      else unlinkSync(file);
    });
  } finally {
    await rm(staging, { force: true });
  }
}

async function stage(file: string, bytes: Buffer): Promise<void> {
  const staging = stagingOf(file);
  await mkdir(path.dirname(file), { recursive: true });
  await rm(staging, { force: true });
  await writeFile(staging, bytes, { flag: 'wx', mode: 0o600, flush: true });
  const old = await stat(file).catch(() => undefined);
  if (!old) return;
  await chown(staging, old.uid, old.gid).catch(() => undefined);
  await chmod(staging, old.mode);
}

function holds(file: string, bytes: Buffer | undefined): boolean {
  const stamp = stampOf(file);
  if (!bytes || !stamp) return !bytes && !existsSync(file);
  return readFileSync(file).equals(bytes) && stampOf(file) === stamp;
}
