import { ConfigurationTarget, type ExtensionContext, type LogOutputChannel, workspace } from 'vscode';
import type { SetupEnv } from '../../agents/setup/scope';
import type { Signal } from '../../pets/base/signal';
import type { SessionsTree } from '../views/sessions/tree';
import type { PetViews } from '../views/stage/pet-views';
import type { EditorUse } from './editor-use';
import type { WindowLink } from './link';
import type { WindowModel } from './model';
import type { PushAddress } from './push-address';
import { parseSettings, type Settings } from './settings';
import type { Setups } from './setups';
import type { Terminals } from './terminals';

/** The parts of one window, as commands need them. */
export interface WindowServices extends SetupEnv {
  context: ExtensionContext;
  log: LogOutputChannel;
  model: WindowModel;
  link: Pick<WindowLink, 'send'>;
  terminals: Terminals;
  editorUse: EditorUse;
  petViews: PetViews;
  pushAddress: PushAddress;
  sessionsTree: SessionsTree;
  setups: Setups;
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
