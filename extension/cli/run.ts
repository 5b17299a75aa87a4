import type { ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import path from 'node:path';
import { userEnvironment } from '../../agents/launcher/user-environment';
import { EventSender } from '../../agents/payloads/plugin-sender';
import { classifyWords } from '../../agents/payloads/test-commands';
import { type EventBody, RUN_AGENT } from '../../agents/sessions/event';
import { errorCode, errorMessage, PetError } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { plainText } from '../../pets/base/plain-text';
import { findProgram, startProgram } from '../../pets/base/programs';
import { workingDirectory } from '../../pets/ipc/client';
import { isInForegroundByPs } from '../hub/probes/process-table.darwin';
import { readLinuxProcess } from '../hub/probes/process-table.linux';
import { complain } from './output';

const SIGNALS: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'];

/** Whether keys typed in the terminal signal this process's whole group. On Windows they reach all in the console. */
function isInForeground(): boolean {
  if (process.platform === 'win32') return true;
  return readLinuxProcess(process.pid)?.isInForeground ?? isInForegroundByPs(process.pid);
}

/** Wraps a command without changing it: its output, signals and exit code all pass through. */
export async function runCommand(words: string[], { pet }: { pet?: string }): Promise<void> {
  const sender = new EventSender(thisMachine());
  const { kind, exitIsVerdict } = classifyWords(words);
  const activity = kind === 'test' ? 'testing' : 'running';
  const who = { agent: RUN_AGENT, session: `${process.pid}-${Date.now()}`, project: workingDirectory() };
  const send = (body: EventBody): void =>
    sender.send({ ...body, ...who, pet: pet || undefined, isHeadless: true });
  send({ kind: 'tool-start', activity });

  const ending = await runToEnd(words).catch((error: unknown) => {
    const isMissing = errorCode(error) === 'ENOENT';
    const cause = isMissing
      ? 'was not found. Check its name'
      : `cannot be started (${plainText(errorCode(error) ?? errorMessage(error), 200)}). Check that it is executable`;
    complain(`"${plainText(words[0], 80)}" ${cause}.`);
    return isMissing ? 127 : 126;
  });
  const wasStopped = ending === 130 || SIGNALS.some((signal) => signal === ending);
  if (exitIsVerdict && !wasStopped)
    send({ kind: 'tool-end', activity, verdict: ending === 0 ? 'passed' : 'failed' });
  send({ kind: 'session-end', outcome: ending === 0 ? 'success' : wasStopped ? 'interrupted' : 'error' });
  await sender.flush();

  process.exitCode = typeof ending === 'number' ? ending : 128 + constants.signals[ending];
  if (typeof ending === 'string' && SIGNALS.includes(ending))
    process.removeAllListeners(ending).kill(process.pid, ending);
}

/** Gives the exit code, or the signal that ended it. */
function runToEnd([name = '', ...args]: string[]): Promise<number | NodeJS.Signals> {
  return new Promise((resolve, reject) => {
    // As in PowerShell, a program in the current folder must be named with its path.
    const program =
      process.platform === 'win32'
        ? findProgram(thisMachine(), /[\\/]/.test(name) ? path.resolve(name) : name)
        : name;
    if (!program) throw new PetError('ENOENT', 'There is no such program.');
    let child: ChildProcess | undefined;
    // Listening comes first, or an early signal would end us and leave the command running.
    for (const signal of SIGNALS) {
      // The terminal has already sent a typed Ctrl+C to the command, and a second one often means "force quit".
      process.on(
        signal,
        () => ((signal === 'SIGINT' || signal === 'SIGQUIT') && isInForeground()) || child?.kill(signal),
      );
    }
    child = startProgram([program, ...args], { stdio: 'inherit', env: userEnvironment(process.env) });
    child.on('exit', (code, signal) => resolve(signal ?? code ?? 1)).on('error', reject);
  });
}
