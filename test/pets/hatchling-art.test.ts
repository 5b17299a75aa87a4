/** The rules of a legible hatchling that can be measured. The rest is judged on `pets/art/hatchling-sheet.ts`. */
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { ROOT } from '../../extension/dev/folders';
import { clothOf } from '../../pets/art/animals/accessories';
import { CAT } from '../../pets/art/animals/cat';
import { furOf, inkOn, isDark, sheenOf } from '../../pets/art/animals/fur';
import { ASLEEP, ROWS } from '../../pets/art/animations';
import { contrast, distance } from '../../pets/art/colour';
import { characterOf } from '../../pets/art/hatchling';
import { type Pose, REST } from '../../pets/art/pose';
import { CELL, drawCell } from '../../pets/art/rig';
import { asleepSvg, sheetSvg } from '../../pets/art/sheet';
import { place, svgDocument } from '../../pets/art/svg';
import { BACKGROUNDS } from '../../pets/art/viewing';
import { CHOICES, choicesFor, FIELDS, parseRecipe, recipeFromSeed } from '../../pets/hatch/recipe';

/** Walking left is the mirror image of walking right. */
const POSES = [...ROWS.flat(), ASLEEP].filter(({ mirrored }) => !mirrored);
const WORN = CHOICES.accessory.filter((accessory) => accessory !== 'none');

const cellOf = (fields: object, pose: Pose = REST): string =>
  drawCell(characterOf(parseRecipe(fields)), pose);
const furFor = (fields: object) => furOf(parseRecipe(fields), CAT.underside);

function render(drawing: string, scale = 1): Promise<Buffer> {
  const svg = svgDocument(scale * CELL.width, scale * CELL.height, place({ scale }, drawing));
  return sharp(Buffer.from(svg)).raw().toBuffer();
}

function changedPixels(one: Buffer, other: Buffer): number {
  let count = 0;
  for (let offset = 0; offset < one.length; offset += 4) {
    const changeOf = (channel: number): number => one[offset + channel] - other[offset + channel];
    if (Math.hypot(changeOf(0), changeOf(1), changeOf(2), changeOf(3)) > 20) count++;
  }
  return count;
}

/** All the cells are drawn on top of each other, so that one picture shows whether any touches the edge. */
async function edgePixels(cells: readonly string[]): Promise<number> {
  // Fills and markings lie within outlines, and it is several times faster to draw only those.
  const outlines = cells
    .join('')
    .replace(/<defs>.*?<\/defs>|<circle[^>]*>|<path(?![^>]*stroke=)[^>]*>/g, '')
    .replace(/<g clip-path="[^"]*"/g, '<g display="none"')
    .replace(/<g [^>]*><\/g>/g, '');
  const pixels = await render(outlines);
  let count = 0;
  for (let y = 0; y < CELL.height; y++) {
    const step = y === 0 || y === CELL.height - 1 ? 1 : CELL.width - 1;
    for (let x = 0; x < CELL.width; x += step) if (pixels[4 * (y * CELL.width + x) + 3] > 0) count++;
  }
  return count;
}

