import type { ChangedTree } from '../format';
import { shallowFirst } from '../git/names';
import { OwnGitFolder } from '../git/own-folder';
import type { Git } from '../git/program';
import { LIMITS } from '../limits';
import type { Snapshot } from '../snapshot/format';
import { storeChanges } from './changed-files';
import { type Room, readChanges } from './contents';
import { differencesOf } from './differences';

/** Gathers the changes of a turn's trees in one folder, within the limits of one review. */
export class Comparison {
  readonly trees: ChangedTree[] = [];
  bytes = 0;
  /** How many changed files are not listed. */
  leftOut = 0;
  /** The last time that one of the changed files changed, up to its snapshot. */
  changedAt = 0;
  private readonly room: Room = { files: LIMITS.listedFiles, bytes: LIMITS.copiedBytes };

  constructor(
    private readonly git: Git,
    private readonly folder: string,
  ) {}

  async add(start: Snapshot, end: Snapshot): Promise<void> {
    const differences = await differencesOf(start, end);
    if (differences.length === 0) return;
    const own = new OwnGitFolder(this.git, end.folder, end.tree, end.settings);
    const listed = [
      ...differences.filter(({ before }) => before),
      ...shallowFirst(
        differences.filter(({ before }) => !before),
        ({ name }) => name,
      ),
    ].slice(0, this.room.files);
    const changes = await readChanges(own, [start, end], listed, this.room);
    this.room.files -= changes.length;
    this.leftOut += differences.length - listed.length;
    if (changes.length === 0) return;
    const { files, bytes } = await storeChanges(own, changes, this.folder, this.trees.length);
    this.trees.push({ root: end.tree.root, repository: end.tree.repository, files });
    this.bytes += bytes;
    for (const { changedAt } of changes)
      if (changedAt <= end.takenAt) this.changedAt = Math.max(this.changedAt, changedAt);
  }
}
