/** Shows every reaction as the editor would, for judging by eye: `tsx pets/art/contact-sheet.ts <outDir>`. */
import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { ASLEEP, ROWS } from './animations';
import type { Character } from './character';
import { CHARACTERS } from './characters';
import { box } from './paths';
import { drawProp, PROP_NAMES, PROP_SIZE } from './props';
import { CELL, drawCell } from './rig';
import { fill, place, svgDocument } from './svg';
import { BACKGROUNDS, PET_WIDTHS } from './viewing';

/** The frame that stands for each reaction under reduced motion. */
const STILLS = {
  idle: ROWS[0]?.[0],
  thinking: ROWS[8]?.[2],
  working: ROWS[7]?.[2],
  editing: ROWS[7]?.[2],
  running: ROWS[7]?.[2],
  testing: ROWS[6]?.[2],
  waiting: ROWS[6]?.[2],
  waving: ROWS[3]?.[1],
  success: ROWS[4]?.[2],
  error: ROWS[5]?.[4],
  celebrating: ROWS[4]?.[2],
  asleep: ASLEEP,
};

const PROP_WIDTH = 0.4 * CELL.width;
const PROP_OVERHANG = 0.08 * CELL.width;

function drawReaction(character: Character, [reaction, pose]: [string, typeof STILLS.idle]): string {
  if (!pose) throw new Error(`The sheet has no still for ${reaction}`);
  const prop = PROP_NAMES.find((name) => name === reaction);
  return (
    drawCell(character, pose) +
    place(
      { at: [CELL.width + PROP_OVERHANG - PROP_WIDTH, 0], scale: PROP_WIDTH / PROP_SIZE },
      prop ? drawProp(prop) : '',
    )
  );
}

function contactSheet(petWidth: number): string {
  const scale = petWidth / CELL.width;
  const pitch = Math.round(1.2 * petWidth);
  const stills = Object.entries(STILLS);
  const width = stills.length * pitch;
  const strips = BACKGROUNDS.flatMap((background) =>
    CHARACTERS.map((character) => {
      const cells = stills.map((still, column) =>
        place({ at: [column * pitch + 3, 3], scale }, drawReaction(character, still)),
      );
      return fill(box(width / 2, pitch / 2, width, pitch, 0), background) + cells.join('');
    }),
  );
  const drawing = strips.map((strip, row) => place({ at: [0, row * pitch] }, strip)).join('');
  return svgDocument(width, strips.length * pitch, drawing);
}

async function writeContactSheets(outDir: string): Promise<void> {
  await mkdir(outDir, { recursive: true });
  for (const petWidth of PET_WIDTHS) {
    await sharp(Buffer.from(contactSheet(petWidth))).toFile(join(outDir, `reactions-${petWidth}.png`));
  }
}

const outDir = process.argv[2];
if (outDir) {
  void writeContactSheets(outDir);
} else {
  console.error('Usage: tsx pets/art/contact-sheet.ts <outDir>');
  process.exitCode = 2;
}
