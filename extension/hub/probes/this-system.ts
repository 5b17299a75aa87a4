import type { Machine } from '../../../pets/base/machine';
import type { ProcessTable } from './process-table';
import { darwinProcessTable } from './process-table.darwin';
import { linuxProcessTable } from './process-table.linux';
import { windowsProcessTable } from './process-table.win32';

export function processTableOf(machine: Machine): ProcessTable {
  if (machine.platform === 'linux') return linuxProcessTable;
  return machine.platform === 'win32' ? windowsProcessTable(machine) : darwinProcessTable(machine);
}
