import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { callHub } from '../../pets/ipc/client';
import { exportPet } from '../../pets/pack/export';
import { describeInstall, installFromCatalog, installFromPath } from '../../pets/store/install';
import { namePet } from '../../pets/store/name-pet';
import { readPreferences, updatePreferences } from '../../pets/store/preferences';
import { allPets, findPet, petFolders, resolvePet } from '../../pets/store/store';
import { serveCatalog } from '../support/catalog-server';
import { colouredPack, sheetImage, writePack, zipOf } from '../support/packs';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const NO_ID = { id: undefined };
const BARE = { id: undefined, displayName: undefined, description: undefined };
const OURS = '.openpets-editor/pets';

/** Each pack comes from a folder of that name, in a place of its own. */
async function packIn(home, folder, colour, manifest) {
  return writePack(
    home,
    path.join(fs.mkdtempSync(home.path('in-')), folder),
    await colouredPack(colour, manifest),
  );
}

const add = async (home, ...pack) => installFromPath(home.machine, await packIn(home, ...pack));
const stored = async (home) => (await allPets(home.machine)).filter(({ source }) => source !== 'built-in');
const listed = async (home) => (await stored(home)).map(({ id, source }) => `${id} ${source}`);
const sheetOf = async (colour) => (await colouredPack(colour))['spritesheet.webp'];
const choose = (home, choices) => updatePreferences(home.machine, (all) => Object.assign(all, choices));

describe('two packs, each in a folder named "package"', () => {
  it.each([
    ['no id', ['red', { ...NO_ID, displayName: 'Cat' }], ['blue', { ...NO_ID, displayName: 'Dog' }]],
    ['no id and no name', ['red', BARE], ['blue', BARE]],
    ['no id and one sheet', ['red', { ...NO_ID, displayName: 'Cat' }], ['red', NO_ID]],
    ['no id and one name', ['red', NO_ID], ['blue', { ...NO_ID, description: 'A firm one.' }]],
    [
      'no id, one name and no description',
      ['red', { ...BARE, displayName: 'Cat' }],
      ['blue', { ...BARE, displayName: 'Cat' }],
    ],
    [
      'no id, and one name that is the description too',
      ['red', { ...NO_ID, description: 'Tofu' }],
      ['blue', { ...NO_ID, description: 'Tofu' }],
    ],
    [
      'one id and name, and an author only in the first',
      ['red', { author: 'Ann' }],
      ['blue', { description: 'A tree' }],
    ],
    ['one id', ['red', { displayName: 'Cat' }], ['blue', { displayName: 'Dog' }]],
    ['one id and name, by two authors', ['red', { author: 'Ann' }], ['blue', { author: 'Bo' }]],
    ['ids that give the same one', ['red', { id: 'My Pet' }], ['blue', { id: 'my.pet', displayName: 'Dog' }]],
    ['ids in another script', ['red', { id: '小猫 1' }], ['blue', { id: '小狗 1' }]],
  ])('with %s are two pets, however often they are imported', async (_, ...packs) => {
    const home = scratch();
    const importBoth = async () => [
      await add(home, 'package', ...packs[0]),
      await add(home, 'package', ...packs[1]),
    ];
    const pets = await importBoth();
    expect(await stored(home)).toHaveLength(2);
    for (const [index, { image }] of pets.entries())
      expect(fs.readFileSync(image)).toEqual(await sheetOf(packs[index][0]));
    expect(await importBoth()).toMatchObject(pets.map(({ id }) => ({ id, outcome: { kind: 'unchanged' } })));
  });

  it.each([
    ['a new sheet and text', ['red', {}], ['blue', { description: 'Redrawn.' }]],
    ['a new sheet and a first author', ['red', {}], ['blue', { author: 'Ann' }]],
    ['a new name', ['red', {}], ['red', { displayName: 'Tofu II' }]],
    ['no id and a new sheet', ['red', NO_ID], ['blue', NO_ID]],
    ['no id and a new text', ['red', NO_ID], ['red', { ...NO_ID, description: 'Reworded.' }]],
    ['a derived id and a new sheet', ['red', { id: '小猫' }], ['blue', { id: '小猫' }]],
  ])('with %s are an update, which can be had back', async (_, first, second) => {
    const home = scratch();
    const { id } = await add(home, 'package', ...first);
    const updated = await add(home, 'package', ...second);
    expect(updated).toMatchObject({ id, outcome: { kind: 'updated', replacedName: 'Tofu' } });
    expect(await listed(home)).toEqual([`${id} installed`]);
    const restored = await installFromPath(home.machine, updated.outcome.keptIn);
    expect([restored, updated].map(({ image }) => fs.readFileSync(image))).toEqual([
      await sheetOf(first[0]),
      await sheetOf(second[0]),
    ]);
    expect((await add(home, 'package', ...first)).id).toBe(restored.id);
    expect((await installFromPath(home.machine, updated.outcome.keptIn)).id).toBe(restored.id);
    expect(await stored(home)).toHaveLength(2);
  });

  it('are two pets when they are imported at once', async () => {
    const home = scratch();
    await Promise.all(['red', 'blue'].map((colour) => add(home, 'package', colour, BARE)));
    expect(await stored(home)).toHaveLength(2);
  });
});

