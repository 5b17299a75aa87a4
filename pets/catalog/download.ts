import { Alarm } from '../base/alarm';
import { SECOND } from '../base/clock';
import { errorCode, PetError } from '../base/errors';
import { parseJson } from '../base/json';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import { decodeText } from '../base/text-encoding';
import { readPreferences } from '../store/preferences';
import { stopIfCancelled } from './cancel';

/** Each kind of download has one place that it may come from, a size, and a time for which nothing may come. */
const RULES = {
  index: { prefix: 'https://openpets.dev/pets/catalog.', maxBytes: 1_000_000, stallMs: 10 * SECOND },
  page: { prefix: 'https://openpets.dev/pets/catalog.v3/', maxBytes: 1_000_000, stallMs: 10 * SECOND },
  image: { prefix: 'https://openpets.dev/pets/', maxBytes: 4 * 1024 * 1024, stallMs: 20 * SECOND },
  zip: { prefix: 'https://zip.openpets.dev/pets/', maxBytes: 50 * 1024 * 1024, stallMs: 30 * SECOND },
};

export interface Transfer {
  signal?: AbortSignal;
  onProgress?(bytes: number, total: number | undefined): void;
}

export function catalogError(message: string): PetError {
  return new PetError('catalog_error', message);
}

/** `OPENPETS_CATALOG_MIRROR` sends the requests to a server on this machine, after the same checks. */
function addressOf(machine: Machine, kind: keyof typeof RULES, address: string): string {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url?.href.startsWith(RULES[kind].prefix))
    throw catalogError(
      t('The catalog points outside openpets.dev, so nothing was fetched. Report the pet to the catalog.'),
    );
  const mirror = machine.env.OPENPETS_CATALOG_MIRROR;
  if (!mirror) return url.href;
  if (!/^http:\/\/127\.0\.0\.1:\d+$/.test(mirror))
    throw catalogError(
      t('OPENPETS_CATALOG_MIRROR must look like http://127.0.0.1:8080. Correct or unset it.'),
    );
  return mirror + url.pathname;
}

export async function download(
  machine: Machine,
  kind: keyof typeof RULES,
  address: string,
  { signal, onProgress }: Transfer = {},
): Promise<Buffer> {
  if (readPreferences(machine).catalogOff)
    throw new PetError(
      'catalog_off',
      t('The catalog is turned off. Turn on the setting "openpets.catalog.enabled" to use it.'),
    );
  const { maxBytes, stallMs } = RULES[kind];
  const url = addressOf(machine, kind, address);
  const stopped = new AbortController();
  const stall = new Alarm(() => stopped.abort());
  let isReached = false;
  try {
    stall.setIn(stallMs);
    const response = await fetch(url, {
      redirect: 'manual',
      signal: AbortSignal.any([stopped.signal, ...(signal ? [signal] : [])]),
    });
    isReached = true;
    stall.setIn(stallMs);
    if (!response.ok || !response.body)
      throw catalogError(t('The catalog answered with HTTP {0}. Try again later.', response.status));
    const total = Number(response.headers.get('content-length')) || undefined;
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of response.body) {
      stall.setIn(stallMs);
      chunks.push(chunk);
      bytes += chunk.length;
      if (Math.max(bytes, total ?? 0) > maxBytes)
        throw catalogError(
          t('The download is larger than the limit, and was stopped. Report the pet to the catalog.'),
        );
      onProgress?.(bytes, total);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    if (errorCode(error) === 'catalog_error') throw error;
    stopIfCancelled(signal);
    const cause = isReached
      ? t('The download broke off.')
      : t('The catalog at openpets.dev cannot be reached.');
    const problem = stopped.signal.aborted
      ? t('The download stalled: nothing came for {0} seconds.', stallMs / SECOND)
      : cause;
    throw new PetError('offline', `${problem} ${t('Check your connection, then try again.')}`);
  } finally {
    stall.dispose();
    stopped.abort();
  }
}

export async function downloadJson(
  machine: Machine,
  kind: 'index' | 'page',
  address: string,
  signal?: AbortSignal,
): Promise<unknown> {
  return parseJson(decodeText(await download(machine, kind, address, { signal })));
}
