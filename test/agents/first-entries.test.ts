// The entries that release 0.1.0 wrote, spelled out.
import { describe, expect, it } from 'vitest';
import { namesLauncher } from '../../agents/launcher/commands';
import { findAgent } from '../../agents/registry';
import { hooksFormat } from '../../agents/setup/formats/hooks';
import { hookEntries, runLine } from '../support/hooks';
import { installLauncher } from '../support/hub';
import { asWindows, powerShell } from '../support/shells';
import { describeWith, posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

function firstLine(platform, agent, event) {
  const args = `hook --openpets-managed --agent ${agent}${agent === 'copilot' ? ` --event ${event}` : ''}`;
  return platform === 'win32'
    ? `try { & "$env:USERPROFILE\\.openpets-editor\\bin\\openpets.cmd" ${args} *> $null } catch {}; ${agent === 'cursor' ? "'{}'; " : ''}exit 0`
    : `~/.openpets-editor/bin/openpets ${args} >/dev/null 2>&1 || true${agent === 'cursor' ? "; echo '{}'" : ''}`;
}

const group = (hook) => ({ hooks: [{ type: 'command', ...hook }] });
const FIRST_ITEMS = {
  claude: (command, isWindows) => group({ command, timeout: 3, ...(isWindows && { shell: 'powershell' }) }),
  codex: (command) => group({ command, timeout: 3 }),
  gemini: (command) => group({ name: 'openpets', command, timeout: 5000 }),
  copilot: (line, isWindows) => ({
    type: 'command',
    [isWindows ? 'powershell' : 'bash']: line,
    timeoutSec: 3,
  }),
  cursor: (command) => ({ command, timeout: 5 }),
  cascade: (line, isWindows) => ({ [isWindows ? 'powershell' : 'command']: line, show_output: false }),
  devin: (command) => group({ command, timeout: 5 }),
};

it.each([
  ['claude', 'installed', 'outdated, works'],
  ['codex', 'installed', 'outdated, works'],
  ['gemini', 'outdated, works', 'outdated, works'],
  ['copilot', 'outdated, works', 'outdated, works'],
  ['cursor', 'outdated, works', 'outdated'],
  ['cascade', 'installed', 'outdated, works'],
  ['devin', 'installed', 'outdated'],
])("%s's hooks are %j, on Windows %j, and a repair leaves none of them behind", (name, ...verdicts) => {
  const id = findAgent(name === 'cascade' ? 'windsurf' : name).id;
  const found = ['darwin', 'win32'].map((platform) => {
    const machine = { platform, userHome: platform === 'win32' ? 'C:\\Users\\Zoë' : '/Users/zoë', env: {} };
    const entry = hookEntries(id, machine)[name === 'devin' ? 1 : 0];
    const itemOf = (event) => FIRST_ITEMS[name](firstLine(platform, id, event), platform === 'win32');
    const hooks = Object.fromEntries(Object.keys(entry.events).map((event) => [event, [itemOf(event)]]));
    const text = JSON.stringify({ version: 1, hooks });
    const context = { memo: {}, namesLauncher: (line) => namesLauncher(machine, line) };
    const { status, stillWorks } = hooksFormat.inspect(text, entry, context);
    const wanted = Object.fromEntries(Object.entries(entry.events).map(([event, item]) => [event, [item]]));
    expect(JSON.parse(hooksFormat.install(text, entry, context)).hooks).toEqual(
      status === 'installed' ? hooks : wanted,
    );
    return status === 'outdated' && stillWorks ? 'outdated, works' : status;
  });
  expect(found).toEqual(verdicts);
});

describeWith('its PowerShell line', powerShell, () => {
  it('still arrives', async () => {
    const home = scratch({ homeName: "Zoë O'Neil" });
    await installLauncher(home);
    asWindows(home);
    const window = await HeadlessWindow.open(home);
    const payload = JSON.stringify(findAgent('codex').hooks.sample('s'));
    const runner = { shell: 'powershell', payload: 'stdin' };
    await runLine(home, runner, firstLine('win32', 'codex'), payload, { shell: powerShell.powerShell });
    await window.untilState('thinking');
  });
});

describe("where Cursor's CLI needs more", () => {
  const partOf = async (home, agent, part) =>
    JSON.parse((await home.cli(['doctor', '--json'])).stdout)[agent].find(({ detail }) =>
      detail.startsWith(part),
    );

  posixIt("Claude's hooks are outdated once that CLI has been used", async () => {
    const home = scratch();
    await home.configure('claude', '--global');
    const settings = JSON.parse(home.read('.claude/settings.json'));
    for (const event in settings.hooks)
      settings.hooks[event] = [FIRST_ITEMS.claude(firstLine('linux', 'claude'))];
    home.write('.claude/settings.json', settings);
    expect((await partOf(home, 'claude', 'hooks')).status).toBe('ok');
    home.write('.cursor/cli-config.json', {});
    expect(await partOf(home, 'claude', 'hooks')).toMatchObject({
      status: 'warn',
      cure: expect.stringContaining('--only hooks'),
    });
    await home.configure('claude', '--global');
    expect(home.read('.claude/settings.json')).toContain('/bin/sh -c');
  });

  posixIt("Cursor's server is outdated, and is repaired with a variable that the CLI knows", async () => {
    const home = scratch();
    const serverIn = (variable) => ({
      type: 'stdio',
      command: `\${${variable}}/.openpets-editor/bin/openpets`,
      args: ['mcp'],
    });
    home.write('.cursor/mcp.json', { mcpServers: { openpets: serverIn('userHome') } });
    expect(await partOf(home, 'cursor', 'mcp')).toMatchObject({
      status: 'warn',
      detail: 'mcp (global): outdated',
    });
    await home.configure('cursor', '--global');
    expect(JSON.parse(home.read('.cursor/mcp.json')).mcpServers.openpets).toEqual(serverIn('env:HOME'));
  });
});
