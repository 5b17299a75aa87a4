import { t } from '../../../pets/base/l10n';
import type { ReviewSummary } from '../../review/summary';
import type { Row } from '../../window/model';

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

export function sameFileText({ sameFileAs = [] }: Row): string | undefined {
  const sure = sameFileAs.filter(({ isSure }) => isSure);
  const names = (sure.length > 0 ? sure : sameFileAs).map(({ label }) => label).join(', ');
  if (sure.length > 0) return t('⚠ same file as {0}', names);
  return sameFileAs.length > 0 ? t('⚠ maybe same file as {0}', names) : undefined;
}

export function sameFileLines({ sameFileAs = [] }: Row): string[] {
  return sameFileAs.map(({ label, files, count, isSure }) => {
    const named = files.join(', ');
    const list = count > files.length ? t('{0} and {1} more', named, count - files.length) : named;
    return isSure
      ? t('Also changed by {0}: {1}', label, list)
      : t('Also in a turn of {0}, and who changed it is not known: {1}', label, list);
  });
}