it('updates a pet under the id that it was given, also once its own is free', async () => {
  const home = scratch();
  await add(home, 'a', 'red', { displayName: 'Cat' });
  const { id } = await add(home, 'b', 'blue', {});
  await home.cli(['pets', 'remove', 'tofu']);
  expect(await add(home, 'c', 'green', {})).toMatchObject({ id, outcome: { kind: 'updated' } });
});

it.each([
  ['a name', NO_ID],
  ['no name', BARE],
])('knows a pack with %s and no id that was downloaded twice', async (_, manifest) => {
  const home = scratch();
  const zip = await zipOf(await colouredPack('red', manifest));
  for (const name of ['cat.zip', 'cat (1).zip']) await installFromPath(home.machine, home.write(name, zip));
  expect(await listed(home)).toEqual(['cat installed']);
});

// Users' choices name these ids. Add rows; never change one.
it.each([
  ['p', { id: 'My Pet' }, 'my-pet', 'Tofu'],
  ['p', { id: 'My Pet', displayName: undefined }, 'my-pet', 'My Pet'],
  ['p', { id: 'Café' }, 'cafe', 'Tofu'],
  ['p', { id: 7 }, '7', 'Tofu'],
  ['p', { id: '小猫', displayName: undefined }, 'pet-3ecbdb', '小猫'],
  ['p', { id: '🐈' }, 'pet-65607d', 'Tofu'],
  ['p', { id: 'x'.repeat(70) }, 'x'.repeat(64), 'Tofu'],
  ['小猫', BARE, 'pet-3ecbdb', '小猫'],
])('a pack in %s with %j gets the id %s', async (folder, manifest, id, displayName) => {
  const home = scratch();
  const source = await packIn(home, folder, 'red', manifest);
  expect(await installFromPath(home.machine, source)).toMatchObject({ id, displayName });
  expect((await installFromPath(home.machine, source)).outcome).toEqual({ kind: 'unchanged' });
  expect((await home.cli(['pets', 'validate', source])).stdout).toContain(`(${id}) is valid`);
});

it.each(['miso', 'builtin'])('a pack with the id "%s" gets another', async (id) => {
  const home = scratch();
  expect((await add(home, 'p', 'red', { id })).id).toMatch(new RegExp(`^${id}-\\w{6}$`));
  expect(resolvePet(home.machine, id).pet.source).toBe('built-in');
});

describe('a pet that is already on disk', () => {
  it('keeps its id from 0.1.0, which left no origin', async () => {
    const home = scratch();
    writePack(home, `${OURS}/package`, await colouredPack('red', { id: 'package' }));
    expect(await add(home, 'package', 'blue', NO_ID)).toMatchObject({
      id: 'package',
      outcome: { kind: 'updated' },
    });
  });

  it('is found by its origin, version 1', async () => {
    const home = scratch();
    writePack(home, `${OURS}/tofu-123abc`, await colouredPack('red', { id: 'tofu-123abc' }));
    home.write(`${OURS}/tofu-123abc/origin.json`, { version: 1, packId: 'tofu', fromCatalog: false });
    expect((await add(home, 'p', 'blue', {})).id).toBe('tofu-123abc');
  });

  it.each(['pet.json', 'spritesheet.webp'])('is mended by an import when its %s is broken', async (file) => {
    const home = scratch();
    await add(home, 'p', 'red', {});
    home.write(`${OURS}/tofu/${file}`, '{');
    expect(await add(home, 'p', 'red', {})).toMatchObject({
      id: 'tofu',
      outcome: { kind: 'updated', keptIn: undefined },
    });
    expect(resolvePet(home.machine, 'tofu').fallbackReason).toBeUndefined();
  });

  it('keeps its recipe if it was hatched, against its own export and a namesake', async () => {
    const home = scratch();
    writePack(home, `${OURS}/tofu`, { ...(await colouredPack('red')), 'recipe.json': '{}' });
    await add(home, 'export', 'red', { displayName: 'Named' });
    await add(home, 'namesake', 'blue', {});
    expect(home.read(`${OURS}/tofu/recipe.json`)).toBe('{}');
    expect(await stored(home)).toHaveLength(2);
  });
});

