import { FileDecoration, ThemeColor, ThemeIcon, TreeItem, Uri } from 'vscode';
import { canResume } from '../../../agents/resuming';
import { endedOnFailingTests } from '../../../agents/sessions/view';
import { t } from '../../../pets/base/l10n';
import { isBusy } from '../../../pets/reactions';
import type { Row } from '../../window/model';
import { asLabel } from '../escape';
import { agentNameAmong, nameFirst } from '../wording';
import { hasChanges } from './changes-text';
import { summaryOf } from './text';

/** How the row of a session looks. */

/** A row's address names how it is marked. The mark is at its right edge, so that it moves no text. */
const SCHEME = 'openpets-session';
/** Our own colour, since high contrast themes have no warning colour for lists. */
const WAITING_COLOUR = 'openpets.waiting';

const COLOURS: Record<string, string> = {
  waiting: WAITING_COLOUR,
  error: 'errorForeground',
  success: 'charts.green',
};

function iconOf(row: Row): ThemeIcon {
  const state = endedOnFailingTests(row) ? 'error' : row.state;
  if (row.suspended) return new ThemeIcon('debug-pause');
  if (!state || row.noNewsSince !== undefined) return new ThemeIcon('question');
  const colour = isBusy(state)
    ? 'charts.blue'
    : row.unread || state === 'waiting'
      ? COLOURS[state]
      : undefined;
  return new ThemeIcon(`openpets-${state}`, colour ? new ThemeColor(colour) : undefined);
}

export function decorationOf({ scheme, path }: Uri): FileDecoration | undefined {
  if (scheme !== SCHEME) return undefined;
  const colour = path.includes('waiting') ? new ThemeColor(WAITING_COLOUR) : undefined;
  const badge = path.includes('unread') ? '●' : undefined;
  return colour || badge ? new FileDecoration(badge, undefined, colour) : undefined;
}

export function sessionItem(row: Row, listed: Row[], now: number): TreeItem {
  const marks = [...(row.state === 'waiting' ? ['waiting'] : []), ...(row.unread ? ['unread'] : [])];
  const label = asLabel(row.label);
  // High contrast draws a highlight as a frame, so a wait does not depend on its colour.
  const item = new TreeItem({ label, highlights: row.state === 'waiting' ? [[0, label.length]] : [] });
  item.description = asLabel(summaryOf(row, now, agentNameAmong(listed, row)));
  item.iconPath = iconOf(row);
  item.resourceUri = Uri.from({ scheme: SCHEME, path: `/${marks.join('-')}` });
  item.contextValue = [
    'session',
    ...marks,
    // Words alone get no dot, since an agent at work asks for no look. They can still be marked as read.
    ...(row.unreadSaid && !row.unread ? ['unread'] : []),
    ...(hasChanges(row.changes) ? ['changed'] : []),
    ...(row.hasEnded && canResume({ agent: row.agent, session: row.id }) ? ['resumable'] : []),
  ].join(' ');
  const spoken = [nameFirst(row), summaryOf(row, now), ...(row.unread ? [t('unread')] : [])];
  item.accessibilityInformation = { label: spoken.join(', ') };
  return item;
}
