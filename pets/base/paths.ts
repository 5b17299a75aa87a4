import path from 'node:path';

/** Paths are compared as the system compares them. Its disks are taken to be formatted in its default way. */

/** The same for each spelling of a path that the system takes for one. It is only for comparing. */
export function comparable(file: string, platform = process.platform): string {
  if (platform === 'win32')
    return path.win32
      .normalize(file.replace(/^\\\\\?\\(UNC\\)?/, (_, share) => (share ? '\\\\' : '')))
      .replace(/(?<=[^:\\])\\$/, '')
      .toLowerCase();
  const plain = path.posix.normalize(file).replace(/(?<=.)\/$/, '');
  return platform === 'darwin' ? plain.normalize('NFC').toLowerCase() : plain;
}

/** Two that are absent count as the same. */
export function isSamePath(a: string | undefined, b: string | undefined): boolean {
  return a === b || (a !== undefined && b !== undefined && comparable(a) === comparable(b));
}

export function isInside(folder: string, file: string): boolean {
  const relative = path.relative(comparable(folder), comparable(file));
  return relative !== '..' && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}

export function longestHolding(folders: string[], directory: string | undefined): string | undefined {
  return folders
    .filter((folder) => directory && isInside(folder, directory))
    .sort((a, b) => b.length - a.length)[0];
}
