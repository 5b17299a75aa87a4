import { sessionKey } from '../../../agents/sessions/session';
import type { Machine } from '../../../pets/base/machine';
import type { Input, ProbeEffect, ProbeRequest } from '../core/io';
import { isAgentGone } from './liveness';
import type { ProcessTable } from './process-table';
import { darwinProcessTable } from './process-table.darwin';
import { linuxProcessTable } from './process-table.linux';
import { windowsProcessTable } from './process-table.win32';
import { StatusFiles } from './status-files';

function processTableOf(machine: Machine): ProcessTable {
  if (machine.platform === 'linux') return linuxProcessTable;
  return machine.platform === 'win32' ? windowsProcessTable(machine) : darwinProcessTable(machine);
}

/** Looks at processes and files when `step` asks, and answers with inputs. */
export class Probes {
  private readonly processes: ProcessTable;
  private readonly statusFiles = new StatusFiles();
  private readonly tracing = new Set<string>();

  constructor(
    machine: Machine,
    private readonly answer: (input: Input) => Promise<unknown>,
  ) {
    this.processes = processTableOf(machine);
  }

  run(effect: ProbeEffect): Promise<unknown> {
    if (effect.type === 'trace') return this.trace(effect);
    if (effect.type === 'probe') return this.probe(effect.requests);
    return this.answer({ ...effect.input, status: { reading: this.statusFiles.read(effect.request) } });
  }

  /** Where a listing takes too long to make a client wait for, its folder alone places it. */
  async lineageOfCaller(pid: number | undefined): Promise<number[]> {
    return pid && this.processes.cost !== 'high'
      ? (await this.processes.lineage(pid)).map((found) => found.pid)
      : [];
  }

  private async trace({ event, hookPid, isRepeat }: Extract<ProbeEffect, { type: 'trace' }>): Promise<void> {
    const { cost } = this.processes;
    const key = sessionKey(event.agent, event.session);
    // A hook is gone before a slow listing has its ancestors.
    const pid = cost === 'high' ? event.pid : (hookPid ?? event.pid);
    if (!pid || this.tracing.has(key) || (isRepeat && cost !== 'none')) return;
    this.tracing.add(key);
    const lineage = await this.processes.lineage(pid);
    this.tracing.delete(key);
    await this.answer({ type: 'traced', event, lineage });
  }

  private probe(requests: ProbeRequest[]): Promise<unknown> {
    const results = requests.map(({ session, process, status }) => ({
      session,
      isGone: process !== undefined && isAgentGone(this.processes, process),
      reading: status && this.statusFiles.read(status),
    }));
    return Promise.all([
      this.answer({ type: 'probed', results }),
      ...requests.map((request) => this.listChildren(request)),
    ]);
  }

  private async listChildren({ session, process, childProcesses }: ProbeRequest): Promise<void> {
    if (!process || !childProcesses) return;
    const { since, sessionId } = childProcesses;
    const found = await this.processes
      .children(process.pid)
      .then((children) =>
        children
          .filter(({ startedAt }) => startedAt > since)
          .map(({ startedAt, hasInEnvironment }) => ({
            startedAt,
            namesSession: sessionId !== undefined && hasInEnvironment(sessionId),
          })),
      )
      .catch(() => []);
    await this.answer({ type: 'child-processes', session, found });
  }
}
