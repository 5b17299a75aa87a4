import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import { type Command, outputOf } from '../../../pets/base/programs';
import { cachedLineage } from './listing-cache';
import type { ProcessInfo, ProcessTable } from './process-table';

const COLUMNS = ['pid', 'ppid', 'tty', 'stat', 'lstart', 'comm'].flatMap((name) => ['-o', `${name}=`]);

export function parsePsListing(listing: string): ProcessInfo[] {
  const rows = listing.matchAll(/^ *(\d+) +(\d+) +(\S+) +([^Z\s])\S* +(\w+ \w+ +\d+ [\d:]+ \d+) +(.+)$/gm);
  return [...rows].map(([, pid, parent, terminal = '', state, started, program = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    // One that is exiting has its name in brackets.
    name: path.posix.basename(program.trim().replace(/^\((.*)\)$/, '$1')),
    hasTerminal: !terminal.startsWith('?'),
    isStopped: state === 'T',
    bornAt: Date.parse(`${started} UTC`),
  }));
}

/** Whether keys typed in its terminal signal the process's group. It blocks, so that a signal can be judged at once. */
export function isInForegroundByPs(pid: number): boolean {
  const { stdout } = spawnSync('/bin/ps', ['-o', 'pgid=', '-o', 'tpgid=', '-p', String(pid)], {
    encoding: 'utf8',
  });
  return /^ *(\d+) +\1$/m.test(stdout ?? '');
}

export function darwinProcessTable(machine: Machine): ProcessTable {
  const run = async (command: Command, timeoutMs?: number, env = machine.env): Promise<string> =>
    (await outputOf({ env }, command, { timeoutMs })) ?? '';
  // Without the user's language and time zone, the start is always written the same way.
  const current = async (pids: number[]): Promise<ProcessInfo[]> =>
    parsePsListing(await run(['/bin/ps', '-ww', ...COLUMNS, '-p', pids.join()], undefined, { TZ: 'UTC0' }));
  return {
    cost: 'low',
    lineage: cachedLineage(async (pid) => (await current([pid]))[0]),
    current,
    stoppedAmong: async (pids) =>
      (await current(pids)).flatMap(({ pid, isStopped }) => (isStopped ? pid : [])),
    async commandLines() {
      const listing = await run(['/bin/ps', '-xww', '-o', 'pid=', '-o', 'args=']);
      return [...listing.matchAll(/^ *(\d+) (.+)$/gm)].map(([, pid, text = '']) => ({
        pid: Number(pid),
        text: text.trim(),
      }));
    },
    // `ps` does not quote, so the words of a prompt come as arguments too.
    argumentsOf: async (pid) =>
      (await run(['/bin/ps', '-ww', '-o', 'args=', '-p', String(pid)], SECOND)).trim().split(' ').slice(1),
    async children(parent) {
      const pids = (await run(['/usr/bin/pgrep', '-P', String(parent)], SECOND)).match(/\d+/g);
      if (!pids) return [];
      const listing = await run(
        ['/bin/ps', 'eww', '-o', 'etime=', '-o', 'command=', '-p', pids.join()],
        SECOND,
      );
      // The age is in whole seconds, so one under a second cannot yet be told from a passing helper.
      return [...listing.matchAll(/^ *(\d\d):(\d\d) (.*)$/gm)]
        .map(([, minutes, seconds, rest = '']) => ({ age: Number(minutes) * 60 + Number(seconds), rest }))
        .filter(({ age }) => age > 0)
        .map(({ age, rest }) => ({
          startedAt: Date.now() - (age + 1) * SECOND,
          // macOS hides the environment of its own programs, the shells among them.
          hasInEnvironment: (text) =>
            rest.includes(text) || (/ (?:PATH|HOME)=/.test(rest) ? false : undefined),
        }));
    },
  };
}
