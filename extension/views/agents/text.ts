import path from 'node:path';
import type { PartId } from '../../../agents/setup/entries';
import { setupName } from '../../../agents/setup/findings';
import type { Status } from '../../../agents/setup/formats/format';
import type { SetupTarget } from '../../../agents/setup/scope';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { isInside } from '../../../pets/base/paths';
import { printable } from '../../../pets/base/plain-text';
import type { PetOwner } from '../../../pets/store/choices';
import { asLabel } from '../escape';

export function partPurpose(part: PartId): string {
  const follows = t('the pet follows what the agent does');
  const guides = t('tells the agent when to speak');
  const allows = t("the agent does not ask before using the pet's three tools");
  return {
    mcp: t('the agent can speak through the pet'),
    instructions: guides,
    rules: guides,
    mod: t('tells of tool calls from inside the agent, which is faster than a hook for each'),
    hooks: follows,
    plugin: follows,
    'allow-tools': allows,
  }[part];
}

export function statusName(status: Status): string {
  return {
    installed: t('installed'),
    'not-installed': t('not installed'),
    missing: t('removed'),
    outdated: t('outdated'),
    custom: t('custom'),
    conflict: t('conflict'),
    invalid: t('invalid'),
  }[status];
}

export function folderName(folder: string): string {
  return asLabel(printable(path.basename(folder)));
}

export function ownerName({ agent, folder }: PetOwner): string {
  if (agent === undefined) return printable(path.basename(folder));
  return setupName({ agent, project: folder });
}

export function scopeName({ project }: Pick<SetupTarget, 'project'>): string {
  return project === undefined ? t('all projects') : t('only {0}', folderName(project));
}

export function shortPath({ userHome }: Machine, file: string, project?: string): string {
  if (project && isInside(project, file)) return asLabel(printable(path.relative(project, file)));
  return asLabel(printable(isInside(userHome, file) ? path.join('~', path.relative(userHome, file)) : file));
}

/** A toast has little room. */
export function withShortPaths({ userHome }: Machine, text: string): string {
  return text.replaceAll(` ${userHome}${path.sep}`, ` ~${path.sep}`);
}
