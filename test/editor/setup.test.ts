import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { readPreferences } from '../../pets/store/preferences';
import { trustInCodex } from '../agents/setup/targets';
import { sendEvent } from '../support/hub';
import { until } from '../support/scratch';
import { describeWith, scratch } from '../support/testing';
import { Editor, provideEditor } from './editor';

const provided = provideEditor();

describeWith('setup in real VS Code', provided, () => {
  it('previews, connects, replaces, repairs, explains a broken file, and leaves nothing behind', async () => {
    const home = scratch();
    home.write('.cursor/mcp.json', {
      mcpServers: { openpets: { command: 'npx' }, db: { env: { KEY: 'their-secret' } } },
    });
    home.write('.gemini/settings.json', '{\n  "theme": "dark"\n  "oops": 1\n}\n');
    const editor = await Editor.start(home, provided);
    const ours = () =>
      Object.fromEntries(
        Object.entries(home.tree()).filter(([name]) => /\.(?:cursor|gemini|pi)\b/.test(name)),
      );
    const before = ours();
    const window = await editor.openWindow();
    const agents = window.pane('Agents');
    const act = async (row, action) => {
      await agents.locator('.monaco-list-row', { hasText: row }).first().hover();
      await agents
        .locator('.monaco-list-row', { hasText: row })
        .first()
        .getByRole('button', { name: action })
        .click();
    };
    const previewTab = window.page.locator('.tab', { hasText: 'OpenPets preview' });
    await window.toast('found Cursor, Gemini CLI').waitFor();
    expect(ours()).toEqual(before);

    await window.choose('OpenPets: Connect Agent', 'Gemini CLI');
    await window.accept('Connect Gemini');
    await window.toast('settings.json:3').getByRole('button', { name: 'Open File' }).click();
    await window.page.getByText('Ln 3, Col 1').waitFor();

    await agents.getByText('Cursor', { exact: true }).click();
    await window.untilRow('Agents', /MCP server ?custom · mcp.json:3/);
    await act('MCP server', 'Replace');
    await window.pickNext('Preview the changes');
    await window.page.locator('.monaco-diff-editor', { hasText: '.openpets-editor' }).waitFor();
    expect(await window.page.locator('.monaco-diff-editor').innerText()).not.toContain('their-secret');
    expect(ours()).toEqual(before);
    await window.toast('write these changes').waitFor();
    const reminder = window.page.locator('.statusbar-item', { hasText: 'write changes?' });
    await reminder.click();
    const centre = window.page.locator('.notifications-center');
    await centre.getByRole('button', { name: 'Write Changes' }).click();
    await centre.getByRole('button', { name: 'Hide Notifications' }).click();
    await reminder.waitFor({ state: 'detached' });
    await previewTab.waitFor({ state: 'detached' });
    await window.untilRow('Agents', /MCP server ?installed/);

    home.write('.cursor/mcp.json', home.read('.cursor/mcp.json').replace('"mcp"', '"old"'));
    await window.untilRow('Agents', /MCP server ?outdated/);
    await act('MCP server', 'Repair');
    await window.pickNext('Repair');
    await window.untilRow('Agents', /MCP server ?installed/);

    await window.choose('OpenPets: Connect Agent', /Cursor.*only shop/);
    await window.accept('Connect Cursor');
    await until(() => existsSync(path.join(home.project, '.cursor/rules/openpets.mdc')));
    await window.choose('OpenPets: Choose Pet for Agent', /Cursor.*only shop/);
    await window.pickNext('Bolt');
    await window.toast('Bolt is now the pet of Cursor (only shop)').waitFor();
    expect(readPreferences(home.machine).projectPets).toEqual({ cursor: { [home.project]: 'bolt' } });

    await window.choose('OpenPets: Open Agent Config File', /Cursor.*only shop/);
    await window.pickNext('Rules');
    await window.page.locator('.tab.active', { hasText: 'openpets.mdc' }).waitFor();
    await window.choose('OpenPets: Preview Agent Setup', 'Claude Code');
    await window.page.locator('.tab.active', { hasText: '4 files' }).waitFor();
    await window.command('OpenPets: Show Log');
    await window.page.locator('.output-view', { hasText: /is.the.hub/ }).waitFor();

    await window.command('OpenPets: Run Doctor');
    await window.page.locator('.monaco-editor', { hasText: /The.socket.answers/ }).waitFor();
    await window.choose('OpenPets: Copy MCP Config', 'context_servers');
    await window.toast('Copied').waitFor();
    expect(
      JSON.parse(await window.page.evaluate(() => navigator.clipboard.readText())).context_servers.openpets
        .command,
    ).toBe(home.launcher);

    await window.choose('OpenPets: Disconnect Agent', /Cursor.*only shop/);
    await window.accept('Remove from Cursor');
    await window.toast('Removed from Cursor').waitFor();
    await window.choose('OpenPets: Disconnect All', 'Disconnect every agent');
    await window.toast('No agent is connected').waitFor();
    expect(ours()).toEqual(before);

    await window.command("OpenPets: Install 'openpets' Command in PATH");
    await window.toast('.local/bin/openpets').waitFor();
    expect((await home.run(home.path('.local/bin/openpets'), ['status'])).code).toBe(0);
  });

  it('walks a new user through connecting every agent, and then follows their files', async () => {
    const home = scratch();
    home.write('.claude/settings.json', '{}');
    home.write('.codex/config.toml', '');
    home.write('.gemini/settings.json', '{');
    home.write('.pi/agent/settings.json', '{}');
    const editor = await Editor.start(home, provided, { walkthrough: true });
    const window = await editor.openWindow();
    const step = (id) => window.page.locator(`.getting-started-step[data-step-id$="#${id}"]`);
    const ticks = window.page.locator('.getting-started-step .codicon.complete');
    await step('connect').waitFor();
    await window.untilRow('Agents', /^Not found ?Copilot, Cursor, Kilo/);
    expect(await window.rowsOf('Agents')).toHaveLength(5);

    await window.toast('found Claude Code').getByRole('button', { name: 'Connect Agent' }).click();
    await window.row('Claude Code').waitFor();
    await window.page.keyboard.press('Escape');
    await window.command('OpenPets: Connect All Found');
    await window.row(/Codex.*hooks\.json/).waitFor();
    expect(await ticks.count()).toBe(0);
    await window.accept('Connect All Found');
    await window.toast('settings.json:1').getByRole('button', { name: 'Do the Rest' }).click();
    await window
      .toast(/Set up: Claude Code, Codex, Pi\..*Skipped for Gemini CLI: .*Hooks.*The pet will not follow/)
      .waitFor();
    await step('connect').locator('.codicon.complete').waitFor();
    expect(await ticks.count()).toBe(1);

    await window.untilRow('Agents', /Gemini CLI ?Hooks: invalid/);
    await window.untilRow('Agents', /Codex ?Hooks: not trusted yet/);
    trustInCodex(home, home.path('.codex/hooks.json'));
    await window.untilRow('Agents', /Codex ?Set up, no event yet/);
    await sendEvent(home, 'turn-start', { agent: 'claude', project: home.project });
    await window.untilRow('Agents', /Claude Code ?Connected/);
    await step('react').locator('.codicon.complete').waitFor();
    home.write('.claude/settings.json', '{}');
    await window.untilRow('Agents', /Claude Code ?Hooks: removed/);
    await home.cli(['pets', 'default', 'bolt']);
    await step('pick').locator('.codicon.complete').waitFor();
    expect(await ticks.count()).toBe(3);

    await window.command('OpenPets: Disconnect All');
    for (const file of ['.claude.json', 'hooks.json', 'GEMINI.md', 'openpets.js'])
      await window.row(file).waitFor();
    await window.pickNext('Preview the changes');
    const preview = window.page.locator('.tab', { hasText: /OpenPets preview.*8 files/ });
    await preview.waitFor();
    await window.toast('write these changes').getByRole('button', { name: 'Write Changes' }).click();
    await preview.waitFor({ state: 'detached' });
    await window.untilRow('Agents', /Claude Code ?Not set up/);
  });

  it('offers a project only once it is trusted, and each folder of a multi-root workspace', async () => {
    const home = scratch();
    const api = path.dirname(home.write(path.join(home.root, 'api', 'README.md'), ''));
    const file = home.write(path.join(home.root, 'both.code-workspace'), {
      folders: [{ path: home.project }, { path: api }],
    });
    const editor = await Editor.start(home, provided, {
      trusted: false,
      settings: { 'security.workspace.trust.startupPrompt': 'never' },
    });
    const window = await editor.openWindow(file);
    await window.command('OpenPets: Connect Agent');
    await window.row('Claude Code').waitFor();
    expect(await window.quickInput.innerText()).not.toContain('only');

    const restrictedMode = window.page.locator('[id="status.workspaceTrust"]');
    await restrictedMode.click();
    await window.page
      .getByRole('button', { name: /^Trust\b/ })
      .first()
      .click();
    await restrictedMode.waitFor({ state: 'hidden' });
    await until(
      async () => {
        await window.command('OpenPets: Connect Agent');
        await window.row('Claude Code').waitFor();
        return (await window.quickInput.innerText()).includes('only');
      },
      'projects to be offered',
      60_000,
    );
    await window.pick(/Claude Code.*only api/);
    await window.accept('Connect Claude Code');
    await until(() => existsSync(path.join(api, '.claude/settings.local.json')));
    expect(existsSync(path.join(home.project, '.claude'))).toBe(false);
  });

  it('offers the mod once to a user who has the hooks, and writes it only after the diff', async () => {
    const home = scratch();
    home.writeProgram(path.join(home.bin, 'claude'), 'echo 2.1.358');
    await home.configure('claude', '--global', '--only', 'hooks');
    const hooks = home.read('.claude/settings.json');
    const window = await (await Editor.start(home, provided)).openWindow();
    await window
      .toast('without starting a program')
      .getByRole('button', { name: 'Show the Changes' })
      .click();
    await window.page.locator('.tab', { hasText: 'OpenPets preview' }).waitFor();
    expect([home.read('.claude/settings.json'), existsSync(home.path('.claude/skills'))]).toEqual([
      hooks,
      false,
    ]);
    await window.toast('write these changes').getByRole('button', { name: 'Write Changes' }).click();
    await window.toast('Restart Claude Code').waitFor();
    expect(home.read('.claude/settings.json')).not.toContain('PostToolBatch');
    await window.pane('Agents').getByText('Claude Code', { exact: true }).click();
    await window.untilRow('Agents', /Mod ?installed/);

    await sendEvent(home, 'turn-start', { project: home.project, contextPercent: 86 });
    await window.untilRow('Sessions', /^shop ?Thinking.* · context over 85%$/);
  });
});
