import * as fs from 'node:fs';
import path from 'node:path';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../extension/dev/folders';
import { hatch } from '../../pets/hatch/hatch';
import { CHOICES, choicesFor, FIELDS, parseRecipe, recipeFromSeed } from '../../pets/hatch/recipe';
import { readRecipe } from '../../pets/hatch/recipe-file';
import { namePet } from '../../pets/store/name-pet';
import { findPet } from '../../pets/store/store';
import { withRecipe } from '../../webview/hatch/draft';
import { installLauncher } from '../support/hub';
import { packFiles, sheetImage, writePack } from '../support/packs';
import { DIST, until } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const PETS = '.openpets-editor/pets';
const bytesOf = (home, file) => fs.readFileSync(home.path(PETS, file));

describe('openpets pets hatch', () => {
  it("draws the vector's picture from the copied runtime, and the same bytes again from the seed that it prints", async () => {
    const [first, second] = [scratch(), scratch()];
    await installLauncher(first);
    const { stdout } = await first.run(first.launcher, ['pets', 'hatch', '--name', 'Tofu']);
    expect(findPet(first.machine, 'tofu')).toMatchObject({
      displayName: 'Tofu',
      isNamed: true,
      sheet: { columns: 8, rows: 11, cellWidth: 192 },
      drawings: {},
    });

    const window = await HeadlessWindow.open(second);
    const generation = window.model.petsGeneration;
    const again = ['pets', 'hatch', '--name', 'Tofu', '--seed', /^Seed: (\w+)/m.exec(stdout)[1]];
    await second.cli(again);
    await until(() => window.model.petsGeneration > generation);
    for (const file of ['pet.json', 'spritesheet.webp', 'recipe.json', 'sheet.svg', 'asleep.svg'])
      expect(bytesOf(second, `tofu/${file}`).equals(bytesOf(first, `tofu/${file}`)), file).toBe(true);
    expect(await second.cli(again)).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('already there, as Tofu (tofu)'),
    });

    const [drawn, expected] = await Promise.all(
      ['spritesheet.webp', 'sheet.svg'].map((file) =>
        sharp(bytesOf(first, `tofu/${file}`))
          .flatten({ background: '#fff' })
          .raw()
          .toBuffer(),
      ),
    );
    // The two renderers smooth edges differently.
    const unlike = drawn.reduce((count, value, at) => count + Number(Math.abs(value - expected[at]) > 64), 0);
    expect(unlike / drawn.length, stdout).toBeLessThan(0.002);
  });

  it.each([
    [['--name', ' '], 2, '1 to 24 characters'],
    [['--name', 'a\nb'], 2, 'one line'],
    [['--recipe', 'nowhere.json'], 1, 'no such file'],
    [['--recipe', '.'], 1, 'no such file'],
    [
      ['--recipe', '~/bad.json'],
      1,
      `"species" cannot be "dragon". Allowed values: ${CHOICES.species.join(', ')}`,
    ],
  ])('with %j exits %i, says why and writes nothing', async (flags, code, text) => {
    const home = scratch();
    home.write('bad.json', { species: 'dragon' });
    expect(await home.cli(['pets', 'hatch', ...flags])).toMatchObject({
      code,
      stderr: expect.stringContaining(text),
    });
    expect(home.names()).toEqual(['bad.json']);
  });

  it('lists every field and value in its help', async () => {
    const { stdout } = await scratch().cli(['pets', 'hatch', '--help']);
    for (const field of FIELDS) {
      const words = new RegExp(`^  ${field} +(.*)`, 'm').exec(stdout)[1].split(/[,;:] /);
      expect(words).toEqual(expect.arrayContaining([...CHOICES[field]]));
    }
  });
});

