import type { Ancestor } from '../core/io';

export interface ProcessInfo extends Ancestor {
  parent: number;
  isStopped?: boolean;
  /** What follows its program, where the listing has that anyway. */
  args?: string[];
}

export interface ChildInfo {
  /** The earliest that it can have started. */
  startedAt: number;
  /** Undefined when the system does not show its environment. */
  hasInEnvironment(text: string): boolean | undefined;
}

export interface CommandLine {
  pid: number;
  text: string;
}

/** All that the hub asks the system about processes. */
export interface ProcessTable {
  /** Of one question: reading a file, running a program, or running one that takes seconds. */
  cost: 'none' | 'low' | 'high';
  /** The process and its ancestors, nearest first. */
  lineage(pid: number): Promise<ProcessInfo[]>;
  /** Those of the processes that are there now. */
  current(pids: number[]): Promise<ProcessInfo[]>;
  /** It throws when one ends while it is being read. */
  children(pid: number): Promise<ChildInfo[]>;
  /** Those that are stopped, as after Ctrl+Z. */
  stoppedAmong(pids: number[]): Promise<number[]>;
  /** Of every process. They may hold a prompt, so they are only searched, and only for a jump. */
  commandLines(): Promise<CommandLine[]>;
  /** What follows its program. Empty when that cannot be told in time. */
  argumentsOf(pid: number): Promise<string[]>;
  /** The process as it is at this moment. Only where that costs nothing. */
  read?(pid: number): ProcessInfo | undefined;
}

export const MAX_DEPTH = 64;

export function lineageIn(find: (pid: number) => ProcessInfo | undefined, pid: number): ProcessInfo[] {
  const lineage: ProcessInfo[] = [];
  for (let next = find(pid); next && lineage.length < MAX_DEPTH; next = find(next.parent)) lineage.push(next);
  return lineage;
}

export async function lineagePids(processes: ProcessTable, pid: number): Promise<number[]> {
  return (await processes.lineage(pid)).map((found) => found.pid);
}
