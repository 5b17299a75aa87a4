import * as fs from 'node:fs';
import path from 'node:path';
import { lock } from 'proper-lockfile';
import { describe, expect, it, vi } from 'vitest';
import { mcpCommand } from '../../../agents/launcher/commands';
import { findAgent } from '../../../agents/registry';
import { until } from '../../support/scratch';
import { scratch } from '../../support/testing';
import { targetIn } from './targets';

vi.mock('proper-lockfile', { spy: true });

const target = (id, scope = 'global', home = scratch()) => targetIn({ agent: findAgent(id), scope }, home);
const json = (home, name) => JSON.parse(home.read(name));

describe('Claude Code', () => {
  it.each([
    ['2.1.358', true],
    ['2.1.300', false],
    [undefined, false],
  ])('version %s is given only events that it knows', async (version, knowsInterrupt) => {
    const { home, install } = target('claude');
    await install({ version });
    const events = Object.keys(json(home, '.claude/settings.json').hooks);
    expect(events.includes('Interrupt')).toBe(knowsInterrupt);
    expect(events).toEqual(expect.arrayContaining(['UserPromptSubmit', 'PermissionRequest', 'Stop']));
    expect(events.includes('StopFailure')).toBe(version !== undefined);
    expect(events).not.toContain('WorktreeCreate');
  });

  it('is outdated after an upgrade, until repaired', async () => {
    const { install, statuses } = target('claude');
    await install({ version: '2.1.300' });
    expect(statuses()).toContain('outdated');
    await install();
    expect(statuses()).toEqual(['installed']);
  });

  it('follows CLAUDE_CONFIG_DIR', async () => {
    const home = scratch();
    home.env.CLAUDE_CONFIG_DIR = home.path('client');
    await target('claude', 'global', home).install();
    expect(fs.readdirSync(home.path('client')).sort()).toEqual([
      '.claude.json',
      'CLAUDE.md',
      'openpets.md',
      'settings.json',
      'skills',
    ]);
    expect(home.names().sort()).toEqual(['.openpets-editor', 'client']);
  });

  it("waits for Claude's own lock, and keeps what Claude wrote under it", async () => {
    const { home, install } = target('claude');
    fs.mkdirSync(home.path('.claude.json.lock'));
    const installing = install();
    const attempts = () => vi.mocked(lock).mock.calls.filter(([file]) => file === home.path('.claude.json'));
    await until(() => attempts().length > 2, 'a third try at the lock');
    expect(fs.existsSync(home.path('.claude.json'))).toBe(false);
    home.write('.claude.json', { numStartups: 7 });
    fs.rmdirSync(home.path('.claude.json.lock'));
    await installing;
    expect(json(home, '.claude.json')).toMatchObject({
      numStartups: 7,
      mcpServers: { openpets: { args: expect.arrayContaining(['mcp']) } },
    });
  });

  it('takes a ~/.claude.json of 30 MB', async () => {
    const { home, install, remove } = target('claude');
    const projects = Object.fromEntries(
      Array.from({ length: 3000 }, (_, index) => [
        `/p/${index}`,
        { history: Array(10).fill({ display: 'x'.repeat(1000) }) },
      ]),
    );
    const before = home.read(home.write('.claude.json', { projects }));
    await install();
    expect(json(home, '.claude.json').mcpServers).toHaveProperty('openpets');
    await remove();
    expect(home.read('.claude.json') === before).toBe(true);
  });

  it("leaves the desktop app's hooks, and tools that the user had allowed", async () => {
    const { home, install, remove } = target('claude');
    const theirs = {
      hooks: { Stop: [{ hooks: [{ command: 'npx -y @open-pets/claude hook --openpets-managed' }] }] },
      permissions: { allow: ['mcp__openpets__openpets_say'] },
    };
    home.write('.claude/settings.json', theirs);
    await install();
    expect(json(home, '.claude/settings.json').hooks.Stop).toHaveLength(2);
    await remove();
    expect(json(home, '.claude/settings.json')).toEqual(theirs);
  });

  it('cleans up after Claude has rewritten its files, and without our receipts', async () => {
    const { home, install, remove } = target('claude');
    await install({ parts: ['mcp', 'instructions', 'hooks'] });
    for (const name of ['.claude.json', '.claude/settings.json'])
      home.write(name, JSON.stringify({ ...json(home, name), theme: 'dark' }));
    fs.rmSync(home.path('.openpets-editor'), { recursive: true });
    await remove();
    expect([json(home, '.claude.json'), json(home, '.claude/settings.json')]).toEqual([
      { theme: 'dark' },
      { theme: 'dark' },
    ]);
    expect(Object.values(home.tree()).join()).not.toMatch(/openpets/i);
  });
});

