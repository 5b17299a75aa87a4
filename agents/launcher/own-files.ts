import { readFile } from 'node:fs/promises';
import writeFileAtomic from 'write-file-atomic';
import { onceReleased } from '../../pets/base/held-open';

/** Empty for a file that cannot be read. */
export async function readLine(file: string): Promise<string> {
  return (await readFile(file, 'utf8').catch(() => '')).trimEnd();
}

export async function writeIfChanged(file: string, content: string, mode = 0o600): Promise<void> {
  if ((await readLine(file)) !== content.trimEnd())
    await onceReleased(() => writeFileAtomic(file, content, { mode }));
}
