import { readFileSync } from 'node:fs';

/** Whether keys typed in the terminal signal this process's whole group. */
export function isInForeground(): boolean {
  if (process.platform !== 'linux') return process.stdin.isTTY || process.stderr.isTTY;
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const [, , group, , , foregroundGroup] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return group === foregroundGroup;
}
