import { readFile } from 'node:fs/promises';
import { mapInBatches } from '../batches';
import { eachRecord, foldersOf } from '../git/names';
import { isOff } from '../git/settings';
import { Disk } from '../snapshot/disk';
import { type DiskFile, listingFile, MODES, type Snapshot } from '../snapshot/format';
import { isOutsideCheckout, parseTracked } from '../snapshot/listing';

/** A file in one snapshot. Without a `stamp`, its content is the repository's object `id`. */
export type Version = Omit<DiskFile, 'name' | 'changedAt'>;

export interface Difference {
  name: string;
  before?: Version;
  after?: Version;
  isModeChanged: boolean;
  /** When it last changed on disk. */
  changedAt: number;
}

/** One snapshot's files by name. */
class Files {
  readonly records = new Map<string, string>();
  readonly uncommitted: Map<string, DiskFile>;
  private readonly hidden: Set<string>;

  private constructor(snapshot: Snapshot) {
    this.uncommitted = new Map(snapshot.uncommitted.map((file) => [file.name, file]));
    this.hidden = new Set([...snapshot.ignored, ...snapshot.nested]);
  }

  static async of(snapshot: Snapshot): Promise<Files> {
    const files = new Files(snapshot);
    // Git looks through a link that has taken a folder's place, and may find the folder's files unchanged.
    const links = snapshot.uncommitted.flatMap(({ name, mode }) => (mode === MODES.link ? `${name}/` : []));
    await eachRecord(await readFile(listingFile(snapshot.folder)), (record) => {
      const name = record.slice(record.indexOf('\t') + 1);
      if (!links.some((link) => name.startsWith(link))) files.records.set(name, record);
    });
    return files;
  }

  version(name: string): Version | undefined {
    const [file, record] = [this.uncommitted.get(name), this.records.get(name)];
    if (file) return file.mode ? file : undefined;
    return record === undefined ? undefined : parseTracked(record);
  }

  isOutsideCheckout(name: string): boolean {
    const record = this.records.get(name);
    return record !== undefined && !this.uncommitted.has(name) && isOutsideCheckout(parseTracked(record));
  }

  /** Git did not look at it: it is ignored, or in a repository of its own. */
  hides(name: string): boolean {
    return [name, ...foldersOf(name)].some((part) => this.hidden.has(part));
  }
}

/** The files that may differ between two snapshots of one tree. Only their content can tell for some. */
export async function differencesOf(start: Snapshot, end: Snapshot): Promise<Difference[]> {
  const [earlier, later] = [await Files.of(start), await Files.of(end)];
  const names = new Set([...earlier.uncommitted.keys(), ...later.uncommitted.keys()]);
  for (const [name, record] of earlier.records) if (later.records.get(name) !== record) names.add(name);
  for (const name of later.records.keys()) if (!earlier.records.has(name)) names.add(name);
  const disk = new Disk(end.tree.root);
  const lacks = (setting: string): boolean => isOff(end.settings[setting] ?? 'true');
  const modeOf = ({ mode }: Version): string | undefined =>
    (mode === MODES.program && lacks('core.filemode')) || (mode === MODES.link && lacks('core.symlinks'))
      ? MODES.file
      : mode;

  const differences = await mapInBatches([...names], async (name): Promise<Difference | []> => {
    let [before, after] = [earlier.version(name), later.version(name)];
    const isModeChanged = Boolean(before && after && modeOf(before) !== modeOf(after));
    if (before && after && !isModeChanged && isSameContent(before, after)) return [];
    const now = later.uncommitted.get(name) ?? (await disk.look(name));
    if (later.isOutsideCheckout(name)) after = undefined;
    if (earlier.isOutsideCheckout(name) && !after) return [];
    // A file that Git ignores at one end is missing from that snapshot, but was neither made nor deleted.
    if (before && !after && now.mode && (now.notCopied || later.hides(name)))
      after = { notCopied: 'ignored', ...now };
    if (!before && after && earlier.hides(name)) before = { mode: after.mode, notCopied: 'ignored' };
    if (!before && !after) return [];
    if (
      before &&
      after &&
      !isModeChanged &&
      !(before.copy && after.id) &&
      isUntouched(before, after, now, start)
    )
      return [];
    return { name, before, after, isModeChanged, changedAt: now.changedAt };
  });
  return differences.flat();
}

/** What happens inside a nested repository shows in its own snapshots. */
function isSameContent(before: Version, after: Version): boolean {
  return before.mode === MODES.repository || (before.id !== undefined && before.id === after.id);
}

/** For content that was not read on both sides. */
function isUntouched(before: Version, after: Version, now: DiskFile, start: Snapshot): boolean {
  if (before.stamp !== undefined) return before.stamp === now.stamp;
  return !(before.id && after.id) && now.changedAt < start.beganAt;
}
