import { t } from '../../pets/base/l10n';
import type { PartReport } from './plan';
import type { SetupEnv } from './scope';

/** What a finding means, and how it is put to the user. */

export const isOurs = (part: PartReport): boolean => part.isOurs === true;
export const isOutdated = ({ status }: PartReport): boolean => status === 'outdated';
export const isReplaceable = ({ replaceable }: PartReport): boolean => replaceable === true;

export function describeProblem(
  { isEditor }: SetupEnv,
  { file, line, problem, replaceable }: PartReport,
): string {
  const cure = isEditor
    ? t('Replace it, or leave this part out.')
    : t('Replace it (--force), or leave this part out.');
  return `${file}${line ? `:${line}` : ''}: ${problem}${replaceable ? ` ${cure}` : ''}`;
}

/** Two parts in one broken file have one problem. */
export function describeProblems(env: SetupEnv, reports: PartReport[]): string[] {
  return [...new Set(reports.map((report) => describeProblem(env, report)))];
}