it.each([
  ['copied', 1536, 1872],
  ['converted', 384, 572],
])("a named pet's export with a %s sheet changes nothing, until it is edited", async (_, width, height) => {
  const home = scratch();
  await add(home, 'p', 'red', {});
  const files = {
    ...(await colouredPack('blue', { tags: ['soft'] })),
    'spritesheet.webp': await sheetImage(width, height),
  };
  await installFromPath(home.machine, writePack(home, 'next', files));
  await namePet(home.machine, 'tofu', 'Rex');
  const zip = home.path('tofu.zip');
  await exportPet(home.setupEnv, findPet(home.machine, 'tofu'), zip, false);
  await namePet(home.machine, 'tofu', '');
  const before = home.tree();
  const own = home.read(`${OURS}/tofu/pet.json`);
  expect(await installFromPath(home.machine, zip)).toMatchObject({
    id: 'tofu',
    outcome: { kind: 'unchanged' },
  });
  expect([home.tree(), home.read(`${OURS}/tofu/pet.json`)]).toEqual([before, own]);

  const other = scratch();
  await installFromPath(other.machine, zip);
  const unpacked = `${OURS}/tofu/pet.json`;
  other.write(unpacked, other.read(unpacked).replace('A soft one.', 'Reworded.'));
  expect((await installFromPath(home.machine, other.path(unpacked))).outcome.kind).not.toBe('unchanged');
});

it('new words for the same sheet cost a pet neither its origin nor its earlier picture', async () => {
  const home = scratch();
  const { routes } = await serveCatalog(home);
  for (const colour of ['red', 'blue']) {
    routes['/pets/tofu/tofu.zip'] = await zipOf(await colouredPack(colour));
    await installFromCatalog(home.machine, 'tofu');
  }
  expect(await add(home, 'p', 'blue', { description: 'Reworded.' })).toMatchObject({
    description: 'Reworded.',
    outcome: { kind: 'updated', keptIn: undefined },
  });
  expect(JSON.parse(home.read(`${OURS}/tofu/origin.json`)).fromCatalog).toBe(true);
  expect(fs.readFileSync(home.path(OURS, '.replaced/tofu/spritesheet.webp'))).toEqual(await sheetOf('red'));
});

it('an update names the earlier version only where the user saw that name', async () => {
  const home = scratch();
  await add(home, 'p', 'red', {});
  expect(describeInstall(await add(home, 'p', 'red', { displayName: 'Tofu II' }))).toContain(
    'was called "Tofu"',
  );
  await namePet(home.machine, 'tofu', 'Rex');
  expect(describeInstall(await add(home, 'p', 'red', {}))).toBe(
    'Rex is updated. This version replaced the earlier one.',
  );
});

