import { sessionKey } from '../../../agents/sessions/session';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import type { Ancestor, Input, ProbeEffect, ProbeRequest } from '../core/io';
import { agentProcessOf } from '../core/tracing';
import { findClients } from './clients';
import { DetailFiles } from './details';
import { runsHeadless } from './headless';
import { isAgentGone } from './liveness';
import type { ProcessTable } from './process-table';
import { StatusFiles } from './status-files';
import { processTableOf } from './this-system';

/** Where a question costs a program, it is not repeated sooner. */
const RETRY_MS = 5 * SECOND;

/** Looks at processes and files when `step` asks, and answers with inputs. */
export class Probes {
  private readonly processes: ProcessTable;
  private readonly statusFiles = new StatusFiles();
  private readonly detailFiles = new DetailFiles();
  /** The sessions that are being traced, or that lately could not be, with the time of the try. */
  private readonly tracing = new Map<string, number>();
  private askedForSuspendedAt = 0;

  constructor(
    private readonly machine: Machine,
    private readonly answer: (input: Input) => Promise<unknown>,
  ) {
    this.processes = processTableOf(machine);
  }

  run(effect: ProbeEffect): Promise<unknown> {
    if (effect.type === 'trace') return this.trace(effect);
    if (effect.type === 'probe') return this.probe(effect.requests);
    if (effect.type === 'read-details')
      return this.answer({ type: 'details', found: this.detailFiles.read(effect.requests) });
    if (effect.type === 'find-clients')
      return findClients(this.machine, this.processes, effect.request).then((clients) =>
        this.answer({ type: 'clients', jump: effect.jump, clients }),
      );
    return this.answer({ ...effect.input, status: { reading: this.statusFiles.read(effect.request) } });
  }

  /** Where a listing takes too long to make a client wait for, its folder alone places it. */
  async lineageOfCaller(pid: number | undefined): Promise<number[]> {
    return pid && this.processes.cost !== 'high'
      ? (await this.processes.lineage(pid)).map((found) => found.pid)
      : [];
  }

  private async trace({ event, hookPid, isRepeat }: Extract<ProbeEffect, { type: 'trace' }>): Promise<void> {
    const { processes, tracing } = this;
    const key = `${sessionKey(event.agent, event.session)} ${event.pid}`;
    for (const [other, at] of tracing) if (hasElapsed(at, RETRY_MS, Date.now())) tracing.delete(other);
    // A hook is gone before a slow listing has its ancestors, or before a stalled hub looks for it.
    const pids = [processes.cost === 'high' ? undefined : hookPid, event.pid].filter(
      (pid) => pid !== undefined,
    );
    if (pids.length === 0 || tracing.has(key) || (isRepeat && processes.cost !== 'none')) return;
    tracing.set(key, Date.now());
    let lineage: Ancestor[] = [];
    for (const pid of pids) if (lineage.length === 0) lineage = await processes.lineage(pid);
    if (lineage.length > 0 || processes.cost === 'none') tracing.delete(key);
    await this.answer({ type: 'traced', event, lineage });
    if (await runsHeadless(processes, event.agent, agentProcessOf(event.agent, lineage)))
      await this.answer({ type: 'headless', session: sessionKey(event.agent, event.session) });
  }

  private async findSuspended(requests: ProbeRequest[]): Promise<void> {
    const pids = requests.flatMap(({ process, mayBeSuspended }) => (mayBeSuspended && process?.pid) || []);
    const isDue =
      this.processes.cost === 'none' || hasElapsed(this.askedForSuspendedAt, RETRY_MS, Date.now());
    if (pids.length === 0 || !isDue) return;
    this.askedForSuspendedAt = Date.now();
    const stopped = await this.processes.stoppedAmong(pids);
    await this.answer({
      type: 'suspended',
      processes: new Map(pids.map((pid) => [pid, stopped.includes(pid)])),
    });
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
      this.findSuspended(requests),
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
