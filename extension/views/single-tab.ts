import { setTimeout as sleep } from 'node:timers/promises';
import { commands, type Tab, TabInputWebview, ViewColumn, type WebviewPanel, window } from 'vscode';
import { SECOND } from '../../pets/base/clock';

const GROUPS = ['First', 'Second', 'Third', 'Fourth', 'Fifth', 'Sixth', 'Seventh', 'Eighth'];
const PATIENCE_MS = 3 * SECOND;
const STEP_MS = 50;

function tabOf(viewType: string): Tab | undefined {
  // The editor puts a prefix of its own before the type.
  return window.tabGroups.all
    .flatMap(({ tabs }) => tabs)
    .find(({ input }) => input instanceof TabInputWebview && input.viewType.endsWith(viewType));
}

/** After a reload, the editor hands a tab back only once it is shown. This shows it, if there is one. */
async function wakeRestoredTab(viewType: string, isAdopted: () => boolean): Promise<void> {
  const tab = tabOf(viewType);
  if (!tab) return;
  const group = GROUPS[tab.group.viewColumn - 1];
  if (group) {
    await commands.executeCommand(`workbench.action.focus${group}EditorGroup`);
    await commands.executeCommand('workbench.action.openEditorAtIndex', tab.group.tabs.indexOf(tab));
    for (let waited = 0; waited < PATIENCE_MS && !isAdopted(); waited += STEP_MS) await sleep(STEP_MS);
  }
  // One that outlived its extension host is never handed back.
  const dead = !isAdopted() && tabOf(viewType);
  if (dead) await window.tabGroups.close(dead);
}

/** A page that a window has at most one tab of. */
export class SingleTab {
  current: WebviewPanel | undefined;

  constructor(private readonly viewType: string) {}

  /** Reveals the tab, or gives a new one to `fill`. */
  async show(title: string, fill: (panel: WebviewPanel) => void): Promise<void> {
    if (!this.current) await wakeRestoredTab(this.viewType, () => this.current !== undefined);
    if (this.current) this.current.reveal();
    else fill(window.createWebviewPanel(this.viewType, title, ViewColumn.Active));
  }

  adopt(panel: WebviewPanel): void {
    // The editor brings a tab back only once it is shown, and another may have been opened by then.
    this.current?.dispose();
    this.current = panel;
    panel.onDidDispose(() => {
      if (this.current === panel) this.current = undefined;
    });
  }
}
