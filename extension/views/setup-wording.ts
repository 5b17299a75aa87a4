import path from 'node:path';
import type { PartId } from '../../agents/setup/entries';
import type { Status } from '../../agents/setup/formats/format';
import type { SetupTarget } from '../../agents/setup/scope';
import { t } from '../../pets/base/l10n';
import { isInside, type Machine } from '../../pets/base/machine';
import { asLabel } from './escape';

export function partName(part: PartId): string {
  return {
    mcp: t('MCP server'),
    instructions: t('Instructions'),
    hooks: t('Hooks'),
    plugin: t('Plugin'),
    rules: t('Rules'),
    'allow-tools': t('Allowed tools'),
  }[part];
}

export function partPurpose(part: PartId): string {
  const follows = t('the pet follows what the agent does');
  const guides = t('tells the agent when to speak');
  const allows = t("the agent does not ask before using the pet's three tools");
  return {
    mcp: t('the agent can speak through the pet'),
    instructions: guides,
    rules: guides,
    hooks: follows,
    plugin: follows,
    'allow-tools': allows,
  }[part];
}

export function statusName(status: Status): string {
  return {
    installed: t('installed'),
    'not-installed': t('not installed'),
    outdated: t('outdated'),
    custom: t('custom'),
    conflict: t('conflict'),
    invalid: t('invalid'),
  }[status];
}

export function scopeName({ project }: Pick<SetupTarget, 'project'>): string {
  return project === undefined ? t('all projects') : asLabel(t('only {0}', path.basename(project)));
}

export function shortPath({ userHome }: Machine, file: string, project?: string): string {
  if (project && isInside(project, file)) return asLabel(path.relative(project, file));
  return asLabel(isInside(userHome, file) ? path.join('~', path.relative(userHome, file)) : file);
}
