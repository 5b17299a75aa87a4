import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { Machine } from '../../../pets/base/machine';
import type { SafeSpeech } from '../../../pets/speech/speech';
import type { Input, ProbeEffect, ProbeRequest } from '../core/io';
import { findClients } from './clients';
import { DetailFiles } from './details';
import { Liveness } from './liveness';
import { lineagePids, type ProcessTable } from './process-table';
import { StatusFiles } from './status-files';
import { processTableOf } from './this-system';
import { Tracer } from './tracer';

/** Where a question costs a program, it is not repeated sooner. */
const RETRY_MS = 5 * SECOND;

/** Looks at processes and files when `step` asks, and answers with inputs. */
export class Probes {
  private readonly processes: ProcessTable;
  private readonly statusFiles = new StatusFiles();
  private readonly detailFiles = new DetailFiles();
  private readonly tracer: Tracer;
  private readonly liveness: Liveness;
  private askedForSuspendedAt = 0;

  constructor(
    private readonly machine: Machine,
    private readonly answer: (input: Input) => Promise<unknown>,
  ) {
    this.processes = processTableOf(machine);
    this.tracer = new Tracer(this.processes, answer);
    this.liveness = new Liveness(this.processes);
  }

  run(effect: ProbeEffect): Promise<unknown> {
    if (effect.type === 'trace') return this.tracer.run(effect);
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
    return pid && this.processes.cost !== 'high' ? lineagePids(this.processes, pid) : [];
  }

  /** There, a line still finds its row afterwards, if its sender is still running by then. */
  async traceSpeech(pid: number, cwd: string | undefined, message: SafeSpeech): Promise<void> {
    if (this.processes.cost !== 'high') return;
    const at = Date.now();
    const lineage = await lineagePids(this.processes, pid);
    await this.answer({ type: 'late-speech', caller: { lineage, cwd }, message, at });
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
      isGone: process !== undefined && this.liveness.isGone(process),
      reading: status && this.statusFiles.read(status),
    }));
    return Promise.all([
      this.answer({ type: 'probed', results }),
      ...requests.map((request) => this.listChildren(request)),
      this.findSuspended(requests),
      this.liveness.recheck(requests.flatMap(({ process }) => process ?? [])),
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
