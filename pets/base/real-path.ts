import { realpathSync } from 'node:fs';

/** With links resolved and in the disk's own letter case; as it is given if there is no such file. */
export function realPathOf(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    return file;
  }
}
