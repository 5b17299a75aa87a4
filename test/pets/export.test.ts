import * as fs from 'node:fs';
import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { expect, it } from 'vitest';
import { openPromise } from 'yauzl';
import { exportPet } from '../../pets/pack/export';
import { installFromPath } from '../../pets/store/install';
import { findPet } from '../../pets/store/store';
import { installLauncher } from '../support/hub';
import { packFiles, sheetImage, writePack } from '../support/packs';
import { scratch } from '../support/testing';

/** Checks a zip by the rules of the desktop app and Codex, with none of our own readers. */
async function acceptedElsewhere(file) {
  expect(fs.readFileSync(file).toString('latin1', 0, 4)).toBe('PK\x03\x04');
  expect(fs.statSync(file).size).toBeLessThanOrEqual(50 * 2 ** 20);
  const zip = await openPromise(file);
  const files = [];
  for await (const entry of zip.eachEntry())
    files.push([entry.fileName, await buffer(await zip.openReadStreamPromise(entry))]);
  expect(files.map(([name]) => name)).toEqual(['pet.json', 'spritesheet.webp']);
  const [manifest, image] = [JSON.parse(files[0][1]), files[1][1]];
  expect(manifest).toMatchObject({
    id: expect.stringMatching(/^(?!builtin$)[a-z0-9][a-z0-9_-]{0,63}$/),
    displayName: expect.stringMatching(/^\S.{0,79}$/),
    description: expect.stringMatching(/^\S.{0,499}$/),
    spritesheetPath: 'spritesheet.webp',
  });
  expect([manifest.frame, manifest.animations]).toEqual([undefined, undefined]);
  const { format, width, height, hasAlpha, pages = 1 } = await sharp(image).metadata();
  expect([format, width, hasAlpha, pages]).toEqual(['webp', 1536, true, 1]);
  expect([
    [undefined, 1872],
    [2, 2288],
  ]).toContainEqual([manifest.spriteVersionNumber, height]);
  const pixels = await sharp(image).raw().toBuffer();
  const pixelOf = (row, column, x = 96, y = 120) => {
    const at = ((row * 208 + y) * 1536 + column * 192 + x) * 4;
    return [...pixels.subarray(at, at + 4)];
  };
  return { manifest, image, pixelOf };
}

/** Each cell is filled with a red that is its number. */
function numberedSheet(columns, rows, cellWidth, cellHeight) {
  const data = Buffer.from(Array.from({ length: columns * rows }, (_, cell) => [cell, 90, 200, 255]).flat());
  return sharp(data, { raw: { width: columns, height: rows, channels: 4 } }).resize(
    columns * cellWidth,
    rows * cellHeight,
    { kernel: 'nearest', fit: 'fill' },
  );
}

async function exported(manifest, image, env = {}) {
  const home = scratch();
  writePack(
    home,
    '.codex/pets/tofu',
    await packFiles(manifest, { [manifest.spritesheetPath ?? 'spritesheet.webp']: image }),
  );
  await exportPet({ ...home.setupEnv, ...env }, findPet(home.machine, 'tofu'), home.path('tofu.zip'), false);
  return acceptedElsewhere(home.path('tofu.zip'));
}

it('a built-in and a hatched pet leave the copied runtime as zips that others accept, and we import', async () => {
  const [home, other] = [scratch(), scratch()];
  await installLauncher(home);
  await home.cli(['pets', 'hatch', '--seed', 'zip', '--name', 'Tofu']);
  await home.cli(['pets', 'name', 'miso', 'Rex']);
  for (const [id, imported] of [
    ['miso', { id: 'miso-openpets', displayName: 'Rex' }],
    ['tofu', { id: 'tofu', displayName: 'Tofu' }],
  ]) {
    const zip = home.path(`${id}.zip`);
    expect((await home.run(home.launcher, ['pets', 'export', id, zip])).code).toBe(0);
    const { image } = await acceptedElsewhere(zip);
    await installFromPath(other.machine, zip);
    const pet = findPet(other.machine, imported.id);
    expect(pet).toMatchObject({ ...imported, sheet: { rows: 11 } });
    expect(fs.readFileSync(pet.image).equals(image)).toBe(true);
  }
});

