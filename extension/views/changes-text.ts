import { t } from '../../pets/base/l10n';
import type { ReviewSummary } from '../review/summary';

export function hasChanges(review: ReviewSummary | undefined): review is ReviewSummary {
  return review !== undefined && review.problem === undefined && review.files > 0;
}

/** "3 files +40 −12". Undefined when there is nothing to review. */
export function changesText(review: ReviewSummary | undefined): string | undefined {
  if (!hasChanges(review)) return undefined;
  const { files, added, removed } = review;
  const count = files === 1 ? t('1 file') : t('{0} files', files);
  return added + removed > 0 ? `${count} +${added} −${removed}` : count;
}

/** For a hover, which also has room for why there is no diff. */
export function changesLines(review: ReviewSummary | undefined): string[] {
  if (!review) return [];
  if (review.problem) return [t('No diff: {0}', review.problem)];
  return [
    t('Changed: {0}', changesText(review) ?? t('no file')),
    ...(review.isInDoubt ? [t('This may not be exactly what the agent changed. Review Turn says why.')] : []),
  ];
}
