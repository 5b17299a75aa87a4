import { readFileSync, statSync } from 'node:fs';

/** Undefined when the file is absent, special or too large. */
export function readSmallFile(file: string, maxBytes: number): Buffer | undefined {
  try {
    const stats = statSync(file);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}
