import { hasElapsed, MINUTE } from '../../../pets/base/clock';
import { MAX_DEPTH, type ProcessInfo, type ProcessTable } from './process-table';

/** Ways to ask seldom, where each question starts a program. */

/** A process keeps its ancestors, and macOS takes far longer than this to come round to an id again. */
const FRESH_MS = MINUTE;

/** Asks for one process at a time, and for none that it has lately seen. */
export function cachedLineage(
  find: (pid: number) => Promise<ProcessInfo | undefined>,
): ProcessTable['lineage'] {
  const seen = new Map<number, { at: number; found: Promise<ProcessInfo | undefined> }>();
  const ask = (pid: number): Promise<ProcessInfo | undefined> => {
    const known = seen.get(pid) ?? { at: Date.now(), found: find(pid) };
    seen.set(pid, known);
    return known.found.then((found) => found ?? void seen.delete(pid));
  };
  return async (pid) => {
    for (const [other, { at }] of seen) if (hasElapsed(at, FRESH_MS, Date.now())) seen.delete(other);
    const lineage: ProcessInfo[] = [];
    let next = await ask(pid);
    while (next && lineage.push(next) < MAX_DEPTH)
      next = next.parent > 0 ? await ask(next.parent) : undefined;
    return lineage;
  };
}

/**
 * Windows gives an id to another process at once, so no listing is used again. One runs at a time, and all who ask
 * meanwhile share the next.
 */
export function sharedListing<T>(list: () => Promise<T>): () => Promise<T> {
  let running: Promise<unknown> = Promise.resolve();
  let next: Promise<T> | undefined;
  return () => {
    next ??= running.then(() => {
      next = undefined;
      return list();
    });
    running = next.then(() => undefined);
    return next;
  };
}
