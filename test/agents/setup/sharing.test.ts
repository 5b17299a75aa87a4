import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { findAgent } from '../../../agents/registry';
import { upgradeReceipts } from '../../../agents/setup/earlier-setups';
import { receiptsFile } from '../../../agents/setup/receipts';
import { findRepository } from '../../../agents/setup/repository';
import { readPreferences } from '../../../pets/store/preferences';
import { addWorktree, git } from '../../support/git';
import { posixIt, scratch } from '../../support/testing';
import { targetIn } from './targets';

const at = (id, home, folder) =>
  targetIn({ agent: findAgent(id), scope: folder ? 'project' : 'global' }, home, folder);
const serverKeys = (home) =>
  Object.entries(JSON.parse(home.read('.claude.json')).projects ?? {}).flatMap(([key, { mcpServers }]) =>
    mcpServers?.openpets ? key : [],
  );
const REMOVE_ALL = ['configure', '--remove', '--all', '--yes'];

function subfolder(home, name) {
  git(home, home.project, 'init');
  fs.mkdirSync(path.join(home.project, name));
  return path.join(home.project, name);
}

function linked(home, from, to) {
  home.write(to, 'Mine\n');
  fs.mkdirSync(path.dirname(home.path(from)), { recursive: true });
  fs.symlinkSync(home.path(to), home.path(from));
}

function asFirstReleaseWrote(home) {
  const { claims: _, ...receipts } = JSON.parse(home.read(receiptsFile(home.machine)));
  home.write(receiptsFile(home.machine), receipts);
}

/** Each gives two setups that have one entry in common. */
const PAIRS = {
  'two folders of one repository': (home) =>
    ['web', 'api'].map((name) => at('claude', home, subfolder(home, name))),
  'Claude in a checkout and its worktree': (home) =>
    [addWorktree(home), home.project].map((folder) => at('claude', home, folder)),
  'Codex in a checkout and its worktree': (home) =>
    [addWorktree(home), home.project].map((folder) => at('codex', home, folder)),
  "Kimi's hooks, for a project and for all": (home) => [at('kimi', home, home.project), at('kimi', home)],
  "Gemini's policy, for a project and for all": (home) => [
    at('gemini', home, home.project),
    at('gemini', home),
  ],
  "a project's GEMINI.md linked to AGENTS.md": (home) => {
    linked(home, path.join(home.project, 'GEMINI.md'), path.join(home.project, 'AGENTS.md'));
    return ['codex', 'gemini'].map((id) => at(id, home, home.project));
  },
  "Zed's AGENTS.md linked to Codex's": (home) => {
    const zed = findAgent('zed').setup.configFolder(home.machine);
    linked(home, path.join(zed, 'AGENTS.md'), '.codex/AGENTS.md');
    return ['codex', 'zed'].map((id) => at(id, home));
  },
};

it("a project's setup alone gives Kimi its hooks, in the one file that it reads them from", async () => {
  const home = scratch();
  await home.configure('kimi', '--cwd', home.project);
  expect(home.read('.kimi-code/config.toml')).toContain('event = "PermissionRequest"');
});

describe.each(Object.keys(PAIRS))('%s', (name) => {
  posixIt.each([
    [0, 1],
    [1, 0],
  ])('the shared entry stays when setup %i goes, and goes with setup %i', async (...order) => {
    const home = scratch();
    const pair = PAIRS[name](home);
    const before = home.tree();
    await pair[0].install({ pet: 'bolt' });
    expect(pair[1].statuses()).toEqual(['not-installed']);
    await pair[1].remove();
    expect(pair[0].statuses()).toEqual(['installed']);
    await pair[1].install({ pet: 'puddle' });
    expect(pair.map(({ statuses }) => statuses())).toEqual([['installed'], ['installed']]);
    const [first, last] = order.map((index) => pair[index]);
    await first.remove();
    expect([first.statuses(), last.statuses()]).toEqual([['not-installed'], ['installed']]);
    await last.remove();
    expect(home.tree()).toEqual(before);
  });

  posixIt('receipts without claims still tell who was connected', async () => {
    const home = scratch();
    const [connected, other] = PAIRS[name](home);
    await other.install().then(() => other.remove());
    await connected.install();
    asFirstReleaseWrote(home);
    expect([connected.statuses(), other.statuses()]).toEqual([['installed'], ['not-installed']]);
    await other.install();
    asFirstReleaseWrote(home);
    await other.remove();
    expect([connected.statuses(), other.statuses()]).toEqual([['installed'], ['not-installed']]);
  });
});

posixIt('says for whom an entry stays, and that a folder which only shares one is newly set up', async () => {
  const home = scratch();
  const [web, api] = ['web', 'api'].map((name) => subfolder(home, name));
  const run = async (...flags) =>
    (await home.cli(['configure', '--agent', 'claude', '--yes', ...flags])).stdout;
  await run('--cwd', web);
  expect(await run('--cwd', api, '--remove')).toContain('Nothing of ours was there');
  expect(await run('--cwd', api, '--only', 'mcp')).toContain('Claude Code is set up');
  expect(await run('--cwd', web, '--remove')).toContain('Kept for Claude Code in api, which uses it too');
});

