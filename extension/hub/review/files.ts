import { mkdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from '../../../pets/base/folder-names';
import { writePrivateFile } from '../../../pets/base/private-file';
import { PRIVATE_FOLDER } from '../../review/folders';

/** For a small file that only another process reads; `undefined` deletes it. If it fails, this hub still knows. */
export function saveQuietly(file: string, value: unknown): void {
  try {
    if (value === undefined) {
      rmSync(file, { force: true });
      return;
    }
    mkdirSync(path.dirname(file), PRIVATE_FOLDER);
    writePrivateFile(file, JSON.stringify(value));
  } catch {
    // The next change tries again.
  }
}

/** What cannot be removed now goes at the next sweep. */
export function remove(file: string): Promise<void> {
  return rm(file, { recursive: true, force: true, maxRetries: 3 }).catch(() => undefined);
}

/** Removes all else from a folder, and so whatever a crash has left there. */
export async function sweep(folder: string, isKept: (name: string) => boolean): Promise<void> {
  for (const name of namesIn(folder)) if (!isKept(name)) await remove(path.join(folder, name));
}
