import path from 'node:path';
import type { AgentStatus } from '../../../agents/setup/agent-status';
import {
  describeLapse,
  describeProblem,
  isBroken,
  isFollowing,
  isReplaceable,
  isSetUp,
  isVital,
  needsRepair,
  partName,
  switchOf,
} from '../../../agents/setup/findings';
import type { SetupEnv } from '../../../agents/setup/scope';
import type { PartStatus } from '../../../agents/setup/setup';
import { shortDuration } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import { problemAt } from '../../../pets/base/plain-text';
import { asLabel } from '../escape';
import { folderName, partPurpose, shortPath, statusName } from './text';

/** What the rows of the Agents view say. */

export interface AgentRow {
  label: string;
  description: string;
  tooltip?: string;
  look:
    | 'trouble'
    | 'connected'
    | 'set-up'
    | 'installed'
    | 'not-set-up'
    | 'not-installed'
    | 'not-found'
    | 'folder';
  /** The words that the menus' `when` clauses look for. */
  actions: string[];
}

const isTroubled = (part: PartStatus): boolean => Boolean(part.problem || part.obstacle) || needsRepair(part);

function actionsFor(parts: PartStatus[]): string[] {
  const actions = {
    connect: !parts.some(isSetUp) && parts.some((part) => part.status === 'not-installed' && !part.unsuited),
    repair: parts.some(needsRepair),
    replace: parts.some(isReplaceable),
    disconnect: parts.some(isSetUp),
  };
  return Object.entries(actions).flatMap(([action, applies]) => (applies ? action : []));
}

function stateOf({ status, obstacle, unsuited }: PartStatus): string {
  if (unsuited) return t('not usable here');
  if (!obstacle) return statusName(status);
  return obstacle.awaitsTrust ? t('not trusted yet') : t('switched off');
}

function explanationOf(env: SetupEnv, part: PartStatus): string {
  if (part.problem) return describeProblem(env, part);
  if (part.obstacle) return problemAt(part.obstacle);
  return needsRepair(part)
    ? `${describeLapse(part)} ${t('Repair it.')}`
    : (part.unsuited ?? partPurpose(part.part));
}

/** An agent that is not on this machine, and of which there is no other sign. */
export function isAbsent(targets: AgentStatus[], lastEvent: number | undefined): boolean {
  const hasSign = ({ detected, parts }: AgentStatus): boolean => detected || parts.some(isSetUp);
  return lastEvent === undefined && !targets.some(hasSign);
}

/** Files alone never make an agent "connected", nor does an event from before something broke. */
export function agentRow(
  env: SetupEnv,
  { agent, detected }: AgentStatus,
  parts: PartStatus[],
  lastEvent: number | undefined,
): AgentRow {
  const ago = lastEvent === undefined ? undefined : shortDuration(Date.now() - lastEvent);
  const heard = ago ? t('{0} ago', ago) : t('just now');
  const isUnusable = ({ part, status }: PartStatus): boolean => isVital(part) && status === 'invalid';
  const broken = parts.filter((part) => isBroken(part) || (isUnusable(part) && parts.some(isSetUp)));
  const worst = broken.find(({ part }) => isFollowing(part)) ?? broken[0];
  const row = (description: string, look: AgentRow['look'], hint?: string): AgentRow => ({
    label: agent.label,
    description,
    tooltip: [agent.label, description, ...(hint ? [asLabel(hint)] : [])].join('\n'),
    look: parts.some(isTroubled) ? 'trouble' : look,
    actions: ['target', ...actionsFor(parts)],
  });
  if (worst) return row(`${partName(worst.part)}: ${stateOf(worst)}`, 'trouble', explanationOf(env, worst));
  if (!parts.some(isSetUp)) {
    const since = ago === undefined ? '' : ` · ${t('last event {0}', heard)}`;
    return detected ? row(t('Not set up') + since, 'not-set-up') : row(t('Not found') + since, 'not-found');
  }
  return ago === undefined
    ? row(t('Set up, no event yet'), 'set-up', agent.setup.nextStep())
    : row(`${t('Connected')} · ${heard}`, 'connected');
}

export function projectRow({ parts }: AgentStatus, project: string): AgentRow {
  return {
    label: folderName(project),
    description: parts.some(isSetUp) ? t('set up for this project') : t('no setup of its own'),
    look: parts.some(isTroubled) ? 'trouble' : 'folder',
    actions: ['target', ...actionsFor(parts)],
  };
}

export function partRow(env: SetupEnv, part: PartStatus): AgentRow {
  const { file, line } = part.obstacle ?? part;
  const hasPlace = part.problem || switchOf(part);
  const where = hasPlace ? [`${path.basename(file)}${line ? `:${line}` : ''}`] : [];
  return {
    label: partName(part.part),
    description: [stateOf(part), ...where].join(' · '),
    tooltip: [
      ...(isTroubled(part) ? [] : [shortPath(env.machine, part.file, part.project)]),
      asLabel(explanationOf(env, part)),
    ].join('\n'),
    look: isTroubled(part) ? 'trouble' : part.status === 'installed' ? 'installed' : 'not-installed',
    actions: [
      ...actionsFor([part]),
      ...(part.status === 'not-installed' || part.status === 'missing' ? [] : ['file']),
    ],
  };
}
