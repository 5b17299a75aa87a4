import path from 'node:path';
import {
  type Disposable,
  lm,
  type McpServerDefinition,
  McpStdioServerDefinition,
  window,
  workspace,
} from 'vscode';
import { type CursorMcp, cursorMcpOf, type ServerCommand } from '../../agents/known/cursor/mcp-api';
import { openPetsHome } from '../../pets/base/machine';
import { VERSION } from '../../pets/base/version';
import { projectFolders } from '../window/projects';
import type { WindowServices } from '../window/services';

/** Gives the editor's own agent our tools, with no config file. Cursor has VS Code's API too, but ignores it. */
export function registerMcpServer(services: WindowServices): Disposable[] {
  const { machine, bundles } = services;
  const server: ServerCommand = {
    command: process.execPath,
    args: [path.join(bundles, 'cli.js'), 'mcp'],
    env: { ELECTRON_RUN_AS_NODE: '1', OPENPETS_HOME: openPetsHome(machine) },
  };
  const cursorMcp = cursorMcpOf(require('vscode'));
  if (cursorMcp) {
    // It reads Cursor's configs, which need not hold up activation.
    setImmediate(() => void registerWithCursor(services, cursorMcp, server));
    return [];
  }
  if (!lm?.registerMcpServerDefinitionProvider) return [];
  const provideMcpServerDefinitions = (): McpServerDefinition[] => {
    const definition = new McpStdioServerDefinition(
      'OpenPets',
      server.command,
      server.args,
      server.env,
      VERSION,
    );
    definition.cwd = workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
    return [definition];
  };
  return [lm.registerMcpServerDefinitionProvider('openpets.mcp', { provideMcpServerDefinitions })];
}

async function registerWithCursor(
  { context, machine, setupChanged }: WindowServices,
  api: CursorMcp,
  server: ServerCommand,
): Promise<void> {
  const { CursorRegistration } = await import('../../agents/known/cursor/cursor-mcp');
  const registration = new CursorRegistration(api, machine, server);
  const sync = (): void => registration.sync(projectFolders());
  sync();
  context.subscriptions.push(
    registration,
    setupChanged.on(sync),
    window.onDidChangeWindowState(sync),
    workspace.onDidChangeWorkspaceFolders(sync),
  );
}
