import { existsSync } from 'node:fs';
import { expect, it } from 'vitest';
import { Browsing } from '../../extension/views/gallery/browsing';
import { Downloads } from '../../extension/views/gallery/downloads';
import { tellPetsChanged } from '../../extension/views/pets-changed';
import { installFromPath } from '../../pets/store/install';
import { holdRoute, serveCatalog } from '../support/catalog-server';
import { colouredPack, writePack, zipOf } from '../support/packs';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const TOFU = { id: 'tofu', name: 'TOFU' };
const ZIP = '/pets/tofu/tofu.zip';

async function browsed(ids = undefined) {
  const home = scratch();
  const { routes } = await serveCatalog(home, ids);
  const told = [];
  const downloads = new Downloads(home.machine, (result) => told.push(result));
  const isInstalled = () => existsSync(home.path('.openpets-editor/pets/tofu'));
  return { home, routes, told, downloads, isInstalled, browsing: new Browsing(home.machine) };
}

it.each(['/pets/catalog.v3/page-000.json', ZIP])(
  'a download goes on when the gallery closes while %s loads, and its end is told',
  async (address) => {
    const { routes, told, downloads, browsing, isInstalled } = await browsed();
    const held = holdRoute(routes, address);
    const download = downloads.start(TOFU, browsing.catalog);
    const response = await held.response;
    browsing.dispose();
    expect([...downloads.states.keys()]).toEqual(['tofu']);
    response.end(held.body);
    await download;
    expect([told, isInstalled()]).toMatchObject([[{ kind: 'installed', pet: { id: 'tofu' } }], true]);
  },
);

it('a failure is told, kept for the next gallery, and can be tried again', async () => {
  const { routes, told, downloads } = await browsed();
  void holdRoute(routes, ZIP).response.then((response) => response.writeHead(503).end());
  await downloads.start(TOFU);
  const problem = expect.stringContaining('HTTP 503');
  expect([told, downloads.states.get('tofu')]).toMatchObject([[{ name: 'TOFU', problem }], { problem }]);
  await told[0].retry();
  expect([told.map(({ kind }) => kind), downloads.states.size]).toEqual([['failed', 'installed'], 0]);
});

it("a bad pack is the catalog's to mend, and is not offered again", async () => {
  const { routes, told, downloads } = await browsed();
  routes[ZIP] = await zipOf(await colouredPack('#0000'));
  await downloads.start(TOFU);
  expect(told).toMatchObject([
    { problem: expect.stringMatching(/not valid\. Report it to the catalog\.$/), retry: undefined },
  ]);
});

it('a window with no hub still learns of its own change to the pets', async () => {
  const window = await HeadlessWindow.open(scratch());
  window.link.dispose();
  window.model.fail('No hub.');
  const generation = window.model.petsGeneration;
  tellPetsChanged(window);
  expect(window.model.petsGeneration).toBe(generation + 1);
});

it('a cancel at once installs nothing, and one after the end says that it was too late', async () => {
  const { told, downloads, browsing, isInstalled } = await browsed();
  const cancelled = downloads.start(TOFU, browsing.catalog);
  downloads.cancel('tofu');
  await cancelled;
  expect([told, downloads.states.size, isInstalled()]).toEqual([[], 0, false]);
  await downloads.start(TOFU, browsing.catalog);
  downloads.cancel('tofu');
  expect(told.map(({ kind }) => kind)).toEqual(['installed', 'too-late']);
});

it('a card whose picture failed says so, and has it the next time', async () => {
  const { routes, browsing } = await browsed();
  void holdRoute(routes, '/pets/tofu/thumb.webp').response.then((response) => response.destroy());
  expect(await browsing.describe('tofu')).toMatchObject({ description: 'About tofu.', hasFailed: true });
  expect((await browsing.describe('tofu')).picture).toMatch(/^data:image/);
});

it('a card counts as installed for that very pet, not for another with its id', async () => {
  const { home, downloads, told, browsing } = await browsed(['tofu', 'bolt', 'mochi', 'dango']);
  await installFromPath(home.machine, writePack(home, 'mine', await colouredPack('red')));
  writePack(home, '.codex/pets/mochi', await colouredPack('red', { displayName: 'MOCHI' }));
  writePack(home, '.codex/pets/dango', await colouredPack('red', { displayName: 'Another' }));
  const installed = async () => (await browsing.search('')).cards.map(({ installedAs }) => installedAs);
  expect(await installed()).toEqual([undefined, undefined, 'mochi', undefined]);
  await downloads.start(TOFU);
  expect(await installed()).toEqual([told[0].pet.id, undefined, 'mochi', undefined]);
});
