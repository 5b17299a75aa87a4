import path from 'node:path';
import * as vscode from 'vscode';
import { openPetsHome } from '../pets/machine';
import { VERSION } from '../pets/version';
import { CursorRegistration, cursorMcpOf, type ServerCommand } from './mcp-host';
import { projectFolders, type Workbench } from './workbench';

/** Gives the editor's own agent our tools, with no config file. Cursor has VS Code's API too, but ignores it. */
export function registerMcpServer({ machine, bundles, setupChanged }: Workbench): vscode.Disposable[] {
  const server: ServerCommand = {
    command: process.execPath,
    args: [path.join(bundles, 'cli.js'), 'mcp'],
    env: { ELECTRON_RUN_AS_NODE: '1', OPENPETS_HOME: openPetsHome(machine) },
  };
  const cursorMcp = cursorMcpOf(vscode);
  if (cursorMcp) {
    const registration = new CursorRegistration(cursorMcp, machine, server);
    const sync = (): void => registration.sync(projectFolders());
    sync();
    return [
      registration,
      setupChanged.on(sync),
      vscode.window.onDidChangeWindowState(sync),
      vscode.workspace.onDidChangeWorkspaceFolders(sync),
    ];
  }
  if (!vscode.lm?.registerMcpServerDefinitionProvider) return [];
  const provideMcpServerDefinitions = (): vscode.McpServerDefinition[] => {
    const definition = new vscode.McpStdioServerDefinition(
      'OpenPets',
      server.command,
      server.args,
      server.env,
      VERSION,
    );
    definition.cwd = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file')?.uri;
    return [definition];
  };
  return [vscode.lm.registerMcpServerDefinitionProvider('openpets.mcp', { provideMcpServerDefinitions })];
}