describe.each(CHOICES.species)('a %s', (species) => {
  const choices = choicesFor({ species });

  it('stays inside its cell in every pose, with any ears and tail', async () => {
    const cells = Array.from({ length: Math.max(choices.ears.length, choices.tail.length) }).flatMap(
      (_, index) => {
        const character = characterOf(
          parseRecipe({ species, ears: choices.ears[index], tail: choices.tail[index], accessory: 'hat' }),
        );
        return POSES.map((pose) => drawCell(character, pose));
      },
    );
    expect(await edgePixels(cells)).toBe(0);
  });

  it('wears each accessory in every pose, and sleeps in it inside its cell', async () => {
    const bare = characterOf(parseRecipe({ species }));
    const bareCells = POSES.map((pose) => drawCell(bare, pose));
    const bareAsleep = await render(drawCell(bare, ASLEEP), 0.5);
    for (const accessory of WORN) {
      const character = characterOf(parseRecipe({ species, accessory }));
      expect(
        POSES.filter((pose, index) => drawCell(character, pose) === bareCells[index]),
        accessory,
      ).toEqual([]);
      expect(
        changedPixels(bareAsleep, await render(drawCell(character, ASLEEP), 0.5)),
        accessory,
      ).toBeGreaterThan(50);
    }
    expect(await edgePixels(WORN.map((accessory) => cellOf({ species, accessory }, ASLEEP)))).toBe(0);
  });

  it('keeps its eyes clear of what it wears on its head', async () => {
    // Looking up and to the right brings them nearest to a bow. What shows of them is what their colour changes.
    const irisPixels = async (accessory: string): Promise<number> => {
      const look = (eyes: string): Promise<Buffer> =>
        render(cellOf({ species, accessory, eyes }, ROWS[9][2]));
      return changedPixels(await look('blue'), await look('amber'));
    };
    const bare = await irisPixels('none');
    expect(bare).toBeGreaterThan(80);
    for (const accessory of ['bow', 'flower', 'hat', 'glasses']) {
      expect(await irisPixels(accessory), accessory).toBeGreaterThan(0.93 * bare);
    }
  });

  it('looks different with each choice', async () => {
    const base = {
      species,
      coat: 'blue-grey',
      markings: 'patches',
      markingColour: 'ginger',
      accessory: 'scarf',
    };
    for (const field of FIELDS) {
      const values: readonly string[] = choices[field];
      if (field === 'species' || /coat|Colour/.test(field)) {
        expect(new Set(values.map((value) => cellOf({ ...base, [field]: value }))).size, field).toBe(
          values.length,
        );
        continue;
      }
      const pictures = await Promise.all(
        values.map((value) => render(cellOf({ ...base, [field]: value }), 0.5)),
      );
      pictures.forEach((picture, index) => {
        pictures.slice(0, index).forEach((earlier, other) => {
          expect(
            changedPixels(picture, earlier),
            `${field}: ${values[index]}, ${values[other]}`,
          ).toBeGreaterThan(15);
        });
      });
    }
  });

  it('has a whole sheet, in which no two definitions share an id', () => {
    const character = characterOf(parseRecipe({ species, markings: 'points', accessory: 'bandana' }));
    for (const svg of [sheetSvg(character), asleepSvg(character)]) {
      expect(svg).not.toMatch(/<(filter|text|script|image|style|animate)|href=|NaN|undefined|Infinity/);
      const ids = svg.match(/ id="\w+"/g) ?? [];
      expect(new Set(ids).size).toBe(ids.length);
    }
  });
});

describe.each(CHOICES.coat)('a %s coat', (colour) => {
  const { coat } = furFor({ coat: colour });

  it('has an edge that shows on every background', () => {
    const edges = [coat.outline, isDark(coat.base) ? sheenOf(coat) : coat.base];
    for (const background of BACKGROUNDS) {
      expect(Math.max(...edges.map((edge) => contrast(edge, background))), background).toBeGreaterThan(4);
    }
  });

  it('shows markings of every colour, its own too, and the features on both', () => {
    for (const markingColour of CHOICES.markingColour) {
      const { layers } = furFor({ coat: colour, markings: 'patches', markingColour });
      expect(distance(layers.at(-1).material.base, coat.base), markingColour).toBeGreaterThan(60);
      const masked = furFor({ coat: colour, markings: 'points', markingColour });
      for (const { base } of [coat, ...masked.layers.map(({ material }) => material)]) {
        expect(contrast(inkOn(base), base), markingColour).toBeGreaterThan(3.5);
      }
    }
  });

  it('shows an accessory of every colour', () => {
    for (const accessoryColour of CHOICES.accessoryColour) {
      const cloth = clothOf(parseRecipe({ accessoryColour }), coat);
      expect(distance(cloth.base, coat.base), accessoryColour).toBeGreaterThanOrEqual(70);
    }
  });
});

it('draws closed eyes in a pale line only where the fur under them is dark', () => {
  const paleLids = (fields: object): number =>
    cellOf(fields, ASLEEP).split(`stroke="${inkOn('#000000')}" stroke-width="3.8"`).length - 1;
  const furs = [{ coat: 'white' }, { coat: 'white', markings: 'eye-patch' }, { coat: 'black' }];
  expect(furs.map(paleLids)).toEqual([0, 1, 2]);
});

it('draws the same sheet from a seed without Node, as the webview must', async () => {
  const contents = `
    import { characterOf } from './pets/art/hatchling';
    import { sheetSvg } from './pets/art/sheet';
    import { recipeFromSeed } from './pets/hatch/recipe';
    export const sheet = sheetSvg(characterOf(recipeFromSeed('openpets')));`;
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: ROOT },
    bundle: true,
    write: false,
    platform: 'browser',
    globalName: 'drawn',
  });
  const sheet = runInNewContext(`${outputFiles[0].text}; drawn.sheet`);
  expect(sheet === sheetSvg(characterOf(recipeFromSeed('openpets')))).toBe(true);
});
