import * as fs from 'node:fs';
import path from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../extension/dev/folders';
import { errorCode } from '../../pets/base/errors';
import { sheetOf } from '../../pets/pack/geometry';
import { MAX_MANIFEST_BYTES, parseManifest } from '../../pets/pack/manifest';
import { withPack } from '../../pets/pack/open';
import { readPack } from '../../pets/pack/read';
import { BUILT_IN_PETS, isPetId } from '../../pets/pet';
import { ANIMATION_NAMES, framesOf } from '../../pets/sheet';
import { installFromPath } from '../../pets/store/install';
import { readPreferences, updatePreferences } from '../../pets/store/preferences';
import { removePet } from '../../pets/store/remove';
import { allPets, petFolders, resolvePet } from '../../pets/store/store';
import { packFiles, sheetImage, writePack, zipOf } from '../support/packs';
import { DIST } from '../support/scratch';
import { fc, posixIt, scratch } from '../support/testing';

const withSheet = async (...image) => packFiles({}, { 'spritesheet.webp': await sheetImage(...image) });

const ENCODINGS = {
  WebP: (image) => image.webp(),
  'lossless WebP': (image) => image.webp({ lossless: true }),
  PNG: (image) => image.png({ adaptiveFiltering: true }),
  'interlaced PNG': (image) => image.png({ progressive: true }),
  'PNG of 16 bits': (image) => image.toColourspace('rgb16').png(),
  'grey PNG': (image) => image.toColourspace('b-w').png(),
  'PNG with a palette': (image) => image.png({ palette: true }),
};

/** A sheet that has colour under its transparency, and ends in so many pixels that show. */
async function withDots(count, encode) {
  const raw = { width: 384, height: 572, channels: 4 };
  const data = Buffer.alloc(raw.width * raw.height * 4, Buffer.from([200, 90, 40, 0]));
  data.fill(255, data.length - count * 4);
  return packFiles({}, { 'spritesheet.webp': await encode(sharp(data, { raw })).toBuffer() });
}

/** What "openpets pets validate" does before it prints. */
const validate = (source) => withPack(source, undefined, async () => undefined);

describe('takes a pack', () => {
  it.each([
    ['in v1', () => withSheet(1536, 1872), { sheet: { rows: 9, cellWidth: 192 } }],
    [
      'in v2, whatever its version field says',
      async () => ({
        ...(await withSheet(1536, 2288)),
        ...{ 'pet.json': '{"id":"a","spriteVersionNumber":1}' },
      }),
      { sheet: { rows: 11 } },
    ],
    [
      'as PNG',
      async () => ({ 'pet.json': '{}', 'spritesheet.png': await sheetImage(768, 936, 'png') }),
      { sheet: { rows: 9, cellHeight: 104 } },
    ],
    [
      'as an interlaced PNG with a palette',
      async () => ({
        'pet.json': '{}',
        'spritesheet.png': await sharp(await sheetImage())
          .png({ palette: true, colours: 2, progressive: true })
          .toBuffer(),
      }),
      { sheet: { rows: 11 } },
    ],
    ...Object.entries(ENCODINGS).map(([name, encode]) => [
      `as a ${name} with one pixel that shows`,
      () => withDots(1, encode),
      { id: 'tofu' },
    ]),
    [
      'with no id or description',
      () => packFiles({ id: undefined, description: undefined, extra: [1] }),
      { id: 'my-pet', description: '' },
    ],
    [
      'with a BOM and CRLF',
      () => packFiles({}, { 'pet.json': '\uFEFF{\r\n\t"id": "tofu"\r\n}\r\n' }),
      { id: 'tofu', displayName: 'tofu' },
    ],
    [
      'with its own geometry',
      () =>
        packFiles({ frame: { width: 96, height: 143 }, animations: { idle: { frames: [3, 2], fps: 4 } } }),
      { sheet: { columns: 4, rows: 4, animations: { idle: [{ cell: 3, ms: 250 }, { cell: 2 }] } } },
    ],
    [
      'whose name holds control characters',
      () => packFiles({ displayName: '<b>\u001B[31mA\u202E</b>' }),
      { displayName: '<b> [31mA </b>' },
    ],
  ])('%s, as a folder and as a zip', async (_, make, expected) => {
    const home = scratch();
    const files = await make();
    const zipped = await zipOf({ ...files, 'README.md': 'Hello', '._pet.json': 'x' }, 'My Pet/');
    for (const source of [writePack(home, 'My Pet', files), home.write('download.zip', zipped)]) {
      expect(await installFromPath(home.machine, source)).toMatchObject({ ...expected, source: 'installed' });
    }
  });

  it('from a zip made on a Mac', async () => {
    const home = scratch();
    const zip = await zipOf({ ...(await packFiles()), '__MACOSX/x/pet.json': 'x' });
    expect((await installFromPath(home.machine, home.write('a.zip', zip))).id).toBe('tofu');
  });
});

