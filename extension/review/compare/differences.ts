import { mapInBatches } from '../batches';
import { foldersOf } from '../git/names';
import { isOff } from '../git/settings';
import { Disk } from '../snapshot/disk';
import { type DiskFile, MODES, type Snapshot } from '../snapshot/format';
import { isOutsideCheckout, type Tracked } from '../snapshot/listing';
import { trackedThatMatter } from './listings';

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
  readonly uncommitted: Map<string, DiskFile>;
  private readonly hidden: Set<string>;

  constructor(
    snapshot: Snapshot,
    readonly tracked: Map<string, Tracked>,
  ) {
    this.uncommitted = new Map(snapshot.uncommitted.map((file) => [file.name, file]));
    this.hidden = new Set([...snapshot.ignored, ...snapshot.nested]);
  }

  version(name: string): Version | undefined {
    const file = this.uncommitted.get(name);
    if (!file) return this.tracked.get(name);
    return file.mode ? file : undefined;
  }

  isOutsideCheckout(name: string): boolean {
    const entry = this.tracked.get(name);
    return entry !== undefined && !this.uncommitted.has(name) && isOutsideCheckout(entry);
  }

  /** Git did not look at it: it is ignored, or in a repository of its own. */
  hides(name: string): boolean {
    return [name, ...foldersOf(name)].some((part) => this.hidden.has(part));
  }
}

/** The files that may differ between two snapshots of one tree. Only their content can tell for some. */
export async function differencesOf(start: Snapshot, end: Snapshot): Promise<Difference[]> {
  const tracked = await trackedThatMatter(start, end);
  const [earlier, later] = [new Files(start, tracked[0]), new Files(end, tracked[1])];
  const names = new Set(
    [earlier, later].flatMap((files) => [...files.uncommitted.keys(), ...files.tracked.keys()]),
  );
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
    if (before && after && !isModeChanged && isUntouched(before, after, now, start)) return [];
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
  if (after.id && (before.copy || (before.id && after.stamp))) return false;
  if (before.stamp !== undefined) return before.stamp === now.stamp;
  return !(before.id && after.id) && now.changedAt < start.beganAt;
}
