import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { findAgent } from '../../../agents/registry';
import { changeSetup } from '../../../agents/setup/flow';
import { receiptsFile } from '../../../agents/setup/receipts';
import { packFiles, writePack } from '../../support/packs';
import { posixIt, scratch } from '../../support/testing';
import { hasServer, TARGETS, targetIn, usersFile } from './targets';

/** Called with each file that is about to be renamed into place, once its new copy has been written. */
let beforeRename = () => undefined;
vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const writeFile = async (file, ...rest) => {
    await real.writeFile(file, ...rest);
    if (file.endsWith('.openpets-new')) beforeRename(file.replace('.openpets-new', ''));
  };
  return { ...real, writeFile };
});

const REMOVE_ALL = ['configure', '--remove', '--all', '--yes'];
const globally = (id, home = undefined) => targetIn({ agent: findAgent(id), scope: 'global' }, home);
const ADD = {
  text: (text, mark) => `${mark}\n${text}`,
  toml: (text, mark) => `${mark} = 1\n${text}`,
  json: (text, mark) => text.replace('{', `{"${mark}": 1,`),
};

describe.each(TARGETS.filter(({ agent }) => hasServer(agent)))('$name', (row) => {
  function withUsersFiles() {
    const target = targetIn(row);
    const shared = target.files.filter((file) => file.shared);
    for (const file of shared) target.home.write(file.file, usersFile(file));
    return { ...target, shared };
  }

  it("keeps another program's change that comes just before our rename", async ({ onTestFinished }) => {
    const { home, shared, install, remove, statuses } = withUsersFiles();
    onTestFinished(() => {
      beforeRename = () => undefined;
    });
    const expected = Object.fromEntries(shared.map(({ file }) => [file, home.read(file)]));
    for (const [mark, act, status] of [
      ['first', install, 'installed'],
      ['second', remove, 'not-installed'],
    ]) {
      beforeRename = (file) => {
        const { kind } = shared.find((spec) => spec.file === file) ?? {};
        if (!kind || expected[file].includes(mark)) return;
        home.write(file, ADD[kind](home.read(file), mark));
        expected[file] = ADD[kind](expected[file], mark);
      };
      await act();
      expect(statuses()).toEqual([status]);
    }
    for (const { file } of shared)
      expect([home.read(file), home.read(file).includes('second')]).toEqual([expected[file], true]);
  });

  it('refuses a hard link, whose other name would keep the old text', async () => {
    const { home, shared, install } = withUsersFiles();
    fs.linkSync(shared[0].file, home.path('twin'));
    const before = home.tree();
    await expect(install()).rejects.toThrow(/hard link.*symbolic link/);
    expect(home.tree()).toEqual(before);
  });
});

it('gives up on a file that never holds still, and takes back the others', async ({ onTestFinished }) => {
  const { home, install, statuses } = globally('claude');
  const file = home.write('.claude/settings.json', { count: 0 });
  let count = 0;
  beforeRename = (renamed) => renamed === file && home.write(file, { count: ++count });
  onTestFinished(() => {
    beforeRename = () => undefined;
  });
  await expect(install()).rejects.toThrow(/keeps changing .*settings.json.*Nothing was changed/);
  expect([Object.keys(home.tree()).length, JSON.parse(home.read(file)), statuses()]).toEqual([
    2,
    { count },
    ['not-installed'],
  ]);
});

it('a file near its limit is not taken past it, and one that was can still be disconnected', async () => {
  const { home, install, remove } = globally('claude');
  const padded = (text, size) => text.replace('{', `{"pad": "${'x'.repeat(size - text.length - 10)}",`);
  home.write('.claude/settings.json', padded('{"a": 1}', 1024 * 1024 - 492));
  await expect(install()).rejects.toThrow(/settings.json: .*limit of 1 MiB\. Trim it/);
  home.write('.claude/settings.json', '{"a": 1}');
  await install();
  home.write('.claude/settings.json', padded(home.read('.claude/settings.json'), 1024 * 1024 + 2000));
  await remove();
  expect(Object.keys(JSON.parse(home.read('.claude/settings.json')))).toEqual(['pad', 'a']);
});

