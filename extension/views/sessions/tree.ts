import {
  type Command,
  commands,
  type Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  TreeItem,
  TreeItemCollapsibleState,
  type TreeView,
  window,
} from 'vscode';
import { t } from '../../../pets/base/l10n';
import { printable } from '../../../pets/base/plain-text';
import type { Row, WindowModel } from '../../window/model';
import { asLabel } from '../escape';
import { snoozeText } from '../wording';
import { elementOf, parseElement } from './elements';
import { decorationOf, sessionItem } from './item';
import { type PastLine, pastTurnsOf, recentLine, turnLines } from './past-lines';
import { hoverLines, summaryOf } from './text';

const VIEW = 'openpets.sessions';

const { Collapsed, Expanded, None } = TreeItemCollapsibleState;

/** Its elements are texts that stay the same from one view to the next: see `elements.ts`. */
export class SessionsTree implements Disposable {
  private readonly changed = new EventEmitter<void>();
  private readonly clickCommands = new Map<string, Disposable>();
  /** Those that the editor has asked for. */
  private readonly pastLines = new Map<string, PastLine>();
  private readonly view: TreeView<string>;
  private readonly owned: Disposable[];
  private shown = '';
  /** The editor forgets this whenever "Recent" has been empty. */
  private isRecentUnfolded = false;
  private hasSomewhereToGo = false;

  constructor(private readonly model: WindowModel) {
    this.view = window.createTreeView<string>(VIEW, {
      treeDataProvider: {
        onDidChangeTreeData: this.changed.event,
        getChildren: (parent) => this.childrenOf(parent),
        // Only the rows of sessions are ever revealed.
        getParent: () => undefined,
        getTreeItem: (element) => Object.assign(this.itemOf(element), { id: element }),
        resolveTreeItem: (item, element) => Object.assign(item, { tooltip: this.hoverOf(element) }),
      },
    });
    const noteFold = (element: string, isUnfolded: boolean): void => {
      if (element === elementOf('recent')) this.isRecentUnfolded = isUnfolded;
    };
    this.owned = [
      this.view,
      this.view.onDidExpandElement(({ element }) => noteFold(element, true)),
      this.view.onDidCollapseElement(({ element }) => noteFold(element, false)),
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

  private childrenOf(parent: string | undefined): string[] {
    const { model } = this;
    const kept = (lines: PastLine[]): string[] => {
      for (const line of lines) this.pastLines.set(line.element, line);
      return lines.map(({ element }) => element);
    };
    if (parent !== undefined)
      return kept(this.pastLines.get(parent)?.children?.() ?? turnLines(model, parent, Date.now()));
    const recent = recentLine(model, Date.now());
    return [...model.listed.map(({ key }) => key), ...kept(recent ? [recent] : [])];
  }

  private itemOf(element: string): TreeItem {
    const [row, line] = [this.model.row(element), this.pastLines.get(element)];
    if (row) {
      const item = sessionItem(row, this.model.listed, Date.now());
      item.collapsibleState = pastTurnsOf(this.model, element).length > 0 ? Collapsed : None;
      item.command = this.clickOf(element, 'openpets.revealSession', t('Go to Agent'));
      return item;
    }
    if (!line) return new TreeItem('');
    const fold = element === elementOf('recent') && this.isRecentUnfolded ? Expanded : Collapsed;
    const item = new TreeItem(asLabel(line.label), line.children ? fold : None);
    item.description = line.description && asLabel(line.description);
    item.iconPath = new ThemeIcon(
      line.icon,
      line.icon === 'error' ? new ThemeColor('errorForeground') : undefined,
    );
    item.contextValue = line.marks.join(' ');
    item.accessibilityInformation = { label: [line.label, line.description ?? []].flat().join(', ') };
    if (!line.children && line.marks.includes('changed'))
      item.command = this.clickOf(element, 'openpets.reviewTurn', t('Review Turn'));
    return item;
  }

  private hoverOf(element: string): string | undefined {
    const row = this.model.row(element);
    const lines = row
      ? hoverLines(row, Date.now(), this.model.settings)
      : this.pastLines.get(element)?.hover.map(printable);
    return lines && asLabel(lines.join('\n'));
  }

  private draw(): void {
    const { rows, listed, problem, settings, past, view } = this.model;
    const [{ snoozedUntil, historyProblem = past.problem }, now] = [view, Date.now()];
    const needsLook = ({ state, unread }: Row): boolean => state === 'waiting' || unread;
    if (this.hasSomewhereToGo !== rows.some(needsLook)) {
      this.hasSomewhereToGo = !this.hasSomewhereToGo;
      void commands.executeCommand('setContext', 'openpets.hasSomewhereToGo', this.hasSomewhereToGo);
    }
    const notes = [
      snoozedUntil && snoozeText(snoozedUntil),
      historyProblem && t('History: {0}', historyProblem),
    ];
    const message = problem ?? (notes.filter(Boolean).join('\n\n') || undefined);
    const look = JSON.stringify([
      [message, past.revision, settings.speech, new Date(now).toDateString()],
      [view.unlisted, rows.length],
      listed.map((row) => [row.key, summaryOf(row, now), hoverLines(row, now, settings)]),
    ]);
    if (look === this.shown) return;
    this.shown = look;
    this.forgetWhatIsGone();
    const value = listed.filter(needsLook).length;
    this.view.badge = value > 0 ? { value, tooltip: t('{0} to look at', value) } : undefined;
    this.view.message = message;
    this.changed.fire();
  }

  /** Each row has its own command. The editor drops a row's arguments at every refresh, and with them a click that is on its way. */
  private clickOf(element: string, target: string, title: string): Command {
    const command = `_${target}.${element}`;
    const run = (): Thenable<unknown> => commands.executeCommand(target, element);
    if (!this.clickCommands.has(element))
      this.clickCommands.set(element, commands.registerCommand(command, run));
    return { command, title };
  }

  private forgetWhatIsGone(): void {
    const { model, pastLines, clickCommands } = this;
    const known = new Set(
      [...model.past.turns].flatMap(([key, turns]) => [key, ...turns.map(({ id }) => id)]),
    );
    for (const element of pastLines.keys()) {
      const { id } = parseElement(element);
      if (id && !known.has(id)) pastLines.delete(element);
    }
    for (const [element, command] of clickCommands)
      if (!model.row(element) && !pastLines.has(element) && clickCommands.delete(element)) command.dispose();
  }
}
