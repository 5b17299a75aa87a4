import { existsSync } from 'node:fs';
import { commands, type Disposable, type Tab, TabInputText, Uri, window } from 'vscode';
import type { Machine } from '../../../pets/base/machine';
import { realFileOf } from './files';
import { REVIEW_SCHEME } from './scheme';

function copyIn({ input }: Tab): Uri | undefined {
  return input instanceof TabInputText && input.uri.scheme === REVIEW_SCHEME ? input.uri : undefined;
}

/** "Open File" in the editor's multi-file diff opens one side of it, where the user expects the file. */
export function openRealFiles(machine: Machine): Disposable {
  const replace = async (tab: Tab): Promise<void> => {
    const copy = copyIn(tab);
    const file = copy && realFileOf(machine, copy);
    if (!file || !existsSync(file)) return;
    await commands.executeCommand('vscode.open', Uri.file(file), tab.group.viewColumn);
    // By its address, since the editor makes its tabs anew when they change.
    const tabs = window.tabGroups.all.flatMap((group) => group.tabs);
    await window.tabGroups.close(
      tabs.filter((other) => copyIn(other)?.toString() === copy.toString()),
      true,
    );
  };
  return window.tabGroups.onDidChangeTabs(({ opened }) => opened.forEach(replace));
}
