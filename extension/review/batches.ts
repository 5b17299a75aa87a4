import { setImmediate as nextTurn } from 'node:timers/promises';

const AT_ONCE = 16;
const BEFORE_PAUSE = 64 * AT_ONCE;

/** Works through a long list a few at a time, so that the hub's other work on the disk gets its turn. */
export async function mapInBatches<From, To>(
  items: From[],
  work: (item: From) => Promise<To>,
): Promise<To[]> {
  const results: To[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE) {
    results.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(work))));
    // Work that needs no disk would never let go of the thread.
    if (results.length % BEFORE_PAUSE === 0) await nextTurn();
  }
  return results;
}
