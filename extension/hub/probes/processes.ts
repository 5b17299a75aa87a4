import { readFileSync } from 'node:fs';
import path from 'node:path';
import type { AgentProcess } from '../../../agents/sessions/schema';
import { errorCode } from '../../../pets/base/errors';
import { thisMachine } from '../../../pets/base/machine';
import { type Command, outputOf, powerShellCommand } from '../../../pets/base/programs';

export interface ProcessInfo {
  pid: number;
  parent: number;
  name: string;
  hasTerminal: boolean;
  isStopped?: boolean;
  startedAt?: string;
}

const MAX_DEPTH = 64;
/** What may stand between an agent and its hook. */
const GO_BETWEEN = /^-?(?:(?:ba|da|z|k|a|fi)?sh|env|timeout|openpets|cmd|pwsh|powershell)$/i;
const MULTIPLEXER = /^(?:tmux|screen|zellij|sshd)\b/i;

export function readLinuxProcess(pid: number): ProcessInfo | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const nameEnd = stat.lastIndexOf(')');
    const fields = stat.slice(nameEnd + 2).split(' ');
    if (fields[0] === 'Z' || fields[0] === 'X') return undefined;
    return {
      pid,
      parent: Number(fields[1]),
      name: stat.slice(stat.indexOf('(') + 1, nameEnd),
      hasTerminal: fields[4] !== '0',
      isStopped: fields[0] === 'T',
      startedAt: fields[19],
    };
  } catch {
    return undefined;
  }
}

/** One process a line: pid, parent, terminal, program. */
export function parseProcessTable(table: string): Map<number, ProcessInfo> {
  const rows = [...table.matchAll(/^ *(\d+) +(\d+) +(\S+) +(.+)$/gm)].map(
    ([, pid, parent, terminal = '', program = '']) => ({
      pid: Number(pid),
      parent: Number(parent),
      name: path.basename(program.trim(), '.exe'),
      hasTerminal: !terminal.startsWith('?'),
    }),
  );
  return new Map(rows.map((row) => [row.pid, row]));
}

async function readProcessTable(): Promise<Map<number, ProcessInfo>> {
  const listOnWindows =
    'Get-CimInstance Win32_Process | ForEach-Object { "$($_.ProcessId) $($_.ParentProcessId) - $($_.Name)" }';
  const machine = thisMachine();
  const command: Command =
    machine.platform === 'win32'
      ? powerShellCommand(machine, listOnWindows)
      : ['/bin/ps', '-axo', 'pid=,ppid=,tty=,comm='];
  return parseProcessTable((await outputOf(machine, command)) ?? '');
}

/** The process and its ancestors, nearest first. Outside Linux this starts a program, so callers ask rarely. */
export async function lineageOf(pid: number): Promise<ProcessInfo[]> {
  const table = process.platform === 'linux' ? undefined : await readProcessTable();
  const find = (id: number): ProcessInfo | undefined => (table ? table.get(id) : readLinuxProcess(id));
  const lineage: ProcessInfo[] = [];
  for (let next = find(pid); next && lineage.length < MAX_DEPTH; next = find(next.parent)) lineage.push(next);
  return lineage;
}

/** The agent is the first ancestor of a hook that is not just a shell. A daemon is told by its lack of a terminal. */
export function agentProcessIn(lineage: ProcessInfo[], canBeShared: boolean): AgentProcess | undefined {
  const agent = lineage.find(({ name }) => !GO_BETWEEN.test(name));
  if (!agent || agent.pid <= 1) return undefined;
  const shared = canBeShared && !agent.hasTerminal;
  return {
    pid: agent.pid,
    startedAt: agent.startedAt,
    lineage: lineage.map(({ pid }) => pid),
    shared,
    host: shared
      ? undefined
      : lineage.map(({ name }) => MULTIPLEXER.exec(name)?.[0].toLowerCase()).find(Boolean),
  };
}

/** Ended, or suspended as its terminal closed: then it never exits, and nothing is left to wake it. */
export function isAgentGone({ pid, startedAt, lineage }: AgentProcess): boolean {
  if (startedAt === undefined) return !isRunning(pid);
  const found = readLinuxProcess(pid);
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