it("OpenCode: adds no server to a project's opencode.json, which Kilo would refuse, but keeps one that is there", async () => {
  const { home, install, statuses } = target('opencode', 'project');
  const [own, root] = ['.opencode/opencode.jsonc', 'opencode.json'].map((name) =>
    path.join(home.project, name),
  );
  home.write(root, { model: 'm' });
  await install();
  expect(json(home, root)).toEqual({ model: 'm' });
  fs.renameSync(own, root);
  expect(statuses()).toEqual(['installed']);
});

it('Kilo: starts no config in its config folder, where it would make Kilo allow every command, and names no variable', async () => {
  const home = scratch();
  for (const scope of ['global', 'project']) await target('kilo', scope, home).install();
  expect(fs.readdirSync(home.path('.config/kilo')).sort()).toEqual(['openpets.md', 'plugins']);
  for (const folder of [home.home, home.project])
    expect(json(home, path.join(folder, '.kilo/kilo.jsonc')).mcp.openpets.command).toContain(home.launcher);
});

it("OpenCode: joins the user's own list of instructions, and never starts a file or a plugin list that would hide one", async () => {
  const home = scratch();
  home.write('.config/opencode/opencode.json', { instructions: ['mine.md'], plugin: ['their-plugin'] });
  home.write('.config/opencode/opencode.jsonc', { model: 'm' });
  await target('opencode', 'global', home).install();
  expect(json(home, '.config/opencode/opencode.json')).toEqual({
    instructions: ['mine.md', home.path('.config/opencode/openpets.md')],
    plugin: ['their-plugin'],
  });
  expect(Object.keys(json(home, '.config/opencode/opencode.jsonc'))).toEqual(['model', 'mcp']);
});

it('Cursor: registers only passive hooks, and never touches permissions.json', async () => {
  const { home, install } = target('cursor');
  await install();
  const { version, hooks } = json(home, '.cursor/hooks.json');
  expect([version, ...Object.keys(hooks)]).toEqual([
    1,
    'sessionStart',
    'beforeSubmitPrompt',
    'postToolUse',
    'postToolUseFailure',
    'stop',
    'sessionEnd',
  ]);
  expect(fs.readdirSync(home.path('.cursor')).sort()).toEqual(['hooks.json', 'mcp.json']);
});

it("Cursor: a rule keeps the user's own lines through an update and a removal", async () => {
  const { home, install, remove, statuses } = target('cursor', 'project');
  const rule = path.join(home.project, '.cursor/rules/openpets.mdc');
  await install();
  home.write(rule, `${home.read(rule).replace('## OpenPets', '## Older')}My own rule\n`);
  await install({ force: true });
  expect(statuses()).toEqual(['installed']);
  await remove();
  expect(home.read(rule)).toMatch(/---\nMy own rule\n$/);
});

it('a new pet reaches a server that is installed, and leaves the hooks as they are', async () => {
  const { home, install } = target('cursor');
  await install({ pet: 'bolt' });
  const hooks = home.read('.cursor/hooks.json');
  await install({ pet: 'puddle', parts: ['hooks'] });
  expect([home.read('.cursor/mcp.json'), home.read('.cursor/hooks.json')]).toEqual([
    expect.stringContaining('puddle'),
    hooks,
  ]);
});

it('Cursor: comments in its files stay, and a trailing comma, which it cannot read, is refused', async () => {
  const { home, install, remove } = target('cursor');
  for (const name of ['hooks', 'mcp']) home.write(`.cursor/${name}.json`, '// Mine\n{ /* none yet */ }\n');
  const before = home.tree();
  await install();
  expect(home.read('.cursor/hooks.json')).toMatch(/Mine[\s\S]*none yet[\s\S]*openpets/);
  await remove();
  expect(home.tree()).toEqual(before);
  home.write('.cursor/hooks.json', '{ "version": 1, // last\n}');
  await expect(install()).rejects.toThrow('trailing comma');
});

