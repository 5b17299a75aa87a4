import type { AgentProcess } from '../../../agents/sessions/types';
import { errorCode } from '../../../pets/base/errors';
import type { ProcessTable } from './process-table';

/** Ended, or suspended as its terminal closed: then Claude never exits, and nothing is left to wake it. */
export function isAgentGone(table: ProcessTable, { pid, startedAt, lineage }: AgentProcess): boolean {
  if (startedAt === undefined || !table.read) return !isRunning(pid);
  const found = table.read(pid);
  if (found?.startedAt !== startedAt) return true;
  return found.isStopped === true && !found.hasTerminal && found.parent !== lineage[lineage.indexOf(pid) + 1];
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
