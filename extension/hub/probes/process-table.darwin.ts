import path from 'node:path';
import { SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import { type Command, outputOf } from '../../../pets/base/programs';
import { cachedLineage } from './listing-cache';
import { commandLinesIn, type ProcessInfo, type ProcessTable } from './process-table';

export function parsePsListing(listing: string): ProcessInfo[] {
  return [...listing.matchAll(/^ *(\d+) +(\d+) +(\S+) +(.+)$/gm)].map(
    ([, pid, parent, terminal = '', program = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      name: path.posix.basename(program.trim()),
      hasTerminal: !terminal.startsWith('?'),
    }),
  );
}

export function darwinProcessTable(machine: Machine): ProcessTable {
  const run = async (command: Command, timeoutMs?: number): Promise<string> =>
    (await outputOf(machine, command, { timeoutMs })) ?? '';
  return {
    cost: 'low',
    lineage: cachedLineage(async () =>
      parsePsListing(await run(['/bin/ps', '-axo', 'pid=,ppid=,tty=,comm='])),
    ),
    async stoppedAmong(pids) {
      const listing = await run(['/bin/ps', '-o', 'pid=', '-o', 'stat=', '-p', pids.join()], SECOND);
      return [...listing.matchAll(/^ *(\d+) +T/gm)].map(([, pid]) => Number(pid));
    },
    commandLines: async () => commandLinesIn(await run(['/bin/ps', '-xww', '-o', 'pid=', '-o', 'args='])),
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
          hasInEnvironment: (text) => rest.includes(text),
        }));
    },
  };
}
