import { detectAgent } from '../../../agents/setup/detect';
import { PART_IDS, type PartId } from '../../../agents/setup/entries';
import type { Connectable } from '../../../agents/setup/registry';
import { CONNECTABLE, findConnectable } from '../../../agents/setup/registry';
import { type Host, inspectSite, type PartStatus, type Site } from '../../../agents/setup/setup';
import { fieldsOf, textOf } from '../../../pets/json';

/** One agent in one scope, as it is on disk. */
export interface Surveyed extends Site {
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
  const known = findConnectable(textOf(agent) ?? '');
  return known && { agent: known.id, project: textOf(project), part: PART_IDS.find((id) => id === part) };
}

/** Every agent, globally and in each project; those that were found come first. */
export async function survey(
  host: Host,
  projects: string[],
  commands: Record<string, string>,
): Promise<Surveyed[]> {
  const surveyAgent = async (agent: Connectable): Promise<Surveyed[]> => {
    const { detected, version } = await detectAgent(host.machine, agent, commands[agent.id]);
    return [undefined, ...projects].map((project) => ({
      agent,
      project,
      version,
      detected,
      parts: inspectSite(host, { agent, project, version, openFolders: projects }),
    }));
  };
  return (await Promise.all(CONNECTABLE.map(surveyAgent)))
    .flat()
    .sort((a, b) => Number(b.detected) - Number(a.detected));
}

export const isOurs = ({ ours }: PartStatus): boolean => ours !== undefined;
export const isOutdated = ({ status }: PartStatus): boolean => status === 'outdated';
export const isReplaceable = ({ replaceable }: PartStatus): boolean => replaceable === true;
