import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { errorCode, PetError } from './errors';
import { t } from './l10n';

/** The shortest that the library allows: how long a killed holder keeps others out. */
const OUR_STALE_MS = 2000;
const RETRY_MS = 25;

/** Runs `work` while holding the folder `<file>.lock`. The file itself need not exist. */
export async function withLock<T>(file: string, work: () => Promise<T>, staleMs = OUR_STALE_MS): Promise<T> {
  const release = await acquire(file, staleMs, Date.now() + staleMs + 8000);
  try {
    return await work();
  } finally {
    // A lock that was taken over as stale is no longer ours to release.
    await release().catch(() => undefined);
  }
}

/** Only a busy lock is worth waiting for; the library's own retries would also repeat a read-only disk's error. */
async function acquire(file: string, stale: number, deadline: number): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lock(file, { realpath: false, stale, onCompromised: () => undefined });
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
      if (Date.now() > deadline)
        throw new PetError('locked', t('Another program is holding {0}.lock. Try again in a moment.', file));
      await sleep(RETRY_MS);
    }
  }
}
