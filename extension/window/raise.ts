import { setTimeout as sleep } from 'node:timers/promises';
import { commands, env, UIKind, window, workspace } from 'vscode';
import { SECOND } from '../../pets/base/clock';
import { raiseCommandOf } from './raise-command';

const RAISE_MS = 2 * SECOND;

export async function raiseCommand(): Promise<[string, ...unknown[]] | undefined> {
  return raiseCommandOf({
    commands: await commands.getCommands(true),
    isDesktop: env.uiKind === UIKind.Desktop,
    workspaceFile: workspace.workspaceFile,
    folder: workspace.workspaceFolders?.[0]?.uri,
  });
}

/** Whether this window then has the focus. A desktop may refuse it. */
export async function raiseWindow(): Promise<boolean> {
  const command = window.state.focused ? undefined : await raiseCommand();
  if (command) {
    await commands.executeCommand(...command);
    for (const end = Date.now() + RAISE_MS; !window.state.focused && Date.now() < end; ) await sleep(50);
  }
  return window.state.focused;
}
