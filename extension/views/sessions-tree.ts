import {
  commands,
  type Disposable,
  EventEmitter,
  FileDecoration,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  type TreeView,
  Uri,
  window,
} from 'vscode';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { t } from '../../pets/base/l10n';
import { isBusy } from '../../pets/reactions';
import type { Row, WindowModel } from '../window/model';
import { asLabel } from './escape';
import { hoverLines, summaryOf } from './session-text';
import { nameFirst, snoozeText } from './wording';

const VIEW = 'openpets.sessions';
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

function decorationOf({ scheme, path }: Uri): FileDecoration | undefined {
  if (scheme !== SCHEME) return undefined;
  const colour = path.includes('waiting') ? new ThemeColor(WAITING_COLOUR) : undefined;
  const badge = path.includes('unread') ? '●' : undefined;
  return colour || badge ? new FileDecoration(badge, undefined, colour) : undefined;
}

/** Each row has its own command. The editor drops a row's arguments at every refresh, and with them a click that is on its way. */
const clickCommandOf = (key: string): string => `_openpets.reveal.${key}`;

/** Its elements are session keys, which stay the same from one view to the next. */
export class SessionsTree implements Disposable {
  private readonly changed = new EventEmitter<void>();
  private readonly clickCommands = new Map<string, Disposable>();
  private readonly view: TreeView<string>;
  private readonly owned: Disposable[];
  private shown = '';
  private hasSomewhereToGo = false;

  constructor(private readonly model: WindowModel) {
    this.view = window.createTreeView<string>(VIEW, {
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getChildren: (parent) => (parent ? [] : model.listed.map(({ key }) => key)),
        getParent: () => undefined,
        getTreeItem: (key) => this.itemOf(key),
        resolveTreeItem: (item, key) => Object.assign(item, { tooltip: this.hoverOf(key) }),
      },
    });
    this.owned = [
      this.view,
      this.changed,
      window.registerFileDecorationProvider({ provideFileDecoration: decorationOf }),
      model.changed.on(() => this.draw()),
    ];
  }

  /** Takes the keyboard to the list, and to this row if it has it. */
  async focus(key: string): Promise<void> {
    await commands.executeCommand(`${VIEW}.focus`);
    // The row may go meanwhile.
    if (this.model.listed.some((row) => row.key === key))
      await this.view.reveal(key, { focus: true }).then(undefined, () => undefined);
  }

  dispose(): void {
    for (const resource of [...this.owned, ...this.clickCommands.values()]) resource.dispose();
  }

  private itemOf(key: string): TreeItem {
    const row = this.model.row(key);
    if (!row) return new TreeItem('');
    const marks = [...(row.state === 'waiting' ? ['waiting'] : []), ...(row.unread ? ['unread'] : [])];
    const label = asLabel(row.label);
    // High contrast draws a highlight as a frame, so a wait does not depend on its colour.
    const item = new TreeItem({ label, highlights: row.state === 'waiting' ? [[0, label.length]] : [] });
    item.id = key;
    item.description = asLabel(summaryOf(row, Date.now()));
    item.iconPath = iconOf(row);
    item.resourceUri = Uri.from({ scheme: SCHEME, path: `/${marks.join('-')}` });
    item.contextValue = ['session', ...marks].join(' ');
    const spoken = [nameFirst(row), summaryOf(row, Date.now()), ...(row.unread ? [t('unread')] : [])];
    item.accessibilityInformation = { label: spoken.join(', ') };
    item.command = { command: clickCommandOf(key), title: t('Go to Agent') };
    return item;
  }

  private hoverOf(key: string): string | undefined {
    const row = this.model.row(key);
    return row && asLabel(hoverLines(row, Date.now(), this.model.settings).join('\n'));
  }

  private draw(): void {
    const { rows, listed, problem, settings } = this.model;
    const { snoozedUntil } = this.model.view;
    const needsLook = ({ state, unread }: Row): boolean => state === 'waiting' || unread;
    if (this.hasSomewhereToGo !== rows.some(needsLook)) {
      this.hasSomewhereToGo = !this.hasSomewhereToGo;
      void commands.executeCommand('setContext', 'openpets.hasSomewhereToGo', this.hasSomewhereToGo);
    }
    const look = JSON.stringify([
      problem,
      snoozedUntil,
      listed.map((row) => [row.key, summaryOf(row, Date.now()), hoverLines(row, Date.now(), settings)]),
    ]);
    if (look === this.shown) return;
    this.shown = look;
    this.keepClickCommands(listed.map(({ key }) => key));
    const value = listed.filter(needsLook).length;
    this.view.badge = value > 0 ? { value, tooltip: t('{0} to look at', value) } : undefined;
    this.view.message = problem ?? (snoozedUntil ? snoozeText(snoozedUntil) : undefined);
    this.changed.fire();
  }

  private keepClickCommands(keys: string[]): void {
    const registered = this.clickCommands;
    for (const [key, command] of registered)
      if (!keys.includes(key) && registered.delete(key)) command.dispose();
    for (const key of keys.filter((known) => !registered.has(known))) {
      const reveal = (): Thenable<unknown> => commands.executeCommand('openpets.revealSession', key);
      registered.set(key, commands.registerCommand(clickCommandOf(key), reveal));
    }
  }
}
