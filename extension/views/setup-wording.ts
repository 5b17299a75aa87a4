import path from 'node:path';
import { l10n } from 'vscode';
import type { PartId } from '../../agents/setup/entries';
import type { Status } from '../../agents/setup/formats/format';
import type { SetupTarget } from '../../agents/setup/setup';
import { isInside, type Machine } from '../../pets/base/machine';
import { asLabel } from './escape';

export function partName(part: PartId): string {
  return {
    mcp: l10n.t('MCP server'),
    instructions: l10n.t('Instructions'),
    hooks: l10n.t('Hooks'),
    plugin: l10n.t('Plugin'),
    rules: l10n.t('Rules'),
    'allow-tools': l10n.t('Allowed tools'),
  }[part];
}

export function partPurpose(part: PartId): string {
  const follows = l10n.t('the pet follows what the agent does');
  const guides = l10n.t('tells the agent when to speak');
  const allows = l10n.t("the agent does not ask before using the pet's three tools");
  return {
    mcp: l10n.t('the agent can speak through the pet'),
    instructions: guides,
    rules: guides,
    hooks: follows,
    plugin: follows,
    'allow-tools': allows,
  }[part];
}

export function statusName(status: Status): string {
  return {
    installed: l10n.t('installed'),
    'not-installed': l10n.t('not installed'),
    outdated: l10n.t('outdated'),
    custom: l10n.t('custom'),
    conflict: l10n.t('conflict'),
    invalid: l10n.t('invalid'),
  }[status];
}

export function scopeName({ project }: Pick<SetupTarget, 'project'>): string {
  return project === undefined ? l10n.t('all projects') : asLabel(l10n.t('only {0}', path.basename(project)));
}

export function shortPath({ userHome }: Machine, file: string, project?: string): string {
  if (project && isInside(project, file)) return asLabel(path.relative(project, file));
  return asLabel(isInside(userHome, file) ? path.join('~', path.relative(userHome, file)) : file);
}
