import { randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from '../../../pets/base/folder-names';
import { move } from '../../../pets/base/held-open';
import type { Machine } from '../../../pets/base/machine';
import { fileNameOf, PRIVATE_FILE, PRIVATE_FOLDER, partFolder, turnFolder } from '../../review/folders';
import { HEAD_FILE, LIST_FILE, type ReviewHead, type ReviewList } from '../../review/format';
import { LIMITS } from '../../review/limits';
import { type RecentFile, readHeads, recentFilesOf } from '../../review/stored';
import { remove, sweep } from './files';

/** The finished reviews: it adds them, prunes them, and knows enough of them for the view. */
export class FinishedReviews {
  revision = randomUUID();
  /** By the name of its folder. One that could not be written is only here. */
  private readonly heads: Map<string, ReviewHead>;
  private readonly drafts = new Set<string>();
  private readonly recentFiles = new Map<string, Map<string, RecentFile>>();

  constructor(
    private readonly machine: Machine,
    private readonly onChange: () => void,
  ) {
    this.heads = new Map(readHeads(machine).map((head) => [fileNameOf(head.turn), head]));
  }

  headOf(turnId: string): ReviewHead | undefined {
    return this.heads.get(fileNameOf(turnId));
  }

  recentFilesOf(key: string): Map<string, RecentFile> {
    const files = this.recentFiles.get(key) ?? recentFilesOf(this.machine, this.newestFirst(), key);
    this.recentFiles.set(key, files);
    return files;
  }

  /** `fill` writes the copies into a folder that no reader sees until it is complete. */
  async add(fill: (folder: string) => Promise<{ head: ReviewHead; list: ReviewList }>): Promise<void> {
    const name = `draft-${randomUUID()}`;
    const draft = path.join(partFolder(this.machine, 'turns'), name);
    this.drafts.add(name);
    let folder = '';
    try {
      await mkdir(draft, PRIVATE_FOLDER);
      const { head, list } = await fill(draft);
      const text = JSON.stringify(list);
      const counted = { ...head, bytes: head.bytes + text.length };
      await writeFile(path.join(draft, LIST_FILE), text, PRIVATE_FILE);
      await writeFile(path.join(draft, HEAD_FILE), JSON.stringify(counted), PRIVATE_FILE);
      folder = turnFolder(this.machine, head.turn);
      this.drafts.add(path.basename(folder));
      await remove(folder);
      await move(draft, folder);
      this.remember(counted);
    } finally {
      for (const done of [name, path.basename(folder)]) this.drafts.delete(done);
      await remove(draft);
    }
  }

  remember(head: ReviewHead): void {
    this.heads.set(fileNameOf(head.turn), head);
    this.changed([head]);
  }

  /** Its folder goes at the next pruning. */
  forget(turnId: string): void {
    const head = this.heads.get(fileNameOf(turnId));
    if (head && this.heads.delete(fileNameOf(turnId))) this.changed([head]);
  }

  async prune(now: number, signal: AbortSignal): Promise<void> {
    const folder = partFolder(this.machine, 'turns');
    const present = new Set(namesIn(folder));
    let bytes = 0;
    const old = this.newestFirst().filter((head, index) => {
      bytes += head.bytes;
      const isGone = !head.problem && !present.has(fileNameOf(head.turn));
      return (
        isGone || index >= LIMITS.reviews || bytes > LIMITS.reviewBytes || head.endedAt < now - LIMITS.ageMs
      );
    });
    for (const { turn } of old) this.heads.delete(fileNameOf(turn));
    const isKept = (name: string): boolean => signal.aborted || this.drafts.has(name) || this.heads.has(name);
    await sweep(folder, isKept);
    if (old.length > 0) this.changed(old);
  }

  private newestFirst(): ReviewHead[] {
    return [...this.heads.values()].sort((a, b) => b.endedAt - a.endedAt);
  }

  private changed(heads: ReviewHead[]): void {
    for (const { key } of heads) this.recentFiles.delete(key);
    this.revision = randomUUID();
    this.onChange();
  }
}
