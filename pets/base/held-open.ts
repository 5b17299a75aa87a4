import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './errors';

/** Windows refuses to replace or move a file while a reader, an indexer or a virus scanner has it open. */

const PATIENCE_MS = 2000;
const RETRY_MS = 20;

export function mayBeHeldOpen(error: unknown): boolean {
  return process.platform === 'win32' && ['EPERM', 'EBUSY', 'EACCES'].includes(errorCode(error) ?? '');
}

/** Repeats work that renames a file, for as long as another program may just be reading it. */
export async function onceReleased<T>(work: () => T | Promise<T>): Promise<T> {
  for (const startedAt = performance.now(); ; await sleep(RETRY_MS)) {
    try {
      return await work();
    } catch (error) {
      if (!mayBeHeldOpen(error) || performance.now() - startedAt > PATIENCE_MS) throw error;
    }
  }
}

export function move(from: string, to: string): Promise<void> {
  return onceReleased(() => rename(from, to));
}
