import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { findAgent } from '../../agents/registry';
import { findRepository } from '../../agents/setup/repository';
import { comparable } from '../../pets/base/paths';
import { chosenPet, setChoice } from '../../pets/store/choices';
import { readPreferences } from '../../pets/store/preferences';
import { targetIn, trustInCodex } from '../agents/setup/targets';
import { sendEvent } from '../support/hub';
import { IS_WINE, until } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

it.each([
  ['win32', 'C:\\Work\\Shop', 'c:/work/SHOP/', true],
  ['win32', '\\\\?\\C:\\Work', 'C:\\Work\\', true],
  ['win32', '\\\\?\\UNC\\nas\\code\\shop', '//NAS/code/shop', true],
  ['win32', 'C:\\Work', 'D:\\Work', false],
  ['darwin', '/Users/Zoe\u0308/Shop/', '/users/Zo\u00EB/shop', true],
  ['darwin', '/a\\b', '/a/b', false],
  ['linux', '/work/Shop', '/work/shop', false],
  ['linux', '/work/shop/', '/work//shop', true],
])('on %s, %s and %s are one path: %s', (platform, a, b, isSame) => {
  expect(comparable(a, platform) === comparable(b, platform)).toBe(isSame);
});

async function terminalOf(home, project) {
  const terminal = { pid: 7, agent: { id: 'codex', cwd: home.project, since: 0 } };
  await HeadlessWindow.open(home, { folders: [home.home], focused: true });
  const window = await HeadlessWindow.open(home, { folders: [home.project], terminals: [terminal] });
  await sendEvent(home, 'turn-start', { agent: 'codex', project });
  return (await until(() => window.sessions[0])).place.terminal;
}

// Wine makes no junctions.
it.skipIf(IS_WINE)('a session that names its folder through a link finds its terminal', async () => {
  const home = scratch();
  fs.symlinkSync(home.project, home.path('link'), 'junction');
  expect(await terminalOf(home, home.path('link'))).toBe(7);
});

describe.skipIf(process.platform === 'linux')('in another letter case', () => {
  it('a session finds its terminal', async () => {
    const home = scratch();
    expect(await terminalOf(home, home.project.toUpperCase())).toBe(7);
  });

  it('a folder has one pet, which is found and taken back', () => {
    const home = scratch();
    const preferences = readPreferences(home.machine);
    setChoice(preferences, { folder: home.project.toUpperCase() }, 'bolt');
    expect(chosenPet(preferences, 'pi', path.join(home.project, 'src'))).toBe('bolt');
    setChoice(preferences, { folder: home.project }, undefined);
    expect(preferences.workspacePets).toEqual({});
  });

  it('a worktree is known by its repository', () => {
    const home = scratch();
    const own = home.path('main/.git/worktrees/shop');
    home.write(path.join(own, 'commondir'), '../..\n');
    home.write(path.join(own, 'gitdir'), path.join(home.project, '.git').toUpperCase());
    home.write(path.join(home.project, '.git'), `gitdir: ${own}\n`);
    expect(findRepository(home.project).main).toBe(home.path('main'));
  });

  it("Codex's trust counts", async () => {
    const { home, install, inspect } = targetIn({ agent: findAgent('codex'), scope: 'project' });
    await install();
    trustInCodex(home, path.join(home.project, '.codex', 'hooks.json'));
    home.write('.codex/config.toml', home.read('.codex/config.toml').replaceAll('shop', 'SHOP'));
    expect(inspect().flatMap(({ obstacle }) => obstacle ?? [])).toEqual([]);
  });
});