it.each([
  [
    'codex',
    '.codex/config.toml',
    [
      ['args = [', '# above\nargs = [ # first\n  '],
      ['"mcp"]', '"mcp", # inside\n] # after\nstartup_timeout_sec = 1_0.5 # own'],
    ],
  ],
  [
    'gemini',
    '.gemini/settings.json',
    [
      ['"args": [', '// above\n"args": [ // first'],
      ['"mcp"\n', '"mcp" // inside\n'],
    ],
  ],
])("%s: changing the pet keeps the user's comments inside our entry", async (id, file, edits) => {
  const { home, install, statuses } = target(id);
  await install();
  const commented = edits.reduce((text, [from, to]) => text.replace(from, to), home.read(file));
  const comments = (text) => text.match(/(?:#|\/\/) \w+|1_0\.5/g).sort();
  home.write(file, commented);
  for (const pet of ['bolt', 'puddle', null]) {
    await install({ pet });
    expect([comments(home.read(file)), /"--pet",\s*"(\w+)"/.exec(home.read(file))?.[1] ?? null]).toEqual([
      comments(commented),
      pet,
    ]);
    expect(statuses()).toEqual(['installed']);
  }
});

it("Cascade: its hooks go to the project's file that it reads", async () => {
  const { home, install, remove, statuses } = target('windsurf', 'project');
  await install();
  const theirs = { hooks: { post_write_code: [{ command: 'lint' }] } };
  const file = home.write(path.join(home.project, '.devin/hooks.json'), theirs);
  expect(statuses()).toContain('outdated');
  await install();
  expect(json(home, file).hooks.post_write_code).toHaveLength(2);
  expect(fs.readdirSync(path.join(home.project, '.windsurf'))).toEqual(['rules']);
  await remove();
  expect(json(home, file)).toEqual(theirs);
});

it("Disconnect All finds a deleted project's entry in the home", async () => {
  const home = scratch();
  await home.configure('claude');
  fs.rmSync(home.project, { recursive: true });
  expect((await home.cli(['configure', '--remove', '--all', '--yes'], { cwd: home.home })).code).toBe(0);
  expect(home.names()).toEqual(['.openpets-editor']);
});

it('the home folder is never taken for a project', async () => {
  const home = scratch();
  await home.configure('codex', '--global');
  expect(
    (await home.cli(['configure', '--agent', 'codex', '--remove', '--yes'], { cwd: home.home })).stderr,
  ).toContain('--global');
  expect((await home.cli(['doctor'], { cwd: home.home })).stdout).not.toContain('(project)');
});

it("Codex and Zed: create no project file that would hide the user's rules", async () => {
  const home = scratch();
  home.write(path.join(home.project, 'CLAUDE.md'), 'Mine\n');
  for (const id of ['codex', 'zed']) await target(id, 'project', home).install();
  expect(fs.readdirSync(home.project).sort()).toEqual(['.codex', '.zed', 'CLAUDE.md']);
});

it('Codex: the entry is last, and has the bytes that users have trusted', async () => {
  const { home, install } = target('codex');
  home.write('.codex/hooks.json', { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'mine' }] }] } });
  await install();
  const command =
    process.platform === 'win32'
      ? expect.any(String)
      : '~/.openpets-editor/bin/openpets hook --openpets-managed --agent codex >/dev/null 2>&1 || true';
  expect(json(home, '.codex/hooks.json').hooks.Stop[1]).toEqual({
    hooks: [{ type: 'command', command, timeout: process.platform === 'win32' ? 15 : 3 }],
  });
});

it.each([
  [{}, true],
  [{ '.': 'TRUST_FOLDER' }, false],
  [{ sub: 'TRUST_PARENT' }, false],
  [{ '..': 'TRUST_FOLDER', '.': 'DO_NOT_TRUST' }, true],
])('Gemini: with the rules %o, explains an untrusted folder: %s', async (rules, isUntrusted) => {
  const { home, install, inspect } = target('gemini');
  await install();
  home.write(
    '.gemini/trustedFolders.json',
    Object.fromEntries(
      Object.entries(rules).map(([folder, level]) => [path.join(home.project, folder), level]),
    ),
  );
  const [{ obstacle }] = inspect({ openFolders: [home.project] });
  expect(obstacle?.problem.includes('untrusted folder') ?? false).toBe(isUntrusted);
});

it.each([
  [false, 'approved', undefined],
  [true, 'approved', /untrusted folder/],
  [false, undefined, /qwen mcp approve openpets/],
])("Qwen: with folder trust %s and a project's server %s, explains %s", async (enabled, status, problem) => {
  const { home, install, inspect } = target('qwen', 'project');
  await install();
  home.write('.qwen/settings.json', { security: { folderTrust: { enabled } } });
  const key = process.platform === 'win32' ? home.project.toLowerCase() : home.project;
  home.write('.qwen/mcpApprovals.json', { [key]: { openpets: { status } } });
  expect(inspect()[0].obstacle?.problem).toEqual(problem && expect.stringMatching(problem));
});

describe('on Windows', () => {
  const machine = { platform: 'win32', userHome: "C:\\Users\\Zoë O'Neil $x", env: {} };

  it("the MCP server starts through the system's own cmd, with the path as one argument", () => {
    expect(mcpCommand({ machine: { ...machine, env: { SystemRoot: 'D:\\Win' } } })).toEqual({
      command: 'D:\\Win\\System32\\cmd.exe',
      args: ['/d', '/c', 'call', `${machine.userHome}\\.openpets-editor\\bin\\openpets.cmd`, 'mcp'],
    });
  });

  it("OpenCode's folder is under .config, not AppData", () => {
    expect(findAgent('opencode').setup.configFolder(machine).replaceAll('/', '\\')).toBe(
      `${machine.userHome}\\.config\\opencode`,
    );
  });
});