it('a large ~/.claude.json that is broken is refused with its true line, and one past the limit unread', async () => {
  const { home, install } = globally('claude');
  const lines = JSON.stringify({ history: Array(200_000).fill('padding') }, null, 2).split('\n');
  home.write('.claude.json', lines.with(150_000, '"padding" oops,').join('\n'));
  await expect(install()).rejects.toThrow('.claude.json:150001: This is not valid JSON');
  home.write('.claude.json', lines.with(20, '"padding" "no comma",').join('\n').repeat(2));
  await expect(install()).rejects.toThrow('.claude.json:21: This is not valid JSON');
  fs.truncateSync(home.path('.claude.json'), 129 * 1024 * 1024);
  await expect(install()).rejects.toThrow('limit of 128 MiB');
});

it('a removal clears what a killed run left, even when nothing else is to be removed', async () => {
  const home = scratch();
  await home.configure('pi', '--global');
  home.write('.claude.json', { theme: 'dark' });
  await home.configure('pi', '--global', '--remove');
  const before = home.tree();
  for (const args of [['configure', '--agent', 'claude', '--global', '--remove', '--yes'], REMOVE_ALL]) {
    home.write('.claude.json.openpets-new', 'a copy with secrets');
    fs.mkdirSync(home.path('.claude.json.lock'));
    fs.utimesSync(home.path('.claude.json.lock'), 0, 0);
    expect((await home.cli(args)).code).toBe(0);
    expect(home.tree()).toEqual(before);
  }
});

it('an install puts back the pet that a killed one had moved aside', async () => {
  const home = scratch();
  await home.cli(['install', writePack(home, 'a', await packFiles())]);
  fs.renameSync(home.path('.openpets-editor/pets/tofu'), home.path('.openpets-editor/pets/.old-tofu'));
  home.write('.openpets-editor/pets/.new/pet.json', '{');
  await home.cli(['install', writePack(home, 'b', await packFiles({ id: 'mochi' }))]);
  expect(fs.readdirSync(home.path('.openpets-editor/pets')).sort()).toEqual(['mochi', 'tofu']);
});

it.runIf(process.getuid?.() === 0)("root writes nothing in another user's home", async () => {
  const home = scratch();
  const pack = writePack(home, path.join(home.root, 'pack'), await packFiles());
  fs.chownSync(home.home, 4242, 4242);
  for (const args of [
    ['configure', '--agent', 'claude', '--global', '--yes'],
    REMOVE_ALL,
    ['install', pack],
    ['pets', 'default', 'bolt'],
    ['doctor'],
  ]) {
    const { code, stdout, stderr } = await home.cli(args);
    expect([code, stdout + stderr]).toEqual([1, expect.stringContaining('without sudo')]);
  }
  expect(home.names()).toEqual([]);
});

