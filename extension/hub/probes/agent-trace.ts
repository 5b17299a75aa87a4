import { findAgent } from '../../../agents/registry';
import type { Ancestor } from '../core/io';
import { agentProcessAmong } from '../core/tracing';
import type { ProcessInfo, ProcessTable } from './process-table';

interface AgentTrace {
  lineage: Ancestor[];
  /** For agents whose events do not say so. */
  isHeadless(): Promise<boolean>;
}

/** From the first of the processes that is still there. Arguments may hold a prompt, and go no further than this. */
export async function traceAgent(
  processes: ProcessTable,
  agent: string,
  pids: number[],
): Promise<AgentTrace> {
  const { isHeadlessCommand, serverArguments = [] } = findAgent(agent) ?? {};
  let found: ProcessInfo[] = [];
  for (const pid of pids) if (found.length === 0) found = await processes.lineage(pid);
  const own = agentProcessAmong(found);
  // `--type` marks a part of an editor.
  const serves = own?.args?.some((arg) => serverArguments.includes(arg) || arg.startsWith('--type='));
  return {
    lineage: found.map(({ pid, name, hasTerminal, startedAt, bornAt }) => ({
      pid,
      name,
      hasTerminal: pid === own?.pid && serves ? false : hasTerminal,
      startedAt,
      bornAt,
    })),
    isHeadless: async () =>
      Boolean(own && isHeadlessCommand?.(own.args ?? (await processes.argumentsOf(own.pid)))),
  };
}
