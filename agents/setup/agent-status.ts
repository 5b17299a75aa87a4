import { fieldsOf, knownOf, textOf } from '../../pets/base/json';
import type { Agent } from '../agent';
import { AGENTS, findAgent } from '../registry';
import { detectAgent } from './detect';
import { PART_IDS, type PartId } from './entries';
import type { SetupEnv, SetupTarget } from './scope';
import { inspectTarget, type PartStatus } from './setup';

/** One agent in one scope, as it is on disk. */
export interface AgentStatus extends SetupTarget {
  detected: boolean;
  parts: PartStatus[];
}

/** A row of the Agents view, and so the argument of its commands. */
export interface Selection {
  agent: string;
  project?: string;
  part?: PartId;
}

/** An agent's id alone is a selection too. */
export function parseSelection(argument: unknown): Selection | undefined {
  const { agent, project, part } =
    typeof argument === 'string'
      ? { agent: argument, project: undefined, part: undefined }
      : fieldsOf(argument);
  const known = findAgent(textOf(agent) ?? '');
  return known && { agent: known.id, project: textOf(project), part: knownOf(PART_IDS, part) };
}

/** Every agent, globally and in each project; those that were found come first. */
export async function agentStatuses(
  env: SetupEnv,
  projects: string[],
  commands: Record<string, string>,
): Promise<AgentStatus[]> {
  const statusesOf = async (agent: Agent): Promise<AgentStatus[]> => {
    const { detected, version } = await detectAgent(env.machine, agent, commands[agent.id]);
    return [undefined, ...projects].map((project) => ({
      agent,
      project,
      version,
      detected,
      parts: inspectTarget(env, { agent, project, version, openFolders: projects }),
    }));
  };
  return (await Promise.all(AGENTS.map(statusesOf)))
    .flat()
    .sort((a, b) => Number(b.detected) - Number(a.detected));
}
