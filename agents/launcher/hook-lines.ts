import { HOME_FOLDER_NAME, type Machine } from '../../pets/base/machine';
import { customHome, launcherPath, MANAGED_FLAG, petFlag, type Routing } from './commands';
import type { HookRunner } from './hook-runner';
import { MAY_WAIT_FLAG } from './hook-wire';
import { posixQuote, powerShellQuote } from './quoting';

/**
 * The command lines of hooks. Each carries its own guard: with the launcher gone it still gives only its reply and exits
 * 0, where Copilot would otherwise deny the user's tools. A Windows line is also valid `sh`, which may meet it in a
 * shared file: a syntax error there would exit with 2, and that means "block".
 */

interface HookOptions {
  agent: string;
  event?: string;
  /** What the agent must read on stdout to hear nothing. */
  reply?: string;
  /** Every way in which the line will be run. */
  runners: HookRunner[];
  /** The agent puts variables in for `$name` before the shell sees the line. */
  expandsVariables?: boolean;
  /** Its time limit leaves no room for being traced on Windows, as none of release 0.1.0 does. */
  isHurried?: boolean;
}

/** Every hook on Windows may have to wait for a PowerShell that starts cold, under a virus scanner. */
export const WINDOWS_HOOK_SECONDS = 15;

export function hookSeconds({ platform }: Machine, elsewhere: number): number {
  return platform === 'win32' ? WINDOWS_HOOK_SECONDS : elsewhere;
}

export function hookCommand({ machine, pet, project }: Routing, options: HookOptions): string {
  const { agent, event, runners, isHurried } = options;
  const args = [
    'hook',
    MANAGED_FLAG,
    '--agent',
    agent,
    ...(event ? ['--event', event] : []),
    ...(project ? ['--project-local'] : []),
    ...petFlag(pet),
    ...(machine.platform === 'win32' && !isHurried ? [MAY_WAIT_FLAG] : []),
  ].join(' ');
  if (machine.platform !== 'win32') return posixLine(machine, args, options);
  if (runners.every(({ shell }) => shell === 'powershell')) return powerShellLine(machine, args, options);
  if (runners.every(({ shell }) => shell === 'cmd')) return cmdLine(machine, args);
  if (runners.every(({ shell }) => shell === 'bash')) return gitBashLine(machine, args, options);
  return eitherShellLine(machine, args, options);
}

/** Bash hands a batch file's path to cmd as it is, and two shells must read it alike between double quotes. */
export function hasPlainLauncherPath(machine: Machine): boolean {
  return /^[\p{L}\p{M}\p{N} _.'~:\\@+-]+$/u.test(launcherPath(machine));
}

/** cmd may print what the user's AutoRun does. Bash reads the target as /dev/null, and PowerShell as an empty variable. */
// biome-ignore lint/suspicious/noTemplateCurlyInString: The shell expands it.
const DISCARD = '>${OPENPETS_UNSET-/dev/null} 2>&1';

const echoOf = (reply: string | undefined): string => (reply ? `; echo ${posixQuote(reply)}` : '');

function posixLine(machine: Machine, args: string, { reply, runners }: HookOptions): string {
  // Not $HOME, which an agent may expand itself before the shell sees the line, whatever characters it holds.
  const launcher = customHome(machine)
    ? posixQuote(launcherPath(machine))
    : `~/${HOME_FOLDER_NAME}/bin/openpets`;
  const guarded = `${launcher} ${args} >/dev/null 2>&1 || true`;
  if (runners.every(({ payload }) => payload === 'stdin')) return guarded + echoOf(reply);
  // A here-document goes to the line's last command, so there must be only one. Older fish has no braces for that.
  return `/bin/sh -c ${posixQuote(guarded + (reply ? `; echo ${JSON.stringify(reply)}` : ''))}`;
}

function powerShellLine(
  machine: Machine,
  args: string,
  { reply, runners, expandsVariables }: HookOptions,
): string {
  const [profile, silence] = expandsVariables
    ? // biome-ignore lint/suspicious/noTemplateCurlyInString: PowerShell expands it.
      ['${env:USERPROFILE}', '*>&1 | Out-Null']
    : ['$env:USERPROFILE', '*> $null'];
  const launcher = customHome(machine)
    ? powerShellQuote(launcherPath(machine))
    : `"${profile}\\${HOME_FOLDER_NAME}\\bin\\openpets.cmd"`;
  // Behind a pipe `try` is no keyword. The dot calls the launcher as `&` would, but cannot upset `sh`.
  const call = runners.some(({ payload }) => payload === 'piped-file')
    ? `.${launcher} ${args} ${silence}`
    : `try { & ${launcher} ${args} ${silence} } catch {}`;
  return `${call}${echoOf(reply)}; exit 0`;
}

/**
 * To `sh`, which would make a file named `nul`, all from the `#` on is a comment. To cmd that is a variable's value.
 * The launcher gets a cmd of its own, or its `exit` would be the line's. The `@` keeps that one from stripping the quotes.
 */
function cmdLine(machine: Machine, args: string): string {
  const launcher = customHome(machine)
    ? launcherPath(machine)
    : `%USERPROFILE%\\${HOME_FOLDER_NAME}\\bin\\openpets.cmd`;
  return `set OPENPETS_UNUSED= #& "%ComSpec%" /d /c @"${launcher}" ${args} >nul 2>&1 & exit 0`;
}

/** The batch file is preferred, since one script that starts another cuts the line of ancestors in Git Bash. */
function gitBashLine(machine: Machine, args: string, { reply }: HookOptions): string {
  const name = hasPlainLauncherPath(machine) ? 'openpets.cmd' : 'openpets';
  const home = customHome(machine)?.replaceAll('\\', '/');
  const launcher = home
    ? posixQuote(`${home}/bin/${name}`)
    : `"$USERPROFILE/${HOME_FOLDER_NAME}/bin/${name}"`;
  return `${launcher} ${args} >/dev/null 2>&1 || true${echoOf(reply)}`;
}

/**
 * For bash and PowerShell alike, and so only for a plain path: they share no variable for the home. PowerShell would
 * take a word that starts with a quote for a string.
 */
function eitherShellLine(machine: Machine, args: string, { reply }: HookOptions): string {
  const launcher = launcherPath(machine).replaceAll('\\', '/');
  return `${launcher.replace(/^([^/]*\/+)(.*)/, '$1"$2"')} ${args} ${DISCARD}${echoOf(reply)}; exit 0`;
}
