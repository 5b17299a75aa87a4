/** Shows 40 random hatchlings, for judging by eye: `tsx pets/art/hatchling-sheet.ts <file.png> [seed]`. */
import sharp from 'sharp';
import { recipeFromSeed } from '../hatch/recipe';
import { characterOf } from './hatchling';
import { box } from './paths';
import { REST } from './pose';
import { CELL, drawCell } from './rig';
import { fill, place, svgDocument } from './svg';
import { BACKGROUNDS, PET_WIDTHS } from './viewing';

const COUNT = 40;
const WIDTH = 1360;

function hatchlingSheet(seed: string): string {
  const pets = Array.from({ length: COUNT }, (_, index) =>
    drawCell(characterOf(recipeFromSeed(`${seed}${index}`)), REST),
  );
  let drawing = '';
  let top = 0;
  for (const background of BACKGROUNDS) {
    for (const petWidth of PET_WIDTHS) {
      const scale = petWidth / CELL.width;
      const columns = Math.floor(WIDTH / petWidth);
      const pitch = Math.ceil(scale * CELL.height) + 4;
      const height = Math.ceil(COUNT / columns) * pitch;
      const cells = pets.map((pet, index) =>
        place({ at: [(index % columns) * petWidth, Math.floor(index / columns) * pitch], scale }, pet),
      );
      drawing += place(
        { at: [0, top] },
        fill(box(WIDTH / 2, height / 2, WIDTH, height, 0), background),
        ...cells,
      );
      top += height;
    }
  }
  return svgDocument(WIDTH, top, drawing);
}

const [file, seed = ''] = process.argv.slice(2);
if (file) {
  void sharp(Buffer.from(hatchlingSheet(seed))).toFile(file);
} else {
  console.error('Usage: tsx pets/art/hatchling-sheet.ts <file.png> [seed]');
  process.exitCode = 2;
}