describe('refuses, leaving the installed pet and nothing else', () => {
  const renamed = async (from, to) =>
    Buffer.from(
      (await zipOf(await packFiles({}, { [from]: 'x' }))).toString('latin1').replaceAll(from, to),
      'latin1',
    );
  const huge = async () => {
    const png = Buffer.from(await sheetImage(384, 572, 'png'));
    png.writeUInt32BE(60_000, 16);
    return packFiles({}, { 'spritesheet.webp': png });
  };
  const withPixelData = async (...chunks) => {
    const png = await sheetImage(384, 572, 'png');
    const framed = chunks.map((data) => {
      const chunk = Buffer.concat([Buffer.from('....IDAT'), data, Buffer.alloc(4)]);
      chunk.writeUInt32BE(data.length);
      chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), chunk.length - 4);
      return chunk;
    });
    return packFiles(
      {},
      { 'spritesheet.webp': Buffer.concat([png.subarray(0, 33), ...framed, png.subarray(-12)]) },
    );
  };
  const zeroed = (bytes, start) => Buffer.from(bytes).fill(0, start, start + 40);
  const damagedZip = async () => {
    const zip = await zipOf(await packFiles(), '', { 'spritesheet.webp': { compress: false } });
    return zeroed(zip, zip.indexOf('RIFF') + 100);
  };
  const emptyWebp = async () => {
    const header = Buffer.from((await sheetImage()).subarray(0, 30));
    header.writeUInt32LE(22, 4);
    return packFiles({}, { 'spritesheet.webp': header });
  };
  const hollowWebp = async () => {
    const webp = await sharp(await sheetImage())
      .webp({ lossless: true })
      .toBuffer();
    return packFiles({}, { 'spritesheet.webp': webp.fill(0xff, 25) });
  };
  const nested = (depth) =>
    packFiles({}, { 'pet.json': `{"id":"tofu","a":${'['.repeat(depth)}${']'.repeat(depth)}}` });

  it.each([
    ['a sheet outside the pack', () => packFiles({ spritesheetPath: '../other.webp' }), 'outside the pack'],
    ['an id that is a path', () => packFiles({ id: '../x' }), '"id" in pet.json is not valid'],
    ['a stray comma', () => packFiles({}, { 'pet.json': '{\r\n"id": "a",\r\n}' }), 'line 3'],
    ['broken JSON', () => packFiles({}, { 'pet.json': '{"id": ' }), 'not a JSON object'],
    ['a missing sheet', () => packFiles({}, { 'spritesheet.webp': undefined }), 'has no "spritesheet.webp"'],
    [
      'a Git LFS pointer',
      () => packFiles({}, { 'spritesheet.webp': 'version https://git-lfs.github.com/spec/v1\n' }),
      'Git LFS',
    ],
    [
      'a truncated WebP',
      async () => packFiles({}, { 'spritesheet.webp': (await sheetImage()).subarray(0, 100) }),
      'truncated',
    ],
    [
      'a truncated PNG',
      async () => packFiles({}, { 'spritesheet.webp': (await sheetImage(384, 572, 'png')).subarray(0, 900) }),
      'truncated',
    ],
    ['huge dimensions', huge, 'over the limit'],
    ['an unknown layout', () => withSheet(500, 500), '500 x 500'],
    ['a zip whose path leaves it', () => renamed('xx/evil.json', '../evil.json'), 'outside the pack'],
    [
      'a zip with a link',
      async () => zipOf(await packFiles(), '', { 'pet.json': { mode: 0o120777 } }),
      'holds a link',
    ],
    [
      'a zip bomb',
      async () => zipOf(await packFiles({}, { 'pad.png': Buffer.alloc(40_000_000) })),
      'zip bomb',
    ],
    ['half a zip', async () => (await zipOf(await packFiles())).subarray(0, 200), 'not a readable zip'],
    ['a zip that fails its checksum', damagedZip, 'zip is damaged'],
    ['a PNG without pixel data', () => withPixelData(), 'damaged'],
    ['a PNG with too few pixels', () => withPixelData(deflateSync(Buffer.alloc(2000))), 'damaged'],
    ['a PNG whose pixels do not unpack', () => withPixelData(Buffer.from('not deflated')), 'damaged'],
    [
      'a PNG with zeroed bytes',
      async () => packFiles({}, { 'spritesheet.webp': zeroed(await sheetImage(384, 572, 'png'), 200) }),
      'damaged',
    ],
    ['a WebP without pixel data', emptyWebp, 'damaged'],
    ['a WebP whose pixel data is nonsense', hollowWebp, 'damaged'],
    ...Object.entries(ENCODINGS).map(([name, encode]) => [
      `a transparent ${name}`,
      () => withDots(0, encode),
      'blank',
    ]),
    ['a manifest nested 50,000 deep', () => nested(50_000), 'nested more than 64'],
    [
      'a manifest whose numbers grow when written',
      () => packFiles({}, { 'pet.json': `{"a":[${Array(20_000).fill('1e20')}]}` }),
      'Trim it',
    ],
    [
      'a zip with a 300-byte name',
      async () => zipOf(await packFiles({}, { [`${'é'.repeat(148)}.png`]: 'x' })),
      'name that',
    ],
    [
      'a zip with a 5,000-byte path',
      async () => zipOf(await packFiles({}, { [`${'folder/'.repeat(714)}a.png`]: 'x' })),
      'name that',
    ],
    ['a zip with a NUL in a name', () => renamed('a-b.json', 'a\0b.json'), 'name that'],
    [
      'a zip that uses a file as a folder',
      async () => zipOf(await packFiles({}, { 'pet.json/a/b.png': 'x' })),
      'same name',
    ],
  ])('%s', async (_, make, cause) => {
    const home = scratch();
    await installFromPath(home.machine, writePack(home, 'good', await packFiles()));
    const installed = resolvePet(home.machine, 'tofu').pet;
    const bad = await make();
    const source = Buffer.isBuffer(bad) ? home.write('bad.zip', bad) : writePack(home, 'bad', bad);
    await expect(installFromPath(home.machine, source)).rejects.toThrow(cause);
    await expect(validate(source)).rejects.toThrow(cause);
    expect(fs.readdirSync(home.path('.openpets-editor/pets'))).toEqual(['tofu']);
    expect(resolvePet(home.machine, 'tofu').pet).toEqual(installed);
  });

  posixIt('a link that leaves the pack', async () => {
    const home = scratch();
    const folder = writePack(home, 'bad', await packFiles({}, { 'spritesheet.webp': undefined }));
    fs.symlinkSync(home.write('private.webp', await sheetImage()), path.join(folder, 'spritesheet.webp'));
    await expect(installFromPath(home.machine, folder)).rejects.toThrow('outside the pack');
  });
});

