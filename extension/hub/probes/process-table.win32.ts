import type { Machine } from '../../../pets/base/machine';
import { outputOf, powerShellCommand } from '../../../pets/base/programs';
import { cachedLineage } from './listing-cache';
import { commandLinesIn, type ProcessInfo, type ProcessTable } from './process-table';

const LIST =
  'Get-CimInstance Win32_Process | ForEach-Object { "$($_.ProcessId) $($_.ParentProcessId) $($_.Name)" }';
const LIST_COMMANDS =
  'Get-CimInstance Win32_Process | ForEach-Object { "$($_.ProcessId) $($_.CommandLine)" }';

/** Windows does not say whether a process has a terminal. */
export function parseWindowsListing(listing: string): ProcessInfo[] {
  return [...listing.matchAll(/^(\d+) (\d+) (.+)$/gm)].map(([, pid, parent, program = '']) => ({
    pid: Number(pid),
    parent: Number(parent),
    name: program.replace(/\.exe$/i, ''),
  }));
}

export function windowsProcessTable(machine: Machine): ProcessTable {
  const run = async (script: string): Promise<string> =>
    (await outputOf(machine, powerShellCommand(machine, script))) ?? '';
  return {
    cost: 'high',
    lineage: cachedLineage(async () => parseWindowsListing(await run(LIST))),
    commandLines: async () => commandLinesIn(await run(LIST_COMMANDS)),
    // A listing takes too long to be polled, or to catch a short run.
    argumentsOf: async () => [],
    children: async () => [],
    // Windows has no Ctrl+Z.
    stoppedAmong: async () => [],
  };
}
