import type { SpawnOptions } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { thisMachine } from '../../pets/machine';
import { findProgram } from '../../pets/programs';

/** Quotes one argument for cmd, so that it stays text. A batch file parses its arguments a second time. */
export function cmdArgument(word: string): string {
  const quoted = `"${word.replace(/(\\*)("|$)/g, (_, slashes: string, quote: string) => slashes + slashes + (quote && '\\"'))}"`;
  return quoted.replace(/[()%!^"<>&|]/g, '^^^$&');
}

/** Starts a program with this terminal and no shell; on Windows, batch files such as `npm.cmd` need one. */
export function spawnArguments([name = '', ...args]: string[]): [string, string[], SpawnOptions] {
  const program = process.platform === 'win32' ? (findProgram(thisMachine(), name) ?? name) : name;
  if (process.platform !== 'win32' || !/\.(?:cmd|bat)$/i.test(program))
    return [program, args, { stdio: 'inherit' }];
  const line = [`"${program}"`, ...args.map(cmdArgument)].join(' ');
  return ['cmd.exe', ['/d', '/s', '/c', `"${line}"`], { stdio: 'inherit', windowsVerbatimArguments: true }];
}

/** Whether keys typed in the terminal signal this process's whole group. */
export function isInForeground(): boolean {
  if (process.platform !== 'linux') return process.stdin.isTTY || process.stderr.isTTY;
  const stat = readFileSync('/proc/self/stat', 'utf8');
  const [, , group, , , foregroundGroup] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return group === foregroundGroup;
}
