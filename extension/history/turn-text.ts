import type { Failure, WaitReason } from '../../agents/sessions/event';
import type { TurnRecord } from '../../agents/sessions/turn-record';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { exactDuration } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';

/** What the list and `openpets history` both say of a turn. */

export function reasonWords(): Record<WaitReason | Failure, string> {
  return {
    approval: t('Approval'),
    question: t('Question'),
    plan: t('Plan ready'),
    'rate-limit': t('Rate limit'),
    'sign-in': t('Sign-in'),
    other: t('Error'),
  };
}

export function outcomeWord({ outcome, failure, tests }: TurnRecord): string {
  if (endedOnFailingTests({ state: outcome, tests })) return t('Tests failed');
  if (outcome === 'error') return reasonWords()[failure ?? 'other'];
  if (!outcome) return t('No end yet');
  return { success: t('Done'), interrupted: t('Interrupted'), unknown: t('End not seen') }[outcome];
}

/** Undefined while it runs, and when nobody saw it end. */
export function lengthOf({ outcome, startedAt, endedAt }: TurnRecord): number | undefined {
  return outcome === 'unknown' || endedAt === undefined ? undefined : Math.max(0, endedAt - startedAt);
}

/** Such as "Done", "took 12m", "waited 4m", "tests passed". */
export function turnFacts(turn: TurnRecord): string[] {
  const { outcome, tests, waits, waitedMs } = turn;
  const length = lengthOf(turn);
  const verdict = tests === 'passed' ? t('tests passed') : t('tests failed');
  return [
    outcomeWord(turn),
    ...(length === undefined ? [] : [t('took {0}', exactDuration(length))]),
    ...(waits.length > 0 ? [t('waited {0}', exactDuration(waitedMs))] : []),
    ...(tests && !endedOnFailingTests({ state: outcome, tests }) ? [verdict] : []),
  ];
}

export const quoted = (speech: string): string => t('“{0}”', speech);
