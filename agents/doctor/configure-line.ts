import { isSamePath } from '../../pets/base/paths';
import { shellWord } from '../launcher/commands';
import type { AgentStatus } from '../setup/agent-status';
import type { PartStatus } from '../setup/setup';
import type { DoctorInput } from './check';

/** The command line that sets up one part of one target, from where the user is. */
export function configureLine(
  { machine, here, commandPaths }: DoctorInput,
  { agent, project, version }: AgentStatus,
  { part }: PartStatus,
): string {
  const program = version && commandPaths?.[agent.id];
  return [
    `openpets configure --agent ${agent.id}`,
    project ? `--cwd ${isSamePath(project, here) ? '.' : shellWord(machine, project)}` : '--global',
    `--only ${part}`,
    ...(program ? [`--command ${shellWord(machine, program)}`] : []),
  ].join(' ');
}
