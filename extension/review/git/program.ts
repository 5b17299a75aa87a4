import path from 'node:path';
import { errorCode } from '../../../pets/base/errors';
import type { Machine } from '../../../pets/base/machine';
import { findProgram, HOMEBREW_FOLDERS, outputOf, startProgram } from '../../../pets/base/programs';
import { LIMITS } from '../limits';
import { ReviewProblem } from '../problem';

export interface Git {
  machine: Machine;
  program: string;
  /** Ends whatever is running. */
  signal: AbortSignal;
}

export interface GitRun {
  env: NodeJS.ProcessEnv;
  input?: Buffer;
  /** Some commands say "nothing found" or "they differ" with exit code 1. */
  mayExitWithOne?: boolean;
}

const APPLE_STUB = '/usr/bin/git';

export async function findGit(machine: Machine, signal: AbortSignal): Promise<Git> {
  const { platform, env } = machine;
  const usual = platform === 'win32' && env.ProgramFiles ? [path.join(env.ProgramFiles, 'Git', 'cmd')] : [];
  let program = findProgram(machine, 'git', usual);
  // Without the developer tools, running it would open a dialog that offers to install them.
  if (
    platform === 'darwin' &&
    program === APPLE_STUB &&
    !(await outputOf(machine, ['/usr/bin/xcode-select', '-p']))
  )
    program = findProgram({ ...machine, env: {} }, 'git', HOMEBREW_FOLDERS);
  if (!program) throw new ReviewProblem('no-git');
  return { machine, program, signal };
}

/** The editor may have been started from a hook or a rebase, whose variables would lead `git` elsewhere. */
export function withoutGitVariables(env: NodeJS.ProcessEnv, kept: string[] = []): NodeJS.ProcessEnv {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !/^GIT_/i.test(name) || kept.includes(name)),
  );
}

/** What it prints. Its complaints are dropped, since they may quote a file. */
export function runGit({ program, signal }: Git, args: string[], run: GitRun): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const child = startProgram([program, ...args], {
      env: run.env,
      cwd: path.dirname(program),
      stdio: ['pipe', 'pipe', 'ignore'],
      windowsHide: true,
    });
    const fail = (reason: unknown): void => {
      release();
      child.kill('SIGKILL');
      reject(reason);
    };
    const abort = (): void => fail(signal.reason);
    const timer = setTimeout(() => fail(new ReviewProblem('timeout')), LIMITS.gitMs);
    const release = (): void => {
      clearTimeout(timer);
      signal.removeEventListener('abort', abort);
    };
    signal.addEventListener('abort', abort);
    const chunks: Buffer[] = [];
    let bytes = 0;
    child.stdout?.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > LIMITS.outputBytes) fail(new ReviewProblem('too-many'));
      else chunks.push(chunk);
    });
    child.on('error', (error) => fail(errorCode(error) === 'ENOENT' ? new ReviewProblem('no-git') : error));
    child.on('close', (code, killedBy) => {
      release();
      if (code === 0 || (code === 1 && run.mayExitWithOne)) resolve(Buffer.concat(chunks));
      else reject(new ReviewProblem('failed', `git: ${code ?? killedBy}`));
    });
    child.stdin?.on('error', () => undefined).end(run.input);
  });
}
