import { readFile } from 'node:fs/promises';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { foldersOf, recordsOf } from '../git/names';
import { listingFile, MODES, type Snapshot } from '../snapshot/format';
import { parseTracked, type Tracked } from '../snapshot/listing';

const RECORDS_AT_ONCE = 5000;

/** Sorts after every name. */
const END = '\uffff';

const nameIn = (record: string | undefined): string => record?.slice(record.indexOf('\t') + 1) ?? END;

async function recordsIn({ folder, uncommitted }: Snapshot): Promise<string[]> {
  const records = await recordsOf(await readFile(listingFile(folder)));
  // Git looks through a link that has taken a folder's place, and may find the folder's files unchanged.
  const links = new Set(uncommitted.flatMap(({ name, mode }) => (mode === MODES.link ? name : [])));
  if (links.size === 0) return records;
  return records.filter((record) => !foldersOf(nameIn(record)).some((folder) => links.has(folder)));
}

/**
 * Of each snapshot's tracked files, by name, those that are uncommitted in either or listed differently. Both listings
 * are sorted, so the many that are alike are passed over.
 */
export async function trackedThatMatter(
  start: Snapshot,
  end: Snapshot,
): Promise<[Map<string, Tracked>, Map<string, Tracked>]> {
  const [earlier, later] = [await recordsIn(start), await recordsIn(end)];
  const uncommitted = new Set([...start.uncommitted, ...end.uncommitted].map(({ name }) => name));
  const [before, after] = [new Map<string, Tracked>(), new Map<string, Tracked>()];
  let [left, right] = [0, 0];
  for (let steps = 1; left < earlier.length || right < later.length; steps += 1) {
    const [old = '', current = ''] = [earlier[left], later[right]];
    const [oldName, name] = [nameIn(earlier[left]), nameIn(later[right])];
    // A file that seems changed has a second record, so its first must be kept on both sides.
    const hasSecond = nameIn(earlier[left + 1]) === name || nameIn(later[right + 1]) === name;
    const matters = old !== current || hasSecond || uncommitted.has(name);
    if (oldName <= name) {
      if (matters) before.set(oldName, parseTracked(old));
      left += 1;
    }
    if (name <= oldName) {
      if (matters) after.set(name, parseTracked(current));
      right += 1;
    }
    if (steps % RECORDS_AT_ONCE === 0) await nextTurn();
  }
  return [before, after];
}