describe('the id of a hatchling', () => {
  /** Drawing takes seconds, and is tested above, so here a thread answers with a plain sheet. */
  async function hatchery() {
    const home = scratch();
    const answer = `{ description: 'Plain.', vector: '', asleep: '', webp: Buffer.from('${(await sheetImage()).toString('hex')}', 'hex') }`;
    const thread = home.write(
      'dist/drawing.js',
      `require('node:worker_threads').parentPort.postMessage(${answer})`,
    );
    const env = { machine: home.machine, bundles: path.dirname(thread) };
    return { home, env, idOf: async (fields) => (await hatch(env, parseRecipe(fields))).pet.id };
  }

  it.each([
    ['Mr Whiskers', /^mr-whiskers$/],
    ['Zoë', /^zoe$/],
    ['小猫', /^pet-[0-9a-f]{6}$/],
    ['../..', /^pet-[0-9a-f]{6}$/],
    ['Miso', /^miso-2$/],
    ['Builtin', /^builtin-2$/],
    ['Con', /^con-2$/],
  ])('named %s is %s', async (name, id) => {
    const { home, idOf } = await hatchery();
    const pet = findPet(home.machine, await idOf({ name }));
    expect(pet).toMatchObject({ id: expect.stringMatching(id), displayName: name, isNamed: true });
  });

  it("is never another pet's, also when several hatch at once", async () => {
    const { home, idOf } = await hatchery();
    writePack(home, '.codex/pets/tofu', await packFiles());
    home.write(`${PETS}/tofu-2/pet.json`, 'broken');
    const ids = await Promise.all(['black', 'white', 'black'].map((coat) => idOf({ name: 'Tofu', coat })));
    expect([ids[0], ids[1]].sort()).toEqual(['tofu-3', 'tofu-4']);
    expect(ids[2]).toBe(ids[0]);
  });

  it('stays when a pet that lost its sheet is hatched again', async () => {
    const { home, idOf } = await hatchery();
    fs.rmSync(home.path(PETS, await idOf({ name: 'Tofu' }), 'spritesheet.webp'));
    expect(await idOf({ name: 'Tofu' })).toBe('tofu');
    expect(findPet(home.machine, 'tofu').problem).toBeUndefined();
  });

  it('stays when its own recipe is edited and hatched, and a copy of that is another pet', async () => {
    const { home, env, idOf } = await hatchery();
    await idOf({ name: 'Tofu' });
    await namePet(home.machine, 'tofu', 'Rex');
    const edit = (fields, file = home.path(PETS, 'tofu/recipe.json')) => {
      fs.writeFileSync(file, JSON.stringify(fields));
      return hatch(env, readRecipe(file, {}), file);
    };
    const black = parseRecipe({ name: 'Tofu', coat: 'black' });
    expect(await edit(black)).toMatchObject({
      pet: { id: 'tofu', displayName: 'Rex' },
      isNew: true,
      earlier: { coat: 'ginger' },
    });
    expect(JSON.parse(bytesOf(home, '.replaced/tofu/drawn.json')).coat).toBe('ginger');
    expect((await edit(black)).isNew).toBe(false);
    expect((await edit({ name: 'Mochi' })).pet).toMatchObject({ id: 'tofu', displayName: 'Mochi' });
    home.write(`${PETS}/tofu/recipe.json`, black);
    expect(await edit(black, home.path('recipe.json'))).toMatchObject({ pet: { id: 'tofu-2' }, isNew: true });
  });

  it('is free after a removal, which prints the recipe that brings the pet back', async () => {
    const { home, idOf } = await hatchery();
    const recipe = parseRecipe({ name: 'Tofu', species: 'dog' });
    const { stdout } = await home.cli(['pets', 'remove', await idOf(recipe)]);
    expect(stdout).toContain(`hatch this recipe: ${JSON.stringify(recipe)}`);
    expect(await idOf(recipe)).toBe('tofu');
  });

  it('is not taken when the name cannot be kept, or the drawing code is missing', async () => {
    const { home, idOf } = await hatchery();
    fs.rmSync(home.path('dist/drawing.js'));
    await expect(idOf({})).rejects.toThrow('install OpenPets again');
    home.write('.openpets-editor/preferences.json', '{ "petNames": ');
    await expect(idOf({})).rejects.toThrow('Nothing was changed');
    expect(fs.existsSync(home.path(PETS))).toBe(false);
  });
});

