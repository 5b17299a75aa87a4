import { t } from '../../pets/base/l10n';
import type { Row } from '../window/model';
import { whoOf } from './wording';

export function alertText(row: Row): string {
  const who = whoOf(row);
  if (row.reason === 'question') return t('{0} has a question for you.', who);
  if (row.reason === 'approval') return t('{0} is waiting for your approval.', who);
  if (row.state === 'error') return t('{0} stopped with an error.', who);
  if (row.state === 'success') return t('{0} is done.', who);
  // A newer hub has states and reasons that this window has no words for.
  return row.state === 'waiting' ? t('{0} is waiting for you.', who) : t('{0} needs a look.', who);
}