describe('damaged receipts', () => {
  const THEIRS = { mcpServers: { openpets: { command: 'npx' } } };

  async function damaged(damage) {
    const home = scratch();
    home.write('.cursor/mcp.json', THEIRS);
    const before = home.tree();
    await home.configure('cursor', '--global', '--force');
    await home.configure('cursor');
    const file = receiptsFile(home.machine);
    const sound = home.read(file);
    return { home, before, file, sound, text: home.read(home.write(file, damage(sound))) };
  }

  it.each([
    ['cut by five bytes', (text) => text.slice(0, -5), /receipts.json:\d+: .*ends too early/],
    [
      'with a stray comma',
      (text) => text.replace('"version": 1,', '$&,'),
      /receipts.json:2: .*not valid JSON/,
    ],
    [
      'with a value of the wrong kind',
      (text) => text.replace('"projects": [', '$&7,'),
      /receipts.json:\d\d: .*not what OpenPets writes/,
    ],
  ])('%s: they stay, stop a new setup, and still undo what they tell', async (_, damage, named) => {
    const { home, before, file, text } = await damaged(damage);
    await expect(home.configure('zed', '--global')).rejects.toThrow(named);
    const { code, stdout, stderr } = await home.cli(REMOVE_ALL, { cwd: home.home });
    expect([code, stdout, stderr]).toEqual([1, '', expect.stringMatching(named)]);
    expect(stderr).toContain('may be incomplete');
    expect([home.tree(), home.read(file)]).toEqual([before, text]);
  });

  it.each([
    ['cut inside the replaced entry', (text) => text.slice(0, text.indexOf('npx'))],
    ['cut before the replaced entry', (text) => text.slice(0, text.indexOf('"displaced'))],
    ['without their first brace', (text) => text.slice(1)],
    ['empty', () => ''],
  ])(
    '%s: what they no longer tell stays, is named beforehand, and is undone once they are mended',
    async (_, damage) => {
      const { home, before, file, sound } = await damaged(damage);
      const installed = home.read('.cursor/mcp.json');
      const stays = /mcp.json: Our entries stay, since the damaged .*receipts.json:\d+/;
      expect((await home.cli([...REMOVE_ALL, '--dry-run'])).stdout).toMatch(stays);
      expect(await home.cli(REMOVE_ALL)).toMatchObject({ code: 1, stderr: expect.stringMatching(stays) });
      await expect(home.configure('cursor', '--global', '--remove')).rejects.toThrow(stays);
      expect(home.read('.cursor/mcp.json')).toBe(installed);
      home.write(file, sound);
      expect([(await home.cli(REMOVE_ALL)).code, home.tree()]).toEqual([0, before]);
    },
  );

  it('of a newer release: nothing is changed, and the doctor still reports', async () => {
    const { home, file, text } = await damaged((stored) => stored.replace('"version": 1', '"version": 2'));
    const before = home.tree();
    expect(await home.cli(REMOVE_ALL)).toMatchObject({
      code: 1,
      stderr: expect.stringMatching(/receipts.json:2: A newer OpenPets/),
    });
    expect([home.tree(), home.read(file)]).toEqual([before, text]);
    expect((await home.cli(['doctor'])).stdout).toMatch(
      /receipts.json:2: A newer[\s\S]*mcp \(global\): installed/,
    );
  });

  it('that were deleted: the removal names the files that it could not fully undo', async () => {
    const home = scratch();
    await home.configure('claude', '--global', '--allow-tools');
    fs.rmSync(receiptsFile(home.machine));
    expect((await home.cli(REMOVE_ALL)).stdout).toMatch(
      /Left alone.*settings.json\n.*no receipt for .*CLAUDE.md.*backups/,
    );
  });
});

describe('what a setup reports', () => {
  it('after the rest was done: what was skipped, why, and what will not work', async () => {
    const { home, request } = globally('codex');
    home.write('.codex/hooks.json', '{\n"hooks": ');
    const { notes, parts } = await changeSetup(home.setupEnv, [request('install')], {
      consent: async () => true,
      wayPast: async () => 'skip',
    });
    expect(parts.map(({ part }) => part)).toEqual(['mcp', 'instructions']);
    expect(notes).toEqual([
      expect.stringMatching(/Skipped for Codex: Hooks\. The pet will not follow Codex.*hooks.json:2/),
    ]);
  });

  posixIt('is no success while the hooks are switched off', async () => {
    const home = scratch();
    home.write(path.join(home.project, '.claude/settings.json'), { disableAllHooks: true });
    const { stdout } = await home.cli(['configure', '--agent', 'claude', '--global', '--yes']);
    expect(stdout).toMatch(
      /will not use them all\.\nThe pet will not follow.*settings.json:2: .*"disableAllHooks"/,
    );
    expect(stdout).not.toContain('is set up');
  });
});
