import { sessionKey } from '../../../agents/sessions/session';
import { DAY, hasElapsed, SECOND } from '../../../pets/base/clock';
import type { Input, TraceEffect } from '../core/io';
import { agentProcessOf } from '../core/tracing';
import { traceAgent } from './agent-trace';
import type { ProcessTable } from './process-table';

/** Where a try starts a program, and on Windows keeps a hook waiting, each failure quadruples the pause. */
const FIRST_PAUSE_MS = 5 * SECOND;

/** Finds the process of a session. */
export class Tracer {
  /** Of the sessions that are being traced, or that lately could not be. */
  private readonly tries = new Map<string, { at: number; count: number }>();

  constructor(
    private readonly processes: ProcessTable,
    private readonly answer: (input: Input) => Promise<unknown>,
  ) {}

  /** A hook stays until this is settled. It need not, if its agent has named its own process. */
  async run(effect: TraceEffect): Promise<void> {
    const tracing = this.trace(effect);
    if (this.processes.cost !== 'high' || effect.event.pid === undefined) await tracing;
  }

  private async trace({ event, hookPid, isRepeat, left }: TraceEffect): Promise<void> {
    const { processes, tries } = this;
    const isFree = processes.cost === 'none';
    const session = sessionKey(event.agent, event.session);
    const [key, now] = [`${session} ${event.pid}`, Date.now()];
    for (const [other, { at }] of tries) if (hasElapsed(at, DAY, now)) tries.delete(other);
    const last = tries.get(key);
    if ((isRepeat && !isFree) || (last && !hasElapsed(last.at, FIRST_PAUSE_MS * 4 ** (last.count - 1), now)))
      return;
    tries.set(key, { at: now, count: (last?.count ?? 0) + 1 });
    // A hook's shell may be gone before a program has listed it, or before a stalled hub looks for it.
    const pids = (isFree ? [hookPid, event.pid] : [event.pid, hookPid]).filter((pid) => pid !== undefined);
    const { lineage, isHeadless } = await traceAgent(processes, event.agent, pids);
    if (isFree || agentProcessOf(event.agent, lineage)) tries.delete(key);
    await this.answer({ type: 'traced', event, lineage, left });
    if (await isHeadless()) await this.answer({ type: 'headless', session });
  }
}
