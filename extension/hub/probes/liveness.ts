import type { AgentProcess } from '../../../agents/sessions/types';
import { hasElapsed, MINUTE, SECOND } from '../../../pets/base/clock';
import { errorCode } from '../../../pets/base/errors';
import type { ProcessInfo, ProcessTable } from './process-table';

/** An end is seen at once. This is for an id that went to another process between two looks, as during a restart. */
const RECHECK_MS = { none: 0, low: 10 * SECOND, high: 2 * MINUTE };
/** `ps` gives whole seconds. */
const SAME_BIRTH_MS = 1500;

/** Tells which agents have ended. Where a closer look starts a program, its answer serves the next question. */
export class Liveness {
  private checkedAt = 0;
  private gone = new Set<string>();

  constructor(private readonly table: ProcessTable) {}

  isGone(agent: AgentProcess): boolean {
    const { pid, startedAt } = agent;
    if (startedAt === undefined || !this.table.read) return !isRunning(pid) || this.gone.has(keyOf(agent));
    const found = this.table.read(pid);
    return found?.startedAt !== startedAt || isAbandoned(found, agent);
  }

  async recheck(agents: AgentProcess[]): Promise<void> {
    const dated = agents.filter(({ bornAt }) => bornAt !== undefined);
    if (dated.length === 0 || !hasElapsed(this.checkedAt, RECHECK_MS[this.table.cost], Date.now())) return;
    this.checkedAt = Date.now();
    const listed = await this.table.current(dated.map(({ pid }) => pid));
    // One that is not listed proves nothing: the listing may have failed.
    const gone = dated.filter((agent) =>
      listed.some(
        (found) => found.pid === agent.pid && (isAnother(found, agent) || isAbandoned(found, agent)),
      ),
    );
    this.gone = new Set(gone.map(keyOf));
  }
}

const keyOf = ({ pid, bornAt }: AgentProcess): string => `${pid} ${bornAt}`;

function isAnother({ bornAt = 0 }: ProcessInfo, agent: AgentProcess): boolean {
  return Math.abs(bornAt - (agent.bornAt ?? 0)) > SAME_BIRTH_MS;
}

/** Suspended as its terminal closed: then Claude never exits, and nothing is left to wake it. */
function isAbandoned(found: ProcessInfo, { pid, lineage }: AgentProcess): boolean {
  return found.isStopped === true && !found.hasTerminal && found.parent !== lineage[lineage.indexOf(pid) + 1];
}

export function isRunning(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) === 'EPERM';
  }
}
