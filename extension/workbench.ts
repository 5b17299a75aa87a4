import { realpathSync } from 'node:fs';
import { ConfigurationTarget, type ExtensionContext, type LogOutputChannel, workspace } from 'vscode';
import type { Host } from '../agents/setup/setup';
import type { WindowLink } from './hub/window-link';
import type { WindowModel } from './views/model';
import type { PetViews } from './views/pet-views';
import { parseSettings, type Settings } from './views/settings';
import type { Signal } from './views/signal';
import type { Terminals } from './views/terminals';

/** The parts of one window, as commands need them. */
export interface Workbench extends Host {
  context: ExtensionContext;
  log: LogOutputChannel;
  model: WindowModel;
  link: WindowLink;
  terminals: Terminals;
  petViews: PetViews;
  /** Fired after this window has changed an agent's files. */
  setupChanged: Signal;
}

export function readSettings(): Settings {
  const configuration = workspace.getConfiguration('openpets');
  return parseSettings((name) => configuration.get(name));
}

/** Writes where the value now comes from, so that the change always takes effect. */
export async function writeSetting<Name extends keyof Settings>(
  name: Name,
  value: Settings[Name],
): Promise<void> {
  const configuration = workspace.getConfiguration('openpets');
  const isWorkspaceValue = configuration.inspect(name)?.workspaceValue !== undefined;
  await configuration.update(
    name,
    value,
    isWorkspaceValue ? ConfigurationTarget.Workspace : ConfigurationTarget.Global,
  );
}

/** Agents know a project by its real path. */
export function projectFolders(): string[] {
  return (workspace.workspaceFolders ?? []).flatMap(({ uri }) => {
    try {
      return uri.scheme === 'file' ? [realpathSync.native(uri.fsPath)] : [];
    } catch {
      return []; // The folder was deleted while it was open.
    }
  });
}
