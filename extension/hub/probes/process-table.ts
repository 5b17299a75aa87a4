import type { Ancestor } from '../core/io';

export interface ProcessInfo extends Ancestor {
  parent: number;
  isStopped?: boolean;
}

export interface ChildInfo {
  /** The earliest that it can have started. */
  startedAt: number;
  hasInEnvironment(text: string): boolean;
}

/** All that the hub asks the system about processes. */
export interface ProcessTable {
  /** Of one question: reading a file, running a program, or running one that takes seconds. */
  cost: 'none' | 'low' | 'high';
  /** The process and its ancestors, nearest first. */
  lineage(pid: number): Promise<ProcessInfo[]>;
  /** It throws when one ends while it is being read. */
  children(pid: number): Promise<ChildInfo[]>;
  /** Those that are stopped, as after Ctrl+Z. */
  stoppedAmong(pids: number[]): Promise<number[]>;
  /** The process as it is at this moment. Only where that costs nothing. */
  read?(pid: number): ProcessInfo | undefined;
}

const MAX_DEPTH = 64;

export function lineageIn(find: (pid: number) => ProcessInfo | undefined, pid: number): ProcessInfo[] {
  const lineage: ProcessInfo[] = [];
  for (let next = find(pid); next && lineage.length < MAX_DEPTH; next = find(next.parent)) lineage.push(next);
  return lineage;
}
