import { endedOnFailingTests } from '../../../agents/sessions/view';
import { t } from '../../../pets/base/l10n';
import { quoted } from '../../history/turn-text';
import type { Row } from '../../window/model';
import { whoOf } from '../wording';

export function alertText(row: Row): string {
  const who = whoOf(row);
  if (row.reason === 'question') return t('{0} has a question for you.', who);
  if (row.reason === 'plan') return t('{0} is waiting for your answer to its plan.', who);
  if (row.subject === 'command') return t('{0} is waiting for your approval of a command.', who);
  if (row.subject === 'edit') return t('{0} is waiting for your approval of an edit.', who);
  if (row.subject === 'tool') return t('{0} is waiting for your approval of a tool.', who);
  if (row.reason === 'approval') return t('{0} is waiting for your approval.', who);
  if (row.reason === 'rate-limit') return t('{0} stopped at a rate limit.', who);
  if (row.reason === 'sign-in') return t('{0} stopped, and needs you to sign in.', who);
  if (row.state === 'error') return t('{0} stopped with an error.', who);
  if (endedOnFailingTests(row)) return t('Tests failed: {0} has stopped.', who);
  if (row.state === 'success') return t('{0} is done.', who);
  // A newer hub has states and reasons that this window has no words for.
  return row.state === 'waiting' ? t('{0} is waiting for you.', who) : t('{0} needs a look.', who);
}

/** A system's notification gets no words, as it may show on a locked screen. Beside an approval they would read as its subject. */
export function toastText({ unreadSaid, reason }: Row, alert: string): string {
  return unreadSaid && reason !== 'approval' ? `${alert} ${quoted(unreadSaid)}` : alert;
}

export function severityOf(row: Row): 'Error' | 'Warning' | 'Information' {
  if (row.state === 'error' || endedOnFailingTests(row)) return 'Error';
  return row.state === 'success' ? 'Information' : 'Warning';
}

/** What has become of an alert by the time that its button is pressed. Undefined while it still holds. */
export function outdatedText(alerted: Row, now: Row | undefined): string | undefined {
  if (!now) return t('{0} is no longer running, or was dismissed.', whoOf(alerted));
  const isOver = alerted.state === 'waiting' && now.state !== 'waiting';
  return isOver ? t('{0} is no longer waiting.', whoOf(now)) : undefined;
}