it('the built CLI decodes a sheet too', async () => {
  const home = scratch();
  const folder = writePack(home, 'p', await withDots(0, ENCODINGS.WebP));
  expect(await home.cli(['install', folder])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('blank'),
  });
});

it.each([
  ['with every field', {}, ['ok', 'ok', 'ok', 'invalid_pack']],
  [
    'whose fields are filled in',
    { displayName: undefined },
    ['ok', 'invalid_pack', 'invalid_pack', 'invalid_pack'],
  ],
])('validating and installing agree on a manifest near the size limit, %s', async (_, fields, expected) => {
  const home = scratch();
  const verdict = (work) => work.then(() => 'ok', errorCode);
  const bare = (await packFiles({ ...fields, pad: '' }))['pet.json'].length;
  const verdicts = [];
  for (const over of [-100, -1, 0, 1]) {
    const pad = 'x'.repeat(MAX_MANIFEST_BYTES + over - bare);
    const folder = writePack(home, 'p', await packFiles({ ...fields, pad }));
    verdicts.push([await verdict(validate(folder)), await verdict(installFromPath(home.machine, folder))]);
  }
  expect(verdicts).toEqual(expected.map((one) => [one, one]));
});

describe('the store', () => {
  it("lists Codex's and the desktop app's pets, and never removes them", async () => {
    const home = scratch();
    const [, codex, desktop] = petFolders(home.machine);
    writePack(home, path.join(codex.folder, 'one'), await packFiles());
    writePack(home, path.join(desktop.folder, 'two'), await packFiles());
    expect((await allPets(home.machine)).slice(3).map(({ id, source }) => `${id} ${source}`)).toEqual([
      'one codex',
      'two desktop',
    ]);
    await expect(removePet(home.machine, 'one')).rejects.toThrow('belongs to Codex');
  });

  it('falls back, with the reason, and forgets the choices of a removed pet', async () => {
    const home = scratch();
    const { image } = await installFromPath(home.machine, writePack(home, 'p', await packFiles()));
    await updatePreferences(home.machine, (preferences) =>
      Object.assign(preferences, { defaultPet: 'tofu', agentPets: { pi: 'tofu' } }),
    );
    expect(resolvePet(home.machine).pet.id).toBe('tofu');
    fs.truncateSync(image, 10);
    const reasons = [undefined, 'tofu', 'ghost', 'No!']
      .map((id) => resolvePet(home.machine, id))
      .map(({ pet, fallbackReason }) => `${pet.id} ${fallbackReason}`);
    expect(reasons).toEqual([
      'miso default_broken_fallback_builtin',
      'miso pet_broken',
      'miso pet_not_installed',
      'miso invalid_pet_id',
    ]);
    await removePet(home.machine, 'tofu');
    expect(readPreferences(home.machine)).toEqual({
      petNames: {},
      agentPets: {},
      workspacePets: {},
      projectPets: {},
    });
  });

  it('keeps what a later release stored in the preferences', async () => {
    const home = scratch();
    home.write('.openpets-editor/preferences.json', { version: 1, later: true });
    await updatePreferences(home.machine, (preferences) =>
      Object.assign(preferences, { defaultPet: 'bolt' }),
    );
    expect(JSON.parse(home.read('.openpets-editor/preferences.json'))).toMatchObject({
      version: 1,
      later: true,
      defaultPet: 'bolt',
    });
  });
});

