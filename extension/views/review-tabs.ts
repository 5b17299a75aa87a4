import { existsSync } from 'node:fs';
import { commands, type Disposable, type Tab, TabInputText, Uri, window } from 'vscode';
import type { Machine } from '../../pets/base/machine';
import { realFileOf } from './review-files';
import { REVIEW_SCHEME } from './review-scheme';

/** "Open File" in the editor's multi-file diff opens one side of it, where the user expects the file. */
export function openRealFiles(machine: Machine): Disposable {
  const replace = async (tab: Tab): Promise<void> => {
    const { input, group } = tab;
    const isCopy = input instanceof TabInputText && input.uri.scheme === REVIEW_SCHEME;
    const file = isCopy && realFileOf(machine, input.uri);
    if (!file || !existsSync(file)) return;
    await commands.executeCommand('vscode.open', Uri.file(file), group.viewColumn);
    // As a preview, it has been replaced already.
    if (group.tabs.includes(tab)) await window.tabGroups.close(tab, true);
  };
  return window.tabGroups.onDidChangeTabs(({ opened }) => opened.forEach(replace));
}
