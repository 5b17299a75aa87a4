import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { CursorRegistration } from '../../agents/known/cursor/cursor-mcp';
import { cursorMcpOf } from '../../agents/known/cursor/mcp-api';
import { historyFile } from '../../extension/history/history-file';
import { noteInstallation } from '../../extension/install/installations';
import { storeFolder } from '../../extension/review/folders';
import { DIST } from '../support/scratch';
import { scratch } from '../support/testing';

describe("Cursor's MCP API, through a stand-in", () => {
  it('is used only where it is whole', () => {
    expect([{}, { cursor: {} }, { cursor: { mcp: { registerServer() {} } } }].map(cursorMcpOf)).toEqual([
      undefined,
      undefined,
      undefined,
    ]);
  });

  it('has our server once, and not beside an entry in mcp.json', async () => {
    const home = scratch();
    const servers = [];
    const mcp = {
      registerServer: (config) => servers.push(config),
      unregisterServer: (name) =>
        servers.splice(
          servers.findIndex((server) => server.name === name),
          1,
        ),
    };
    const server = { command: 'node', args: ['mcp'], env: {} };
    const registration = new CursorRegistration(cursorMcpOf({ cursor: { mcp } }), home.machine, server);
    const afterSync = () => registration.sync([home.project]) ?? servers;
    afterSync();
    expect(afterSync()).toEqual([{ name: 'openpets', server }]);
    for (const scope of [['--global'], ['--cwd', home.project]]) {
      await home.configure('cursor', ...scope);
      expect(afterSync()).toEqual([]);
      await home.configure('cursor', ...scope, '--remove');
      expect(afterSync()).toHaveLength(1);
    }
    home.write('.cursor/mcp.json', Buffer.from('\uFEFF{"mcpServers":{"openpets":{}}}', 'utf16le'));
    expect(afterSync()).toEqual([]);
    home.write('.cursor/mcp.json', '');
    expect(afterSync()).toHaveLength(1);
    registration.dispose();
    expect(servers).toEqual([]);
  });
});

it('the uninstall hook removes our entries only when the last editor lets go', async () => {
  const home = scratch();
  const copies = ['.vscode', '.cursor'].map((editor) =>
    home.path(editor, 'extensions', 'publisher.openpets-editor-0.1.0'),
  );
  for (const copy of copies) {
    fs.cpSync(DIST, path.join(copy, 'dist'), { recursive: true });
    await noteInstallation(home.machine, copy);
  }
  await home.configure('claude', '--global');
  await home.configure('opencode', '--cwd', home.project);
  const turns = [historyFile(home.machine), path.join(storeFolder(home.machine), 'code')];
  for (const file of turns) home.write(file, '');
  const uninstall = (copy) =>
    home.run(process.execPath, [path.join(copy, 'dist', 'uninstall.js'), '--type=extension-post-uninstall']);

  await uninstall(copies[0]);
  expect(home.read('.claude/settings.json')).toContain('openpets');
  expect(turns.filter(fs.existsSync)).toEqual(turns);
  home.write('.vscode/extensions/.obsolete', { [path.basename(copies[0])]: true });
  await uninstall(copies[1]);
  expect(turns.filter(fs.existsSync)).toEqual([]);
  expect([...home.names().sort(), ...fs.readdirSync(home.project)]).toEqual([
    '.cursor',
    '.openpets-editor',
    '.vscode',
  ]);
});
