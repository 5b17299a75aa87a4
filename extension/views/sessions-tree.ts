import { type Disposable, EventEmitter, l10n, ThemeColor, ThemeIcon, TreeItem, window } from 'vscode';
import { isBusy } from '../../pets/reactions';
import type { Row, WindowModel } from './model';
import { asLabel, detailsOf, whoOf } from './wording';

const COLOURS: Record<string, string> = {
  waiting: 'list.warningForeground',
  error: 'list.errorForeground',
  success: 'charts.green',
};

function iconOf({ session: { state, silent } }: Row): ThemeIcon {
  if (silent) return new ThemeIcon('question');
  const colour = isBusy(state) ? 'charts.blue' : COLOURS[state];
  return new ThemeIcon(`openpets-${state}`, colour ? new ThemeColor(colour) : undefined);
}

function itemOf(row: Row): TreeItem {
  const [who, details] = [asLabel(whoOf(row)), detailsOf(l10n, row, Date.now()).map(asLabel)];
  const { unread } = row.session;
  // The state comes first, because a narrow sidebar cuts the end off.
  const item = new TreeItem(`${unread ? '● ' : ''}${details[0]}`);
  item.id = row.key;
  item.description = [who, ...details.slice(1)].join(' · ');
  item.iconPath = iconOf(row);
  item.tooltip = [who, ...details].join('\n');
  item.contextValue = unread ? 'session unread' : 'session';
  item.accessibilityInformation = {
    label: [who, ...details, ...(unread ? [l10n.t('unread')] : [])].join(', '),
  };
  item.command = { command: 'openpets.revealSession', title: l10n.t('Go to Agent'), arguments: [row.key] };
  return item;
}

/** Its elements are session keys, which stay the same from one snapshot to the next. */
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
  let shown = '';
  const draw = (): void => {
    const { listed, problem } = model;
    const look = JSON.stringify([
      problem,
      listed.map((row) => [row.key, row.label, row.session.unread, detailsOf(l10n, row, Date.now())]),
    ]);
    if (look === shown) return;
    shown = look;
    const value = listed.filter(({ session }) => session.state === 'waiting' || session.unread).length;
    view.badge = value > 0 ? { value, tooltip: l10n.t('{0} to look at', value) } : undefined;
    view.message = problem;
    changed.fire();
  };
  return [view, changed, model.changed.on(draw)];
}
