import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { promisify } from 'node:util';
import { findAgent } from '../../../agents/registry';
import { isCommand } from '../../../agents/sessions/event';
import type { Session } from '../../../agents/sessions/schema';
import { SECOND } from '../../../pets/base/clock';
import { readLinuxProcess } from './processes';

/** Some agents say nothing when a command is approved. Its process appearing below theirs is then the only sign. */

interface Child {
  /** The earliest that it can have started. */
  startedAt: number;
  mentions(text: string): boolean;
}

/** Hooks that fire along with the request start before this, and helpers such as `git` are gone before it. */
const MARGIN_MS = 600;
const CLOCK_TICK_MS = 10;

/** Only when the session has no other command or subagent going, whose process could be taken for this one. */
export function awaitsCommandApproval({ agent, process, waits, tools, children }: Session): boolean {
  const commands = tools.filter(({ activity }) => isCommand(activity));
  const isLoneCommand =
    commands.length === 1 && children.length === 0 && commands[0]?.call === waits[0]?.call;
  return (
    waits.length === 1 && isLoneCommand && process !== undefined && findAgent(agent)?.hidesApproval === true
  );
}

export async function hasCommandStarted(
  { id, process: agent, waits }: Session,
  platform = process.platform,
): Promise<boolean> {
  if (!agent || !waits[0] || platform === 'win32') return false;
  const earliest = waits[0].at + MARGIN_MS;
  try {
    const children = platform === 'linux' ? linuxChildren(agent.pid) : await listedChildren(agent.pid);
    // A daemon also starts processes for other sessions, but gives each command its session's id.
    return children.some(
      ({ startedAt, mentions }) =>
        startedAt > earliest && startedAt < Date.now() - MARGIN_MS && (!agent.shared || mentions(id)),
    );
  } catch {
    return false; // There are no children, or one ended while it was being read.
  }
}

function linuxChildren(parent: number): Child[] {
  const bootedAt = Date.now() - uptime() * SECOND;
  const pids = readdirSync(`/proc/${parent}/task`).flatMap(
    (task) => readFileSync(`/proc/${parent}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
  );
  return pids.map((pid) => ({
    startedAt: bootedAt + Number(readLinuxProcess(Number(pid))?.startedAt) * CLOCK_TICK_MS,
    mentions: (text) => readFileSync(`/proc/${pid}/environ`).includes(text),
  }));
}

async function listedChildren(parent: number): Promise<Child[]> {
  const run = async (program: string, ...args: string[]): Promise<string> =>
    (await promisify(execFile)(program, args, { timeout: SECOND })).stdout;
  const pids = (await run('/usr/bin/pgrep', '-P', String(parent))).trim().split('\n');
  const rows = (await run('/bin/ps', 'eww', '-o', 'etime=', '-o', 'command=', '-p', pids.join())).matchAll(
    /^ *(\d\d):(\d\d) (.*)$/gm,
  );
  // The age is in whole seconds, so one under a second cannot yet be told from a passing helper.
  return [...rows]
    .map(([, minutes, seconds, rest = '']) => ({ age: Number(minutes) * 60 + Number(seconds), rest }))
    .filter(({ age }) => age > 0)
    .map(({ age, rest }) => ({
      startedAt: Date.now() - (age + 1) * SECOND,
      mentions: (text) => rest.includes(text),
    }));
}
