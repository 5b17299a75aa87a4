import type { Machine } from '../../../pets/base/machine';
import { outputOf, powerShellCommand } from '../../../pets/base/programs';
import { cachedLineage } from './listing-cache';
import type { ProcessInfo, ProcessTable } from './process-table';

const LIST =
  'Get-CimInstance Win32_Process | ForEach-Object { "$($_.ProcessId) $($_.ParentProcessId) $($_.Name)" }';

/** Windows does not say whether a process has a terminal. */
export function parseWindowsListing(listing: string): ProcessInfo[] {
  return [...listing.matchAll(/^(\d+) (\d+) (.+)$/gm)].map(([, pid, parent, program = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: program.replace(/\.exe$/i, ''),
  }));
}

export function windowsProcessTable(machine: Machine): ProcessTable {
  return {
    cost: 'high',
    lineage: cachedLineage(async () =>
      parseWindowsListing((await outputOf(machine, powerShellCommand(machine, LIST))) ?? ''),
    ),
    // A listing takes too long to be polled.
    children: async () => [],
    // Windows has no Ctrl+Z.
    stoppedAmong: async () => [],
  };
}
