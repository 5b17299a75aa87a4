import path from 'node:path';
import { expandHome, thisMachine } from '../../pets/base/machine';

/** PowerShell and cmd leave a `~` as it is, and Git Bash a path with an apostrophe, such as `/c/Users/O'Neil`. */
export function typedPath(file: string): string {
  const expanded = expandHome(thisMachine(), file);
  return path.resolve(process.platform === 'win32' ? expanded.replace(/^\/([a-z])\//i, '$1:/') : expanded);
}
