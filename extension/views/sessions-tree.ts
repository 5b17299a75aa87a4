import { commands, type Disposable, EventEmitter, ThemeColor, ThemeIcon, TreeItem, window } from 'vscode';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { t } from '../../pets/base/l10n';
import { isBusy } from '../../pets/reactions';
import type { Row, WindowModel } from '../window/model';
import { asLabel } from './escape';
import { detailsOf, snoozeText, whoOf } from './wording';

const COLOURS: Record<string, string> = {
  waiting: 'list.warningForeground',
  error: 'list.errorForeground',
  success: 'charts.green',
};

function iconOf(row: Row): ThemeIcon {
  const state = endedOnFailingTests(row) ? 'error' : row.state;
  if (row.suspended) return new ThemeIcon('debug-pause');
  if (!state || row.noNewsSince !== undefined) return new ThemeIcon('question');
  const colour = isBusy(state) ? 'charts.blue' : COLOURS[state];
  return new ThemeIcon(`openpets-${state}`, colour ? new ThemeColor(colour) : undefined);
}

/** Each row has its own command. The editor drops a row's arguments at every refresh, and with them a click that is on its way. */
const clickCommandOf = (key: string): string => `_openpets.reveal.${key}`;

function keepClickCommands(registered: Map<string, Disposable>, keys: string[]): void {
  for (const [key, command] of registered)
    if (!keys.includes(key) && registered.delete(key)) command.dispose();
  for (const key of keys.filter((known) => !registered.has(known))) {
    registered.set(
      key,
      commands.registerCommand(clickCommandOf(key), () =>
        commands.executeCommand('openpets.revealSession', key),
      ),
    );
  }
}

function itemOf(row: Row): TreeItem {
  const [who, details] = [asLabel(whoOf(row)), detailsOf(row, Date.now()).map(asLabel)];
  const { unread } = row;
  // The state comes first, because a narrow sidebar cuts the end off.
  const item = new TreeItem(`${unread ? '● ' : ''}${details[0]}`);
  item.id = row.key;
  item.description = [who, ...details.slice(1)].join(' · ');
  item.iconPath = iconOf(row);
  item.tooltip = [who, ...details].join('\n');
  item.contextValue = unread ? 'session unread' : 'session';
  item.accessibilityInformation = {
    label: [who, ...details, ...(unread ? [t('unread')] : [])].join(', '),
  };
  item.command = { command: clickCommandOf(row.key), title: t('Go to Agent') };
  return item;
}

/** Its elements are session keys, which stay the same from one view to the next. */
export function showSessions(model: WindowModel): Disposable[] {
  const changed = new EventEmitter<void>();
  const view = window.createTreeView<string>('openpets.sessions', {
    treeDataProvider: {
      onDidChangeTreeData: changed.event,
      getChildren: (parent) => (parent ? [] : model.listed.map(({ key }) => key)),
      getTreeItem(key) {
        const row = model.row(key);
        return row ? itemOf(row) : new TreeItem('');
      },
    },
  });
  const clickCommands = new Map<string, Disposable>();
  let shown = '';
  const draw = (): void => {
    const { listed, problem } = model;
    const { snoozedUntil } = model.view;
    const look = JSON.stringify([
      problem,
      snoozedUntil,
      listed.map((row) => [row.key, row.label, row.unread, detailsOf(row, Date.now())]),
    ]);
    if (look === shown) return;
    shown = look;
    keepClickCommands(
      clickCommands,
      listed.map(({ key }) => key),
    );
    const value = listed.filter(({ state, unread }) => state === 'waiting' || unread).length;
    view.badge = value > 0 ? { value, tooltip: t('{0} to look at', value) } : undefined;
    view.message = problem ?? (snoozedUntil ? snoozeText(snoozedUntil) : undefined);
    changed.fire();
  };
  return [view, changed, model.changed.on(draw), { dispose: () => keepClickCommands(clickCommands, []) }];
}
