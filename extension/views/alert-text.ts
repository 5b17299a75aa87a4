import { SECOND } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import type { Row } from '../window/model';
import type { Settings } from '../window/settings';
import { whoOf } from './wording';

/** Undefined when it is not worth an interruption: the user has hardly looked away from a short turn. */
export function alertText(row: Row, settings: Settings): string | undefined {
  const { state, waits, since, turnStartedAt } = row.session;
  if (settings.paused) return undefined;
  if (state === 'waiting') {
    return waits[0]?.reason === 'question'
      ? t('{0} has a question for you.', whoOf(row))
      : t('{0} is waiting for your approval.', whoOf(row));
  }
  if (since - turnStartedAt < settings['alerts.minTurnSeconds'] * SECOND) return undefined;
  if (state === 'error') return t('{0} stopped with an error.', whoOf(row));
  return state === 'success' ? t('{0} is done.', whoOf(row)) : undefined;
}
