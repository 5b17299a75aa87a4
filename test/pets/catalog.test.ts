import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { Catalog } from '../../pets/catalog/catalog';
import { installFromCatalog, installFromPath } from '../../pets/store/install';
import { updatePreferences } from '../../pets/store/preferences';
import { holdRoute, serveCatalog } from '../support/catalog-server';
import { colouredPack, writePack, zipOf } from '../support/packs';
import { scratch } from '../support/testing';

const ZIP = '/pets/tofu/tofu.zip';

async function served() {
  const home = scratch();
  return {
    home,
    ...(await serveCatalog(home)),
    install: (transfer) => installFromCatalog(home.machine, 'tofu', transfer),
  };
}

it('fetches nothing until asked, then searches and installs with progress', async () => {
  const { home, requests, install } = await served();
  const catalog = new Catalog(home.machine);
  expect(requests).toEqual([]);
  expect((await catalog.search('MOCH')).map(({ id }) => id)).toEqual(['mochi']);
  const progress = [];
  expect(await install({ onProgress: (bytes) => progress.push(bytes) })).toMatchObject({
    id: 'tofu',
    source: 'installed',
  });
  expect(progress.at(-1)).toBeGreaterThan(0);
  expect(requests).not.toContain('/pets/catalog.v2.json');
});

it('falls back to v2', async () => {
  const { routes, install } = await served();
  delete routes['/pets/catalog.v3.json'];
  expect((await install()).id).toBe('tofu');
});

it.each([
  [
    'a zip on another host',
    ({ pets }) => Object.assign(pets[0], { zip: 'https://zip.openpets.dev.invalid/pets/a.zip' }),
    'outside openpets.dev',
  ],
  [
    'a zip without TLS',
    ({ pets }) => Object.assign(pets[0], { zip: `http://zip.openpets.dev${ZIP}` }),
    'outside openpets.dev',
  ],
  [
    'a redirect',
    ({ routes }) =>
      Object.assign(routes, {
        [ZIP]: (response) => response.writeHead(302, { location: '/pets/mochi/mochi.zip' }).end(),
      }),
    'HTTP 302',
  ],
  [
    'an oversized zip',
    ({ routes }) =>
      Object.assign(routes, {
        [ZIP]: (response) => response.writeHead(200, { 'content-length': 6e7 }).write('x'),
      }),
    'larger than the limit',
  ],
  [
    "another pet's zip",
    ({ routes }) => Object.assign(routes, { [ZIP]: routes['/pets/mochi/mochi.zip'] }),
    'another pet',
  ],
  ['an unlisted pet', ({ pets }) => pets.shift(), 'has no pet "tofu"'],
  ['no connection', ({ stop }) => stop(), 'Check your connection'],
  [
    'the setting turned off',
    ({ home }) =>
      updatePreferences(home.machine, (preferences) => Object.assign(preferences, { catalogOff: true })),
    'openpets.catalog.enabled',
  ],
])('installs nothing given %s', async (_, spoil, cause) => {
  const catalog = await served();
  await spoil(catalog);
  await expect(catalog.install()).rejects.toThrow(cause);
  expect(existsSync(catalog.home.path('.openpets-editor/pets'))).toBe(false);
});

it('can be cancelled in mid-download', async () => {
  const { routes, install } = await served();
  routes[ZIP] = (response) => response.write('x');
  const cancel = new AbortController();
  await expect(install({ signal: cancel.signal, onProgress: () => cancel.abort() })).rejects.toThrow(
    'cancelled',
  );
});

it.each([
  ['before anything is fetched', () => ({ signal: AbortSignal.abort() })],
  [
    'at the last byte',
    (cancel) => ({
      signal: cancel.signal,
      onProgress: () => setImmediate(() => cancel.abort()),
    }),
  ],
])('installs nothing when cancelled %s', async (_, transferWith) => {
  const { home, install } = await served();
  await expect(install(transferWith(new AbortController()))).rejects.toThrow('cancelled');
  expect(existsSync(home.path('.openpets-editor/pets/tofu'))).toBe(false);
});

