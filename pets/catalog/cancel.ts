import { addAbortListener } from 'node:events';
import { PetError } from '../base/errors';
import { t } from '../base/l10n';

function cancelledError(): PetError {
  return new PetError('cancelled', t('The download was cancelled.'));
}

export function stopIfCancelled(signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw cancelledError();
}

/** Stops waiting for `work`, which itself goes on. */
export function unlessCancelled<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  return new Promise((resolve, reject) => {
    if (signal) addAbortListener(signal, () => reject(cancelledError()));
    work.then(resolve, reject);
  });
}
