import type { ChildProcess, SpawnOptions } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import path from 'node:path';
import spawn from 'cross-spawn';
import { expandHome, type Machine, thisMachine } from './machine';

/** The current folder may be anyone's project, so no program is looked for in it: Windows would look there first. */

const WINDOWS_PROGRAMS = { cmd: 'cmd.exe', powershell: 'WindowsPowerShell\\v1.0\\powershell.exe' };
const WINDOWS_ENDINGS = ['.exe', '.com', '.cmd', '.bat'];

export function windowsProgram({ env }: Machine, name: keyof typeof WINDOWS_PROGRAMS): string {
  return path.win32.join(
    env.SystemRoot || env.SYSTEMROOT || 'C:\\Windows',
    'System32',
    WINDOWS_PROGRAMS[name],
  );
}

export const POWERSHELL_FLAGS = ['-NoProfile', '-NonInteractive', '-Command'];

export function powerShellCommand(machine: Machine, script: string): Command {
  return [windowsProgram(machine, 'powershell'), ...POWERSHELL_FLAGS, script];
}

/** Without what a PowerShell 7 above us has left in the environment: its own policy, and modules that this one cannot load. */
export function powerShellOutput(machine: Machine, script: string): Promise<string | undefined> {
  const kept = Object.entries(machine.env).filter(
    ([name]) => !/^PS(?:ExecutionPolicyPreference|ModulePath)$/i.test(name),
  );
  return outputOf({ env: Object.fromEntries(kept) }, powerShellCommand(machine, script), {
    timeoutMs: 30_000,
  });
}

/** An editor that was started from the desktop may lack these on its PATH. */
export const HOMEBREW_FOLDERS = ['/opt/homebrew/bin', '/usr/local/bin'];

/** Finds a program as a shell would, but only in the absolute folders of PATH. */
export function findProgram(
  machine: Machine,
  command: string,
  extraFolders: string[] = [],
): string | undefined {
  const name = expandHome(machine, command);
  const folders = [...(machine.env.PATH ?? machine.env.Path ?? '').split(path.delimiter), ...extraFolders];
  const places = path.isAbsolute(name)
    ? [name]
    : folders.filter((folder) => path.isAbsolute(folder)).map((folder) => path.join(folder, name));
  const needsEnding =
    machine.platform === 'win32' && !WINDOWS_ENDINGS.includes(path.extname(name).toLowerCase());
  const endings = needsEnding ? WINDOWS_ENDINGS : [''];
  return places.flatMap((place) => endings.map((ending) => place + ending)).find(isExecutable);
}

function isExecutable(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export type Command = [program: string, ...args: string[]];

/** Arguments stay text, also for a batch file such as `npm.cmd`. */
export function startProgram([program, ...args]: Command, options: SpawnOptions): ChildProcess {
  // Without this variable, cross-spawn would start a batch file through a bare `cmd.exe`.
  if (process.platform === 'win32') process.env.ComSpec ||= windowsProgram(thisMachine(), 'cmd');
  return spawn(program, args, options);
}

interface RunOptions {
  input?: string;
  timeoutMs?: number;
  /** On Windows the arguments are joined with no quoting. */
  isVerbatim?: boolean;
}

/**
 * What a program prints, or undefined when it fails. It is given by its full path and runs in its own folder, since it
 * may look for programs in turn.
 */
export function outputOf(
  { env }: Pick<Machine, 'env'>,
  command: Command,
  { input = '', timeoutMs = 10_000, isVerbatim }: RunOptions = {},
): Promise<string | undefined> {
  return new Promise<string | undefined>((resolve) => {
    const child = startProgram(command, {
      env,
      cwd: path.dirname(command[0]),
      stdio: ['pipe', 'pipe', 'ignore'],
      signal: AbortSignal.timeout(timeoutMs),
      windowsHide: true,
      windowsVerbatimArguments: isVerbatim,
    });
    let output = '';
    child
      .on('error', () => resolve(undefined))
      .on('close', (code) => resolve(code === 0 ? output : undefined));
    child.stdout?.setEncoding('utf8').on('data', (text: string) => {
      output += text;
    });
    child.stdin?.on('error', () => undefined).end(input);
  }).catch(() => undefined);
}
