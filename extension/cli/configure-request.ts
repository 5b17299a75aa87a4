import type { Agent } from '../../agents/agent';
import { AGENTS, findAgent } from '../../agents/registry';
import { detectAgent, locateAgent } from '../../agents/setup/detect';
import { PART_IDS, type PartId } from '../../agents/setup/entries';
import { isFollowing } from '../../agents/setup/findings';
import type { SetupEnv } from '../../agents/setup/scope';
import { canBeProject, partsAt, type SetupTarget, scopeOf } from '../../agents/setup/scope';
import type { SetupRequest } from '../../agents/setup/setup';
import { workingDirectory } from '../../pets/ipc/client';
import { canAsk, pick, usageError } from './prompts';
import { projectFolder } from './setup-env';

export interface ConfigureOptions {
  agent?: string;
  global?: boolean;
  cwd?: string;
  pet?: string | false;
  hooks: boolean;
  withHooks?: boolean;
  withRules?: boolean;
  rulesOnly?: boolean;
  removeRules?: boolean;
  allowTools?: boolean;
  only?: string;
  command?: string;
  dryRun?: boolean;
  force?: boolean;
  remove?: boolean;
  all?: boolean;
  yes?: boolean;
}

/** What `--no-hooks` leaves out. */
const isAutomatic = (part: PartId): boolean => isFollowing(part) || part === 'mod';

export async function requestFrom(env: SetupEnv, options: ConfigureOptions): Promise<SetupRequest> {
  const agent = await chooseAgent(env, options);
  const project = await chooseProject(env, options);
  const action = options.remove || options.removeRules ? 'remove' : 'install';
  const parts = chooseParts({ agent, project }, options, action);
  const { program, version } = await detectAgent(env.machine, agent, options.command);
  if (options.command && !program)
    throw usageError(`--command must name a program, and there is none at ${options.command}.`);
  return {
    agent,
    project,
    version,
    action,
    parts,
    declined: options.hooks ? [] : PART_IDS.filter(isAutomatic),
    openFolders: [workingDirectory()].flatMap((folder) =>
      folder && canBeProject(env.machine, folder) ? folder : [],
    ),
    force: options.force,
    pet: options.pet === false ? null : options.pet,
  };
}

async function chooseAgent({ machine }: SetupEnv, { agent: id }: ConfigureOptions): Promise<Agent> {
  const agent = id === undefined ? undefined : findAgent(id);
  if (agent) return agent;
  if (id !== undefined || !canAsk())
    throw usageError(`--agent must be one of: ${AGENTS.map((known) => known.id).join(', ')}.`);
  return pick(
    'Which agent?',
    AGENTS.map((value) => ({
      value,
      label: value.label + (locateAgent(machine, value).detected ? ' (found)' : ''),
    })),
  );
}

async function chooseProject({ machine }: SetupEnv, options: ConfigureOptions): Promise<string | undefined> {
  if (options.global) return undefined;
  const here = projectFolder(options.cwd);
  const isImplied =
    options.cwd !== undefined || options.withRules || options.rulesOnly || options.removeRules;
  const isAsked = !isImplied && !options.yes && canAsk();
  if (!canBeProject(machine, here)) {
    if (isAsked) return undefined;
    throw usageError('Your home folder is not a project. Add --global, or name a project with --cwd.');
  }
  if (!isAsked) return here;
  return pick('Where?', [
    { label: 'All my projects', value: undefined },
    { label: `Only ${here}`, value: here },
  ]);
}

function chooseParts(
  target: SetupTarget,
  options: ConfigureOptions,
  action: SetupRequest['action'],
): PartId[] {
  const available = partsAt(target);
  const only =
    options.rulesOnly || options.removeRules
      ? ['rules']
      : options.only?.split(',').map((part) => part.trim());
  const added = [
    options.withRules && 'rules',
    options.withHooks && 'hooks',
    options.allowTools && 'allow-tools',
  ];
  const unknown = [...(only ?? []), ...added].find(
    (name) => name && !available.some(({ id }) => id === name),
  );
  if (unknown) {
    const names = available.map(({ id }) => id).join(', ');
    throw usageError(
      `A ${scopeOf(target)} setup of ${target.agent.label} has no part "${unknown}". Its parts are: ${names}.`,
    );
  }
  const parts = available
    .filter(
      ({ id, optIn }) => added.includes(id) || (only ? only.includes(id) : action === 'remove' || !optIn),
    )
    .filter(({ id }) => options.hooks || !isAutomatic(id));
  if (parts.length === 0) throw usageError('These flags leave no part to change. Drop --no-hooks or --only.');
  return parts.map(({ id }) => id);
}
