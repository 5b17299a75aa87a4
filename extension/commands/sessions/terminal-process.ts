import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { windowsProgram } from '../../../pets/base/programs';
import type { Launch } from './launch';

/** The editor closes a terminal with its process, and an error goes with it. So a fixed script waits after a failure. */

export interface TerminalProcess extends Pick<Launch, 'cwd' | 'env'> {
  shellPath: string;
  /** On Windows, one text is the command line as it stands. */
  shellArgs: string[] | string;
}

/** With job control, Ctrl+C reaches only the program. After Ctrl+Z it goes on at once, as there is no prompt for `fg`. */
const SCRIPT = [
  'notice=$1; shift; set -m; "$@"; code=$?',
  'while [ $code -gt 128 ]; do case $(kill -l $code 2>&1) in *TSTP|*STOP) fg >/dev/null; code=$?;; *) break;; esac; done',
  'case $code in 0|130) ;; *) printf "\\n%s\\n" "$notice"; read -r line;; esac',
].join('; ');

export function terminalProcess(machine: Machine, launch: Launch): TerminalProcess {
  // The editor may have been started in tmux, which then refuses to attach, and agents would name a pane that is not theirs.
  const env = { ...launch.env, TMUX: null, TMUX_PANE: null };
  if (machine.platform === 'win32') return windowsProcess(machine, { ...launch, env });
  const notice = t('It ended with an error. Press Enter to close this terminal.');
  return {
    shellPath: '/bin/sh',
    shellArgs: ['-c', SCRIPT, 'sh', notice, ...launch.command],
    cwd: launch.cwd,
    env,
  };
}

/** A batch file, such as npm's `codex.cmd`, gets its arguments only as text that cmd.exe reads. */
function windowsProcess(machine: Machine, { command, cwd, env }: Launch): TerminalProcess {
  const [program, ...args] = command;
  const isBatch = /\.(?:cmd|bat)$/i.test(program);
  const isOnShare = cwd !== undefined && /^[\\/]{2}/.test(cwd);
  const suitsCmd = !isOnShare && args.every((arg) => /^[\w.=-]+$/.test(arg));
  if (!suitsCmd && !isBatch) return { shellPath: program, shellArgs: args, cwd, env };
  if (!suitsCmd)
    throw new PetError(
      'no_batch',
      t(
        'cmd.exe cannot start {0} in that folder. Name an .exe in "openpets.agentCommands", or start it yourself.',
        program,
      ),
    );
  const wait = '(pause & exit 0)';
  const line = `"%OPENPETS_PROGRAM%" ${args.join(' ')} & if errorlevel 1 ${wait} else if not errorlevel 0 ${wait}`;
  return {
    shellPath: windowsProgram(machine, 'cmd'),
    shellArgs: `/d /v:off /s /c "${line}"`,
    cwd,
    env: {
      ...env,
      // What a variable holds is not read for variables again, so the path may have a percent sign.
      OPENPETS_PROGRAM: program,
      // npm's batch files run a bare `node`, which would be looked for in the project first.
      ...(isBatch && { NoDefaultCurrentDirectoryInExePath: '1' }),
    },
  };
}
