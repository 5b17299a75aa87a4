import { readdirSync, readFileSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { uptime } from 'node:os';
import { SECOND } from '../../../pets/base/clock';
import { lineageIn, type ProcessInfo, type ProcessTable } from './process-table';

const CLOCK_TICK_MS = 10;

/** `isInForeground`: keys typed in its terminal signal its group. */
export function readLinuxProcess(pid: number): (ProcessInfo & { isInForeground: boolean }) | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const nameEnd = stat.lastIndexOf(')');
    const fields = stat.slice(nameEnd + 2).split(' ');
    const [state, parent, group, , terminal, foregroundGroup] = fields;
    if (state === 'Z' || state === 'X') return undefined;
    return {
      pid,
      parent: Number(parent),
      name: stat.slice(stat.indexOf('(') + 1, nameEnd),
      hasTerminal: terminal !== '0',
      isInForeground: group === foregroundGroup,
      isStopped: state === 'T',
      startedAt: fields[19],
    };
  } catch {
    return undefined;
  }
}

async function wordsOf(pid: number | string): Promise<string[]> {
  return (await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '')).split('\0');
}

export const linuxProcessTable: ProcessTable = {
  cost: 'none',
  read: readLinuxProcess,
  lineage: async (pid) => lineageIn(readLinuxProcess, pid),
  current: async (pids) => pids.flatMap((pid) => readLinuxProcess(pid) ?? []),
  stoppedAmong: async (pids) => pids.filter((pid) => readLinuxProcess(pid)?.isStopped),
  async commandLines() {
    const pids = (await readdir('/proc')).filter((name) => /^\d+$/.test(name));
    return Promise.all(
      pids.map(async (pid) => ({ pid: Number(pid), text: (await wordsOf(pid)).join(' ').trim() })),
    );
  },
  argumentsOf: async (pid) => (await wordsOf(pid)).slice(1),
  async children(parent) {
    const bootedAt = Date.now() - uptime() * SECOND;
    const pids = readdirSync(`/proc/${parent}/task`).flatMap(
      (task) => readFileSync(`/proc/${parent}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return pids.map((pid) => ({
      startedAt: bootedAt + Number(readLinuxProcess(Number(pid))?.startedAt) * CLOCK_TICK_MS,
      hasInEnvironment: (text) => readFileSync(`/proc/${pid}/environ`).includes(text),
    }));
  },
};
