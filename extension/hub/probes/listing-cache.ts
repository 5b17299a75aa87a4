import { hasElapsed, SECOND } from '../../../pets/base/clock';
import { lineageIn, type ProcessInfo, type ProcessTable } from './process-table';

/** A process keeps its ancestors, but its id may go to another once it has ended. */
const FRESH_MS = 10 * SECOND;

/** For systems where a program must list every process. One listing serves all who ask for a process that it has. */
export function cachedLineage(list: () => Promise<ProcessInfo[]>): ProcessTable['lineage'] {
  const newListing = (): { at: number; byPid: Promise<Map<number, ProcessInfo>> } => ({
    at: Date.now(),
    byPid: list().then((rows) => new Map(rows.map((row) => [row.pid, row]))),
  });
  let latest: ReturnType<typeof newListing> | undefined;
  return async (pid) => {
    const known = latest;
    const hasIt = known && !hasElapsed(known.at, FRESH_MS, Date.now()) && (await known.byPid).has(pid);
    // A listing that someone else began meanwhile is newer than this question.
    if (!latest || (!hasIt && latest === known)) latest = newListing();
    const byPid = await (hasIt ? known : latest).byPid;
    return lineageIn((id) => byPid.get(id), pid);
  };
}