it.each(BUILT_IN_PETS)(
  '$id is built as the standard pack that the store describes',
  ({ id, displayName, description, sheet }) => {
    expect(readPack(path.join(DIST, 'pets', id))).toMatchObject({
      manifest: { id, displayName, description },
      sheet,
    });
  },
);

it('any manifest is either understood or refused with a cause', () => {
  const names = fc.constantFrom(
    'id',
    'name',
    'displayName',
    'frame',
    'frameWidth',
    'frameHeight',
    'rows',
    'cols',
    'animations',
    'spritesheetPath',
  );
  const values = fc.oneof(
    fc.jsonValue({ maxDepth: 2 }),
    fc.constantFrom(96, 143, { idle: { row: 1e9, frames: 1e9 } }, { idle: { frames: [-1] } }),
  );
  fc.assert(
    fc.property(fc.dictionary(names, values), (fields) => {
      try {
        const manifest = parseManifest(Buffer.from(JSON.stringify(fields)), 'folder');
        const sheet = sheetOf(manifest.fields, { width: 384, height: 572 });
        return (
          isPetId(manifest.id) &&
          ANIMATION_NAMES.every((name) =>
            framesOf(sheet, name).every(({ cell }) => cell < sheet.columns * sheet.rows),
          )
        );
      } catch (error) {
        return errorCode(error) === 'invalid_pack';
      }
    }),
    { numRuns: 2000 },
  );
});

const THIRD_PARTY = process.env.OPENPETS_TEST_PACKS ?? path.join(ROOT, '..', 'shared', 'packs');

it.skipIf(!fs.existsSync(THIRD_PARTY))(
  "other people's packs load, and every frame played has a pet in it (needs OPENPETS_TEST_PACKS)",
  async () => {
    const folders = fs
      .readdirSync(THIRD_PARTY, { withFileTypes: true })
      .filter((entry) => entry.isDirectory());
    expect(folders).not.toEqual([]);
    for (const { name } of folders) {
      const { image, sheet } = await installFromPath(scratch().machine, path.join(THIRD_PARTY, name));
      const coverage = await sharp(await sharp(image).extractChannel('alpha').toBuffer())
        .resize(sheet.columns, sheet.rows, { fit: 'fill', kernel: 'linear' })
        .extractChannel(0)
        .raw()
        .toBuffer();
      const empty = ANIMATION_NAMES.flatMap((animation) => framesOf(sheet, animation)).filter(
        ({ cell }) => coverage[cell] < 20,
      );
      expect(empty, name).toEqual([]);
    }
  },
);