it('is cancelled while a page of a shared catalog hangs, and the page still serves the others', async () => {
  const { home, routes } = await served();
  const page = holdRoute(routes, '/pets/catalog.v3/page-000.json');
  const [catalog, cancel] = [new Catalog(home.machine), new AbortController()];
  const installing = installFromCatalog(home.machine, 'tofu', { signal: cancel.signal }, catalog);
  const response = await page.response;
  cancel.abort();
  await expect(installing).rejects.toThrow('cancelled');
  response.end(page.body);
  expect((await catalog.find('mochi')).description).toBe('About mochi.');
});

describe('on a clock of its own, a download', () => {
  /** The zip's response, held open, and a way to send a piece and wait for it to arrive. */
  async function started() {
    const { routes, install } = await served();
    const zip = holdRoute(routes, ZIP);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    // Node's own deadline does not follow the fake clock.
    const deadline = vi.spyOn(AbortSignal, 'timeout').mockImplementation((ms) => {
      const controller = new AbortController();
      setTimeout(() => controller.abort(), ms);
      return controller.signal;
    });
    onTestFinished(() => {
      deadline.mockRestore();
      vi.useRealTimers();
    });
    const arrival = {};
    const outcome = install({ onProgress: () => arrival.resolve?.() }).then(
      ({ id }) => id,
      ({ message }) => message,
    );
    const response = await zip.response;
    const send = (start, end) =>
      Promise.race([
        outcome,
        new Promise((resolve) => {
          arrival.resolve = resolve;
          response.write(zip.body.subarray(start, end));
        }),
      ]);
    return { send, response, outcome };
  }

  it('finishes after moving steadily for 70 seconds', async () => {
    const { send, response, outcome } = await started();
    for (let piece = 0; piece < 14; piece += 1) {
      await send(piece, piece + 1);
      vi.advanceTimersByTime(5000);
    }
    await send(14);
    response.end();
    expect(await outcome).toBe('tofu');
  });

  it.each([
    ['stalls', () => vi.advanceTimersByTime(60_000), 'The download stalled'],
    ['breaks off', (response) => response.destroy(), 'The download broke off'],
  ])('that %s does not say that the catalog cannot be reached', async (_, spoil, cause) => {
    const { send, response, outcome } = await started();
    await send(0, 10);
    spoil(response);
    expect(await outcome).toContain(cause);
  });

  it('that gets no headers has stalled too', async () => {
    const { outcome } = await started();
    vi.advanceTimersByTime(60_000);
    expect(await outcome).toContain('The download stalled');
  });
});

it('does not deny a pet when only the old, shorter list could be fetched', async () => {
  const { routes, install } = await served();
  routes['/pets/catalog.v3.json'] = (response) => response.destroy();
  routes['/pets/catalog.v2.json'] = { pets: [] };
  await expect(install()).rejects.toThrow('Check your connection');
});

it('keeps an imported pet of the same id and name, and updates its own', async () => {
  const { home, routes, install } = await served();
  const mine = await colouredPack('red', { displayName: 'TOFU' });
  const { image } = await installFromPath(home.machine, writePack(home, 'mine', mine));
  const first = await install();
  expect(readFileSync(image)).toEqual(mine['spritesheet.webp']);
  expect(first.outcome).toEqual({ kind: 'added', takenId: 'tofu' });
  routes[ZIP] = await zipOf(await colouredPack('blue', { displayName: 'Tofu II' }));
  expect(await install()).toMatchObject({ id: first.id, outcome: { kind: 'updated', replacedName: 'TOFU' } });
});

it.each([
  ['whose pack has an id that is not valid', 'mochi', { id: '小猫' }, /^mochi$/],
  ["that has a built-in pet's id", 'bolt', { id: 'bolt' }, /^bolt-\w{6}$/],
])('installs an entry %s', async (_, id, manifest, expected) => {
  const home = scratch();
  const { routes } = await serveCatalog(home, [id]);
  routes[`/pets/${id}/${id}.zip`] = await zipOf(await colouredPack('red', manifest));
  expect((await installFromCatalog(home.machine, id)).id).toMatch(expected);
});
