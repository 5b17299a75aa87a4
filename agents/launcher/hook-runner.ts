import { userInfo } from 'node:os';
import path from 'node:path';
import type { Machine } from '../../pets/base/machine';
import { type Command, findProgram, POWERSHELL_FLAGS, windowsProgram } from '../../pets/base/programs';
import { powerShellQuote } from './quoting';

/** One way in which an agent runs a hook's line. */
export interface HookRunner {
  /** Which of the agent's programs does so, if it has several. */
  program?: string;
  /** `user` is the account's login shell if that is bash or zsh, and else `sh`. On Windows, `bash` is Git's. */
  shell: 'sh' | 'bash' | 'user' | 'powershell' | 'cmd';
  /** The payload is the shell's stdin, a here-document after the line, or a file that is piped into the line. */
  payload: 'stdin' | 'here-document' | 'piped-file';
  /** What the agent adds to the line. */
  suffix?: string;
}

export type HookRunners = Record<'posix' | 'windows', HookRunner[]>;

export function runnersOn({ platform }: Machine, runners: HookRunners): HookRunner[] {
  return platform === 'win32' ? runners.windows : runners.posix;
}

export function findShell(machine: Machine, { shell }: HookRunner): string | undefined {
  if (shell === 'powershell' || shell === 'cmd') return windowsProgram(machine, shell);
  if (machine.platform === 'win32') return findGitBash(machine);
  if (shell === 'bash') return findProgram(machine, 'bash');
  return (shell === 'user' && loginShell()) || '/bin/sh';
}

function loginShell(): string | undefined {
  try {
    return userInfo().shell?.match(/.*\/(?:ba|z)sh$/)?.[0];
  } catch {
    return undefined; // A container's user may have no account.
  }
}

/** Not the `bash` on PATH, which is often WSL's. */
function findGitBash(machine: Machine): string | undefined {
  const { CLAUDE_CODE_GIT_BASH_PATH: named, ProgramFiles: programs = 'C:\\Program Files' } = machine.env;
  const git = findProgram(machine, 'git');
  const homes = [
    ...(git ? ['../..', '../../..'].map((up) => path.join(git, up)) : []),
    path.join(programs, 'Git'),
  ];
  return [...(named ? [named] : []), ...homes.map((home) => path.join(home, 'bin', 'bash.exe'))].find(
    (file) => findProgram(machine, file),
  );
}

interface Payload {
  text: string;
  /** Holds the same text. */
  file: string;
}

/** What the agent starts, and what it writes to that program's stdin. */
export function hookRun(
  shell: string,
  runner: HookRunner,
  line: string,
  { text, file }: Payload,
): { command: Command; input: string; isVerbatim?: boolean } {
  const whole = line + (runner.suffix ?? '');
  // As Node does for `shell: true`. cmd knows no escape for a quote.
  if (runner.shell === 'cmd')
    return { command: [shell, '/d', '/s', '/c', `"${whole}"`], input: text, isVerbatim: true };
  const script = {
    stdin: whole,
    'here-document': `${whole} <<'END_OF_PAYLOAD'\n${text}\nEND_OF_PAYLOAD`,
    'piped-file': `$OutputEncoding = [Text.Encoding]::UTF8; Get-Content -LiteralPath ${powerShellQuote(file)} -Raw | & { $input | ${whole} }`,
  }[runner.payload];
  const flags = runner.shell === 'powershell' ? POWERSHELL_FLAGS : ['-c'];
  return { command: [shell, ...flags, script], input: runner.payload === 'stdin' ? text : '' };
}
