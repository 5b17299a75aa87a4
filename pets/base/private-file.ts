import writeFileAtomic from 'write-file-atomic';

/** Whole or not at all, and for this user only. It does not wait for the disk, since it blocks the editor's thread. */
export function writePrivateFile(file: string, text: string): void {
  writeFileAtomic.sync(file, text, { mode: 0o600, fsync: false });
}