describe('in a worktree', () => {
  posixIt(
    "Claude's server is filed under the main checkout, and one from under the worktree is moved",
    async () => {
      const home = scratch();
      const worktree = addWorktree(home);
      const { install, statuses } = at('claude', home, worktree);
      await install();
      expect(serverKeys(home)).toEqual([home.project]);
      home.write('.claude.json', home.read('.claude.json').replace(home.project, worktree));
      expect(statuses()).toContain('outdated');
      await install();
      expect(serverKeys(home)).toEqual([home.project]);
    },
  );

  posixIt.each(['claude', 'codex'])("Disconnect All finds %s's entries after it was deleted", async (id) => {
    const home = scratch();
    const worktree = addWorktree(home);
    await at(id, home, worktree).install();
    git(home, home.project, 'worktree', 'remove', '--force', worktree);
    expect((await home.cli(REMOVE_ALL, { cwd: home.home })).code).toBe(0);
    expect(Object.values(home.tree()).join()).not.toMatch(/openpets/);
  });

  posixIt('a deleted one keeps nothing in use', async () => {
    const home = scratch();
    const worktree = addWorktree(home);
    for (const folder of [worktree, home.project]) await at('claude', home, folder).install();
    fs.rmSync(worktree, { recursive: true });
    await at('claude', home, home.project).remove();
    expect(fs.existsSync(home.path('.claude.json'))).toBe(false);
  });

  posixIt(
    'a submodule, and a folder that only claims to be a worktree, are repositories of their own',
    () => {
      const home = scratch();
      const worktree = addWorktree(home);
      git(home, worktree, '-c', 'protocol.file.allow=always', 'submodule', 'add', home.project, 'module');
      const copy = path.dirname(
        home.write(path.join(home.root, 'copy/.git'), home.read(path.join(worktree, '.git'))),
      );
      for (const folder of [path.join(worktree, 'module'), copy])
        expect(findRepository(folder)).toEqual({ checkout: folder, main: folder });
    },
  );
});

it('Disconnect All says what is left in a second config folder', async () => {
  const home = scratch();
  const env = { CLAUDE_CONFIG_DIR: home.path('client') };
  home.write('client/.claude.json', { history: 'x'.repeat(2_000_000) });
  await home.cli(['configure', '--agent', 'claude', '--global', '--yes'], { env });
  expect(at('claude', home).statuses()).toEqual(['not-installed']);
  expect(await home.cli(REMOVE_ALL)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/\.claude.json: .*another config folder[\s\S]*client.settings.json/),
  });
  expect((await home.cli(REMOVE_ALL, { env })).code).toBe(0);
});

it("a project's pet that only its hooks name becomes a choice, and the hooks stay as Codex trusts them", async () => {
  const home = scratch();
  const { install, statuses } = at('codex', home, home.project);
  await install();
  const file = path.join(home.project, '.codex/hooks.json');
  const hooks = home.read(home.write(file, home.read(file).replaceAll('--project-local', '$& --pet bolt')));
  asFirstReleaseWrote(home);
  await upgradeReceipts(home.setupEnv);
  expect(readPreferences(home.machine).projectPets).toEqual({ codex: { [home.project]: 'bolt' } });
  await install({ pet: 'puddle' });
  expect([home.read(file), statuses()]).toEqual([hooks, ['installed']]);
  fs.rmSync(file);
  expect(statuses()).toContain('missing');
});

posixIt('a block that came with a clone belongs to the agent whose other parts came with it', async () => {
  const home = scratch();
  const [codex, gemini] = PAIRS["a project's GEMINI.md linked to AGENTS.md"](home);
  await codex.install();
  fs.rmSync(receiptsFile(home.machine));
  const cloned = home.tree();
  expect([codex.statuses(), gemini.statuses()]).toEqual([['installed'], ['not-installed']]);
  await gemini.remove();
  await gemini.install();
  await gemini.remove();
  expect(home.tree()).toEqual(cloned);
});

posixIt("Codex's committed setup is whole in a new worktree", async () => {
  const home = scratch();
  await at('codex', home, home.project).install();
  git(home, home.project, 'init');
  git(home, home.project, 'add', '.');
  expect(at('codex', home, addWorktree(home)).statuses()).toEqual(['installed']);
});

posixIt("Claude's server is found again when a folder becomes a repository of its own", async () => {
  const home = scratch();
  const folder = subfolder(home, 'web');
  const { install, remove, statuses } = at('claude', home, folder);
  await install();
  git(home, folder, 'init');
  expect(statuses()).toContain('outdated');
  await remove();
  expect(fs.existsSync(home.path('.claude.json'))).toBe(false);
});

it("someone else's server in a file where ours does not belong is in nobody's way", async () => {
  const home = scratch();
  home.write(path.join(home.project, '.mcp.json'), {});
  home.write(path.join(home.project, '.github/mcp.json'), { mcpServers: { openpets: { command: 'npx' } } });
  const before = home.tree();
  const { install, remove, statuses } = at('copilot', home, home.project);
  await install();
  expect(statuses()).toEqual(['installed']);
  await remove();
  expect(home.tree()).toEqual(before);
});

it("a project's pet goes with the last part of its setup", async () => {
  const home = scratch();
  const chosen = () => readPreferences(home.machine).projectPets.claude;
  await home.configure('claude', '--pet', 'bolt');
  await home.configure('claude', '--remove', '--only', 'mcp');
  expect(chosen()).toEqual({ [home.project]: 'bolt' });
  await home.cli(REMOVE_ALL);
  expect(chosen()).toEqual({});
});
