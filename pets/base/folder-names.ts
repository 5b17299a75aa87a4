import { readdirSync } from 'node:fs';

/** None for a folder that is absent or cannot be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}
