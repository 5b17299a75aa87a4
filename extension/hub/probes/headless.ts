import { findAgent } from '../../../agents/registry';
import type { AgentProcess } from '../../../agents/sessions/types';
import type { ProcessTable } from './process-table';

/** For agents whose events do not say so. The arguments may hold a prompt, and are not kept. */
export async function runsHeadless(
  processes: ProcessTable,
  agent: string,
  process: AgentProcess | undefined,
): Promise<boolean> {
  const isHeadlessCommand = findAgent(agent)?.isHeadlessCommand;
  return Boolean(process && isHeadlessCommand?.(await processes.argumentsOf(process.pid)));
}