describe('a recipe file', () => {
  const TEXT = '{\n  "name": "Zoë",\n  "species": "dog"\n}\n';
  const read = (content, options = {}) => readRecipe(scratch().write('r.json', content), options);

  it.each([
    ['a byte order mark', `\uFEFF${TEXT}`],
    ['UTF-16', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
    ['UTF-16, big end first', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
    ['CRLF', TEXT.replaceAll('\n', '\r\n')],
    ['comments', `// Mine\n${TEXT.replace(',', ', /* hers */')}`],
  ])('may have %s', (_, content) => {
    expect(read(content)).toEqual(parseRecipe({ name: 'Zoë', species: 'dog' }));
  });

  it.each([
    ['nothing', '', 'holds no recipe'],
    ['a list', `[${TEXT}]`, 'holds no recipe'],
    ['too much', TEXT + ' '.repeat(70_000), 'limit of 64 KiB'],
    [
      'a trailing comma',
      TEXT.replace('"dog"', '"dog",'),
      'r.json:3: This file may not hold a trailing comma',
    ],
    ['a field twice', TEXT.replace('name', 'species'), 'r.json:3: This key appears twice'],
    ['a legacy code page', Buffer.from(TEXT, 'latin1'), 'Save it as UTF-8'],
    ['a later version', '{ "version": 2, "wings": "yes" }', 'Update OpenPets'],
  ])('with %s is refused', (_, content, message) => {
    expect(() => read(content)).toThrow(message);
  });

  it('may leave out every field', () => {
    expect(read('{}')).toEqual(parseRecipe({}));
  });

  it('takes what it leaves out from a seed, and its name from the flag', () => {
    for (const seed of ['a', 'b', 'c', 'd', 'e', 'f']) {
      const { coat, accessory } = recipeFromSeed(seed);
      expect(read(TEXT, { seed, name: 'Rex' })).toMatchObject({
        name: 'Rex',
        species: 'dog',
        coat,
        accessory,
      });
    }
  });
});

it('the hatch page gives a species that is picked again its ears and tail back', () => {
  const dog = parseRecipe({ species: 'dog', ears: 'folded', tail: 'curled' });
  const cat = withRecipe({ recipe: dog }, parseRecipe({ species: 'cat' }));
  expect(withRecipe(cat, parseRecipe({ species: 'dog' })).recipe).toEqual(dog);
});

it('the art and the codecs are only in bundles that load when they are needed', () => {
  const bundles = fs.readdirSync(DIST, { recursive: true }).filter((file) => file.endsWith('.js'));
  const holding = (text) =>
    bundles
      .filter((file) => fs.readFileSync(path.join(DIST, file), 'utf8').includes(text))
      .map((file) => path.basename(file))
      .sort();
  expect(holding('<clipPath')).toEqual(['drawing.js', 'hatch.js']);
  expect(holding('WebAssembly.instantiate')).toEqual(['drawing.js']);
});

it('the manual lists exactly the fields, values and defaults, and its example is a recipe', () => {
  const manual = fs.readFileSync(path.join(ROOT, 'docs/hatching.md'), 'utf8');
  const cellsOf = (head) =>
    new RegExp(`^\\| ${head} \\|(.*)\\|$`, 'm')
      .exec(manual)[1]
      .split('|')
      .map((cell) => [...cell.matchAll(/`([^`]+)`/g)].map(([, word]) => word));
  const usual = parseRecipe({});
  expect([...manual.matchAll(/^\| `(\w+)` \|/gm)].map(([, field]) => field)).toEqual([
    'version',
    'name',
    ...FIELDS,
  ]);
  for (const field of FIELDS) {
    const [values, [stated = usual[field]]] = cellsOf(`\`${field}\``);
    expect([values, stated]).toEqual([CHOICES[field], usual[field]]);
  }
  for (const species of CHOICES.species)
    expect(cellsOf(species)).toEqual([choicesFor({ species }).ears, choicesFor({ species }).tail]);
  const example = JSON.parse(/```json([^`]+)/.exec(manual)[1]);
  expect(parseRecipe(example)).toMatchObject(example);
});
