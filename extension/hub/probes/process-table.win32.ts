import { SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import { powerShellOutput } from '../../../pets/base/programs';
import { sharedListing } from './listing-cache';
import { lineageIn, type ProcessInfo, type ProcessTable } from './process-table';

/** It uses nothing that PowerShell's constrained language forbids. */
const LIST =
  `Get-CimInstance Win32_Process -Property ProcessId, ParentProcessId, CreationDate, Name, CommandLine
  | Where-Object CreationDate
  | ForEach-Object { ($_.ProcessId, $_.ParentProcessId, $_.CreationDate.ToFileTimeUtc(), $_.Name, ($_.CommandLine -replace '\\s', ' ')) -join [char] 9 }`.replaceAll(
    '\n ',
    '',
  );

/** From 1601 to 1970. */
const FILE_TIME_OFFSET_MS = 11_644_473_600_000;

/** Windows does not say whether a process has a terminal. */
export function parseWindowsListing(listing: string): ProcessInfo[] {
  return [...listing.matchAll(/^(\d+)\t(\d+)\t(\d+)\d{4}\t([^\t]+)\t(.*)$/gm)].map(
    ([, pid, parent, created, program = '', text = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      name: program.replace(/\.exe$/i, ''),
      bornAt: Number(created) - FILE_TIME_OFFSET_MS,
      args: wordsOf(text).slice(1),
    }),
  );
}

function wordsOf(commandLine: string): string[] {
  return (commandLine.match(/(?:"(?:\\.|[^"\\])*"?|[^\s"])+/g) ?? []).map((word) => word.replaceAll('"', ''));
}

/** A process keeps the id of a parent that has ended, and a younger one may have that id by now. So may the first. */
export function trueLineage(listing: ProcessInfo[], pid: number, askedAt: number): ProcessInfo[] {
  const byPid = new Map(listing.map((row) => [row.pid, row]));
  const lineage = lineageIn((id) => byPid.get(id), pid);
  const stranger = lineage.findIndex(
    ({ bornAt = 0 }, index) => bornAt > (lineage[index - 1]?.bornAt ?? askedAt + SECOND),
  );
  return stranger === -1 ? lineage : lineage.slice(0, stranger);
}

export function windowsProcessTable(machine: Machine): ProcessTable {
  const list = sharedListing(async () => parseWindowsListing((await powerShellOutput(machine, LIST)) ?? ''));
  return {
    cost: 'high',
    async lineage(pid) {
      const askedAt = Date.now();
      return trueLineage(await list(), pid, askedAt);
    },
    current: async (pids) => (await list()).filter(({ pid }) => pids.includes(pid)),
    commandLines: async () =>
      (await list()).map(({ pid, args = [], name }) => ({ pid, text: [name, ...args].join(' ') })),
    // They come with the lineage.
    argumentsOf: async () => [],
    // A listing takes too long to be polled.
    children: async () => [],
    // Windows has no Ctrl+Z.
    stoppedAmong: async () => [],
  };
}