describe("in other apps' folders", () => {
  const place = async (home, source, name, colour, manifest) => {
    const { folder } = petFolders(home.machine).find((each) => each.source === source);
    writePack(home, path.join(folder, name), await colouredPack(colour, manifest));
  };

  it('a folder whose name is no id is listed, and can be chosen', async () => {
    const home = scratch();
    for (const name of ['小猫', 'My Pet', '.staging']) await place(home, 'codex', name, 'red', { id: name });
    await place(home, 'codex', 'cat', 'red', { id: '小猫' });
    await place(home, 'desktop', 'My Pet', 'blue', {});
    home.write('.codex/pets/Read Me.txt', 'Hello');
    const ids = ['cat', 'my-pet-b767eb', 'my-pet-f1a94c', 'pet-193b31'];
    expect((await stored(home)).map(({ id, problem }) => problem ?? id)).toEqual(ids);
    expect(ids.map((id) => resolvePet(home.machine, id).pet.id)).toEqual(ids);
  });

  it('a pet is not hidden by an import of its id, and a copy of it is listed once', async () => {
    const home = scratch();
    await place(home, 'codex', 'tofu', 'red', {});
    await place(home, 'desktop', 'tofu', 'red', {});
    const { id } = await add(home, 'p', 'blue', { displayName: 'Dog' });
    expect(await listed(home)).toEqual(['tofu codex', `${id} installed`]);
    await add(home, 'p', 'red', {});
    expect(await listed(home)).toEqual(['tofu installed', `${id} installed`]);
  });

  it('a folder whose name is no id is listed once after its import, unless it is chosen', async () => {
    const home = scratch();
    await place(home, 'codex', 'My Pet', 'red', { id: 'My Pet' });
    const [{ id }] = await stored(home);
    await installFromPath(home.machine, home.path('.codex/pets/My Pet'));
    expect(await listed(home)).toEqual(['my-pet installed']);
    await choose(home, { defaultPet: id });
    expect(await listed(home)).toEqual(['my-pet installed', `${id} codex`]);
  });

  it('a given name passes to a copy of the pet, but not to another with its id', async () => {
    const home = scratch();
    for (const id of ['tofu', 'mochi']) {
      await place(home, 'codex', id, 'red', { id });
      await namePet(home.machine, id, 'Bob');
    }
    fs.rmSync(home.path('.codex/pets/tofu'), { recursive: true });
    expect((await add(home, 'p', 'blue', {})).displayName).toBe('Tofu');
    expect((await add(home, 'p', 'red', { id: 'mochi' })).displayName).toBe('Bob');
  });

  it('a pet whose id is taken has another, and keeps that while it is chosen', async () => {
    const home = scratch();
    await add(home, 'p', 'blue', {});
    await place(home, 'codex', 'tofu', 'red', {});
    expect(await listed(home)).toEqual(['tofu installed', 'tofu-625e70 codex']);
    await choose(home, { defaultPet: 'tofu-625e70', agentPets: { pi: 'tofu' } });
    await home.cli(['pets', 'remove', 'tofu']);
    expect(await listed(home)).toEqual(['tofu-625e70 codex']);
    expect(readPreferences(home.machine).agentPets).toEqual({});
  });

  it("removing our copy says that Codex's stays", async () => {
    const home = scratch();
    await place(home, 'codex', 'tofu', 'red', {});
    await add(home, 'p', 'red', {});
    await choose(home, { defaultPet: 'tofu' });
    expect((await home.cli(['pets', 'remove', 'tofu'])).stdout).toContain("Codex's copy of it stays");
    expect(resolvePet(home.machine).pet).toMatchObject({ id: 'tofu', source: 'codex' });
  });
});

it('the CLI says what each install and a removal did', async () => {
  const home = scratch();
  const install = async (...pack) => (await home.cli(['install', await packIn(home, 'p', ...pack)])).stdout;
  const keptIn = home.path(OURS, '.replaced/tofu');
  expect(await install('red')).toMatch(/^Installed Tofu \(tofu\)\. To make it your pet/);
  expect(await install('red')).toContain('Tofu (tofu) is already installed');
  const updated = await install('blue');
  expect(updated).toMatch(/^Installed Tofu \(tofu\)\. This version replaced the earlier one\./);
  expect(updated).toContain(`as a pet of its own: openpets install "${keptIn}"`);
  expect((await home.cli(['install', keptIn])).stdout).toMatch(
    /^Installed Tofu \(tofu-\w{6}\)\. Another pet has the id "tofu"\./,
  );
  await choose(home, { defaultPet: 'tofu', agentPets: { pi: 'tofu' } });
  expect((await home.cli(['pets', 'remove', 'tofu'])).stdout).toBe(
    'Removed Tofu (tofu).\nMiso takes its place as the default pet.\nAnother pet takes its place for: Pi.\nThe earlier version that was kept of it is deleted too.\n',
  );
  expect(fs.existsSync(keptIn)).toBe(false);
});

it('the socket says what each install did', async () => {
  const home = scratch();
  await HeadlessWindow.open(home);
  const answers = [];
  for (const pack of [['red'], ['red'], ['blue'], ['green', { displayName: 'Dog' }]]) {
    const params = { path: await packIn(home, 'p', ...pack), kind: 'folder' };
    const { petId, outcome } = await callHub(home.machine, 'pets.install-local', params, 20_000);
    answers.push(`${petId.replace(/-\w{6}$/, '-…')} ${outcome}`);
  }
  expect(answers).toEqual(['tofu added', 'tofu unchanged', 'tofu updated', 'tofu-… added']);
});