it('a standard WebP is copied without the drawing code, under a manifest that is put right', async () => {
  const image = await sheetImage(1536, 1872);
  const fields = {
    displayName: '🐈'.repeat(80),
    description: '',
    spriteVersionNumber: 1,
    author: 'Ann',
    tags: [],
  };
  const result = await exported(fields, image, { bundles: 'nowhere' });
  expect(result.image.equals(image)).toBe(true);
  expect(result.manifest).toEqual({
    exportHash: expect.stringMatching(/^[0-9a-f]{32}$/),
    id: 'tofu',
    displayName: '🐈'.repeat(40),
    description: '🐈'.repeat(80),
    spritesheetPath: 'spritesheet.webp',
    author: 'Ann',
  });
});

it.each([
  ['a PNG', 'a.png', () => numberedSheet(8, 11, 192, 208).png()],
  ['a PNG with a palette', 'a.png', () => numberedSheet(8, 11, 96, 104).png({ palette: true, dither: 0 })],
  ['a WebP of half the size', 'a.webp', () => numberedSheet(8, 11, 96, 104).webp({ lossless: true })],
  ['a WebP with no alpha', 'a.webp', () => numberedSheet(8, 11, 192, 208).webp({ lossless: true })],
])('%s is converted, with every frame in its place', async (_, spritesheetPath, sheet) => {
  const { pixelOf } = await exported({ spritesheetPath }, await sheet().toBuffer());
  for (const [row, column] of [
    [0, 6],
    [3, 3],
    [10, 7],
  ]) {
    const colour = [row * 8 + column, 90, 200, 255];
    expect([pixelOf(row, column, 0, 0), pixelOf(row, column, 191, 207)]).toEqual([colour, colour]);
  }
  expect(pixelOf(3, 4)[3]).toBe(0);
});

it('a soft edge of a PNG keeps its colour', async () => {
  const { pixelOf } = await exported({ spritesheetPath: 'a.png' }, await sheetImage(1536, 1872, 'png'));
  expect(pixelOf(0, 0)).toEqual([0xee, 0x88, 0x88, 0xaa].map((value) => expect.closeTo(value, -0.5)));
});

it('a grid and animations of its own become the standard rows', async () => {
  const own = {
    frame: { width: 64, height: 64 },
    animations: { idle: { frames: [5, 2] }, waving: { frames: [1] } },
  };
  const { pixelOf } = await exported(
    own,
    await numberedSheet(3, 2, 64, 64).webp({ lossless: true }).toBuffer(),
  );
  expect([0, 1, 2, 3, 4, 5].map((column) => pixelOf(0, column)[0])).toEqual([5, 5, 5, 2, 2, 2]);
  expect([pixelOf(3, 3)[0], pixelOf(8, 0)[0]]).toEqual([1, 5]);
  // A square frame stands on the ground, and leaves the top of its cell empty.
  expect([pixelOf(0, 0, 0, 15)[3], pixelOf(0, 0, 0, 16)[3], pixelOf(0, 0, 0, 207)[3]]).toEqual([0, 255, 255]);
});

it('says why a pack cannot be made acceptable', async () => {
  const frames = [await sheetImage(384, 572, 'png'), await numberedSheet(8, 11, 48, 52).png().toBuffer()];
  const animated = await sharp(frames, { join: { animated: true } })
    .webp()
    .toBuffer();
  const blank = sharp({ create: { width: 384, height: 572, channels: 4, background: '#0000' } });
  await expect(exported({}, animated)).rejects.toThrow('is an animation');
  await expect(exported({}, await blank.png().toBuffer())).rejects.toThrow('is blank');
  await expect(exported({}, 'text')).rejects.toThrow(/is broken.*not a PNG or WebP/);
});

it.each([
  ['ghost', 'new.zip', 'No pet "ghost"'],
  ['miso', 'mine.zip', 'exists, and was left as it is'],
  ['miso', '.', 'is a folder'],
  ['miso', 'nowhere/new.zip', 'Could not write'],
])('exporting %s to %s is refused, and leaves nothing', async (id, name, message) => {
  const home = scratch();
  home.write('mine.zip', 'mine');
  const before = home.tree();
  expect(await home.cli(['pets', 'export', id, home.path(name)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(home.tree()).toEqual(before);
});

it('replaces a file with --force', async () => {
  const home = scratch();
  await home.cli(['pets', 'export', 'bolt', home.write('mine.zip', 'mine'), '--force']);
  expect((await acceptedElsewhere(home.path('mine.zip'))).manifest.displayName).toBe('Bolt');
  expect(home.names()).toEqual(['mine.zip']);
});
