import { existsSync } from 'node:fs';
import path from 'node:path';
import type { Agent } from '../../../agents/agent';
import { agentLabel, findAgent } from '../../../agents/registry';
import { canResume, PLAIN_ID } from '../../../agents/resuming';
import type { TurnRecord } from '../../../agents/sessions/turn-record';
import { locateAgent } from '../../../agents/setup/detect';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { isSamePath } from '../../../pets/base/paths';
import type { Command } from '../../../pets/base/programs';
import { realPathOf } from '../../../pets/base/real-path';

/** The commands that bring a session into a terminal. */

export interface Launch {
  command: Command;
  cwd?: string;
  /** Null takes a variable away. */
  env?: Record<string, string | null>;
}

export type PastSession = Pick<TurnRecord, 'agent' | 'session' | 'label' | 'project' | 'cwd' | 'statusPath'>;

interface Programs {
  machine: Machine;
  agentCommands: Record<string, string>;
}

export function resumeLaunch(programs: Programs, past: PastSession, isTrusted: boolean): Launch {
  const agent = findAgent(past.agent);
  if (!agent?.resume || !canResume(past))
    throw new PetError(
      'no_resume',
      t(
        '{0} has no command that resumes {1}. Look for it in its own history.',
        agentLabel(past.agent),
        past.label,
      ),
    );
  if (!isTrusted)
    throw new PetError(
      'untrusted',
      t('No agent is started in Restricted Mode. Trust this workspace, then try again.'),
    );
  const args = agent.resume.args(past.session);
  // Agents file a session under the folder where it was started.
  const cwd = past.project ?? past.cwd;
  if (!cwd || !path.isAbsolute(cwd))
    throw new PetError(
      'no_folder',
      t('{0} did not say where it worked. Run "{1}" in its folder.', past.label, typed(agent, args)),
    );
  const { ownWorktree } = agent.resume;
  const folder = ownWorktree && !existsSync(cwd) ? cwd.replace(ownWorktree, '') : cwd;
  return { ...agentLaunch(programs, agent, args, past.statusPath), cwd: stillThere(folder) };
}

export function attachLaunch(
  programs: Programs,
  agentId: string,
  { id, statusPath }: { id: string; statusPath: string },
): Launch | undefined {
  const agent = findAgent(agentId);
  if (!agent?.background || !PLAIN_ID.test(id)) return undefined;
  return agentLaunch(programs, agent, agent.background.attach(id), statusPath);
}

function agentLaunch(
  { machine, agentCommands }: Programs,
  agent: Agent,
  args: string[],
  statusPath: string | undefined,
): Launch {
  const named = agentCommands[agent.id];
  const { program } = locateAgent(machine, agent, named);
  if (program) return { command: [program, ...args], env: homeVariable(machine, agent, statusPath) };
  throw new PetError(
    'no_program',
    named
      ? t('There is no program at "{0}". Correct the setting "openpets.agentCommands".', named)
      : t(
          '"{0}" is not on PATH here. Run "{1}" in a terminal, or set "openpets.agentCommands".',
          agent.command,
          typed(agent, args),
        ),
  );
}

function homeVariable(
  { env, userHome }: Machine,
  { home }: Agent,
  statusPath: string | undefined,
): Launch['env'] {
  const folder = statusPath && home?.inStatusPath.exec(statusPath)?.[1];
  if (!home || !folder || !path.isAbsolute(folder)) return undefined;
  const isThat = (other: string): boolean => isSamePath(realPathOf(other), realPathOf(folder));
  const ours = env[home.variable];
  if (ours && path.isAbsolute(ours) && isThat(ours)) return { [home.variable]: ours };
  // To Claude, naming the usual folder is not the same as naming none: it moves `.claude.json`.
  return { [home.variable]: isThat(path.join(userHome, home.usual)) ? null : stillThere(folder) };
}

function stillThere(folder: string): string {
  if (existsSync(folder)) return folder;
  throw new PetError(
    'no_folder',
    t('The folder {0} is no longer there. Put it back, then try again.', folder),
  );
}

const typed = ({ command }: Agent, args: string[]): string => [command, ...args].join(' ');
