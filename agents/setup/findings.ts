import path from 'node:path';
import { t } from '../../pets/base/l10n';
import type { Damage } from '../../pets/base/own-file';
import { problemAt } from '../../pets/base/plain-text';
import { agentLabel } from '../registry';
import type { Owner } from './claims';
import type { Obstacle, PartId } from './entries';
import type { PartReport } from './plan';
import type { SetupEnv } from './scope';

/** What a finding means, and how it is put to the user. */

/** The user connected it, even if nothing is left of it. */
export const isSetUp = (part: PartReport): boolean =>
  part.isOurs === true || part.status === 'missing' || Boolean(part.problem && part.isClaimed);
export const needsRepair = ({ status }: PartReport): boolean => status === 'outdated' || status === 'missing';
export const isReplaceable = ({ replaceable }: PartReport): boolean => replaceable === true;
/** The parts through which the pet follows an agent. */
export const isFollowing = (part: PartId): boolean => part === 'hooks' || part === 'plugin';
/** Without the others the agent still works with the pet. */
export const isVital = (part: PartId): boolean => isFollowing(part) || part === 'mcp';

export function isWorking({ status, stillWorks }: PartReport): boolean {
  return status === 'installed' || (status === 'outdated' && stillWorks === true);
}

/** The agent's events or its tools cannot get through, or cannot be shown to. */
export function isBroken(report: PartReport): boolean {
  return isVital(report.part) && isSetUp(report) && (!isWorking(report) || report.obstacle !== undefined);
}

/** What switches a part off. Trust that the agent has still to ask for is no such thing. */
export function switchOf({ obstacle }: PartReport): Obstacle | undefined {
  return obstacle?.awaitsTrust ? undefined : obstacle;
}

export function setupName({ agent, project }: Owner): string {
  return project ? t('{0} in {1}', agentLabel(agent), path.basename(project)) : agentLabel(agent);
}

export function partName(part: PartId): string {
  return {
    mcp: t('MCP server'),
    instructions: t('Instructions'),
    mod: t('Mod'),
    hooks: t('Hooks'),
    plugin: t('Plugin'),
    rules: t('Rules'),
    'allow-tools': t('Allowed tools'),
  }[part];
}

export function lossWithout({ agent, part }: PartReport): string {
  const label = agentLabel(agent);
  if (isFollowing(part)) return t('The pet will not follow {0} or show its waits.', label);
  if (part === 'mod') return t('{0} runs hooks for each tool call, which takes longer.', label);
  if (part === 'mcp') return t('{0} cannot speak through the pet.', label);
  return part === 'allow-tools'
    ? t("{0} will ask before it uses the pet's tools.", label)
    : t('{0} is not told when to speak.', label);
}

export function describeProblem({ isEditor }: SetupEnv, report: PartReport): string {
  const cure = isEditor
    ? t('Replace it, or leave this part out.')
    : t('Replace it (--force), or leave this part out.');
  return `${problemAt(report)}${report.replaceable ? ` ${cure}` : ''}`;
}

/** Two parts in one broken file have one problem. */
export function describeProblems(env: SetupEnv, reports: PartReport[]): string[] {
  return [...new Set(reports.map((report) => describeProblem(env, report)))];
}

/** Of a part that needs repair. */
export function describeLapse(report: PartReport): string {
  if (report.unsuited && report.isOurs) return report.unsuited;
  const cause =
    report.status === 'missing'
      ? t('OpenPets set this up, and something has removed it since.')
      : report.stillWorks
        ? t('Our entry works, but a newer one covers more cases or costs less.')
        : t('Our entry is incomplete, or not what this release writes.');
  return problemAt({ ...report, problem: cause });
}

/** Of the receipts. */
export function describeDamage(damage: Damage): string {
  const otherWay = t(
    'Or move it away; disconnecting then cannot bring back the entries that setup replaced.',
  );
  return `${problemAt(damage)}${damage.isNewer ? '' : ` ${otherWay}`}`;
}
