import { createHash } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import { lstat, open, readlink } from 'node:fs/promises';
import path from 'node:path';
import { errorCode } from '../../../pets/base/errors';
import { placeOf } from '../git/names';
import { LIMITS } from '../limits';
import { type DiskFile, MODES } from './format';

/** Files get their times from a coarse clock, so a change may seem this much earlier than it was. */
export const FILE_CLOCK_LAG_MS = 10;

/** Git's own test. */
export function isBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, 8000).includes(0);
}

/** Looks at the files of one worktree as Git does: what lies behind a link is not in it. */
export class Disk {
  private readonly folders = new Map<string, Promise<{ exists: boolean; changedAt: number }>>();

  constructor(private readonly root: string) {}

  async look(name: string): Promise<DiskFile> {
    const { exists, changedAt } = await this.folderOf(name);
    try {
      const stats = exists ? await lstat(placeOf(this.root, name)) : undefined;
      return stats?.isFile() || stats?.isSymbolicLink() ? described(name, stats) : { name, changedAt };
    } catch (error) {
      if (['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) return { name, changedAt };
      return { name, mode: MODES.file, stamp: '', changedAt, notCopied: 'unreadable' };
    }
  }

  /** The file as it was when it was read, with its bytes if they are fit to copy. */
  async read(file: DiskFile, hash: string): Promise<{ file: DiskFile; bytes?: Buffer }> {
    try {
      const read = await this.contentOf(file);
      if (!read.bytes) return { file: { ...read.file, notCopied: 'large' } };
      const id = createHash(hash).update(`blob ${read.bytes.length}\0`).update(read.bytes).digest('hex');
      if (isBinary(read.bytes)) return { file: { ...read.file, id, notCopied: 'binary' } };
      return { file: { ...read.file, id }, bytes: read.bytes };
    } catch (error) {
      const { name, changedAt } = file;
      return {
        file: errorCode(error) === 'ENOENT' ? { name, changedAt } : { ...file, notCopied: 'unreadable' },
      };
    }
  }

  private async contentOf(file: DiskFile): Promise<{ file: DiskFile; bytes?: Buffer }> {
    const place = placeOf(this.root, file.name);
    if (file.mode === MODES.link) return { file, bytes: await readlink(place, 'buffer') };
    // It may have become a link or a pipe since it was looked at.
    const handle = await open(place, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK);
    try {
      const bytes = (await handle.stat()).size <= LIMITS.fileBytes ? await handle.readFile() : undefined;
      return { file: described(file.name, await handle.stat()), bytes };
    } finally {
      await handle.close();
    }
  }

  /** For one that does not exist, the time is that of the nearest above it. */
  private folderOf(name: string): Promise<{ exists: boolean; changedAt: number }> {
    const folder = path.posix.dirname(name);
    const look = async (): Promise<{ exists: boolean; changedAt: number }> => {
      const above = folder === '.' ? { exists: true, changedAt: 0 } : await this.folderOf(folder);
      const stats = above.exists ? await lstat(placeOf(this.root, folder)).catch(() => undefined) : undefined;
      return stats?.isDirectory()
        ? { exists: true, changedAt: changeTimeOf(stats) }
        : { ...above, exists: false };
    };
    const found = this.folders.get(folder) ?? look();
    this.folders.set(folder, found);
    return found;
  }
}

function described(name: string, stats: Stats): DiskFile {
  const plain = stats.mode & 0o100 ? MODES.program : MODES.file;
  return {
    name,
    mode: stats.isSymbolicLink() ? MODES.link : plain,
    stamp: [stats.size, stats.mtimeMs, stats.ino].join(),
    changedAt: changeTimeOf(stats),
  };
}

/** Unlike the time of writing, no program can set it. */
function changeTimeOf({ ctimeMs }: Stats): number {
  return Math.floor(ctimeMs);
}
