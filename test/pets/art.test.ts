/** Checks the built art. Build first, or point ART_DIR at the output of `tsx pets/art/main.ts <dir>`. */
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import sharp from 'sharp';
import { beforeAll, describe, expect, it } from 'vitest';

const WIDTH = 192;
const HEIGHT = 208;
const COLUMNS = 8;
/** Row 0 holds six idle frames and the neutral pose. */
const FRAMES_PER_ROW = [7, 8, 8, 4, 5, 8, 6, 6, 6, 8, 8];
const PROPS = [
  'thinking',
  'working',
  'editing',
  'running',
  'testing',
  'waiting',
  'waving',
  'success',
  'error',
  'celebrating',
  'asleep',
];

const built = (path: string): string => resolve(process.env.ART_DIR ?? 'dist', path);
const rgba = (path: string): Promise<Buffer> => sharp(built(path)).ensureAlpha().raw().toBuffer();

function cutCell(sheet: Buffer, row: number, column: number): Buffer {
  const lines = Array.from({ length: HEIGHT }, (_, y) => {
    const start = 4 * WIDTH * ((row * HEIGHT + y) * COLUMNS + column);
    return sheet.subarray(start, start + 4 * WIDTH);
  });
  return Buffer.concat(lines);
}

function countPixels(matches: (offset: number, x: number, y: number) => boolean): number {
  let count = 0;
  for (let pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
    if (matches(4 * pixel, pixel % WIDTH, Math.floor(pixel / WIDTH))) count++;
  }
  return count;
}

const drawnPixels = (cell: Buffer): number => countPixels((offset) => cell[offset + 3] !== 0);

function edgePixels(cell: Buffer): number {
  return countPixels(
    (offset, x, y) => cell[offset + 3] !== 0 && (x === 0 || y === 0 || x === WIDTH - 1 || y === HEIGHT - 1),
  );
}

/** Counts only differences far above the noise of lossy compression. */
function changedPixels(one: Buffer, other: Buffer): number {
  const green = (cell: Buffer, offset: number): number =>
    ((cell[offset + 1] ?? 0) * (cell[offset + 3] ?? 0)) / 255;
  return countPixels((offset) => Math.abs(green(one, offset) - green(other, offset)) > 64);
}

function expectStaticSvg(path: string, width: number, height: number): void {
  const svg = readFileSync(built(path), 'utf8');
  expect(svg).toContain(`width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`);
  expect(svg).not.toMatch(/<(filter|text|script|image|style|animate)|href=|NaN|undefined/);
}

describe.each(['miso', 'puddle', 'bolt'])('%s', (id) => {
  const sheetPath = `pets/${id}/spritesheet.webp`;
  let rows: Buffer[][] = [];

  beforeAll(async () => {
    const sheet = await rgba(sheetPath);
    rows = FRAMES_PER_ROW.map((_, row) =>
      Array.from({ length: COLUMNS }, (_, column) => cutCell(sheet, row, column)),
    );
  });

  it('has a version 2 manifest', () => {
    expect(JSON.parse(readFileSync(built(`pets/${id}/pet.json`), 'utf8'))).toEqual({
      id,
      displayName: expect.stringMatching(/^.{1,80}$/),
      description: expect.stringMatching(/^.{1,500}$/),
      spritesheetPath: 'spritesheet.webp',
      spriteVersionNumber: 2,
    });
  });

  it('has a version 2 sheet of at most 280 KB', async () => {
    expect(await sharp(built(sheetPath)).metadata()).toMatchObject({
      format: 'webp',
      width: 1536,
      height: 2288,
      hasAlpha: true,
    });
    expect(statSync(built(sheetPath)).size).toBeLessThanOrEqual(280_000);
  });

  it('fills the frames of each row and leaves the other cells transparent', () => {
    rows.forEach((cells, row) => {
      cells.forEach((cell, column) => {
        const drawn = expect(drawnPixels(cell), `row ${row}, column ${column}`);
        if (column < (FRAMES_PER_ROW[row] ?? 0)) drawn.toBeGreaterThan(8000);
        else drawn.toBe(0);
      });
    });
  });

  it('keeps off the edges of every cell', async () => {
    rows.forEach((cells, row) => {
      expect(cells.map(edgePixels), `row ${row}`).toEqual(Array(COLUMNS).fill(0));
    });
    expect(edgePixels(await rgba(`media/art/${id}-asleep.svg`))).toBe(0);
  });

  it('repeats no frame within a row', () => {
    rows.forEach((cells, row) => {
      const frames = cells.slice(0, FRAMES_PER_ROW[row]);
      frames.forEach((frame, column) => {
        for (const earlier of frames.slice(0, column)) {
          expect(changedPixels(frame, earlier), `row ${row}, column ${column}`).toBeGreaterThan(100);
        }
      });
    });
  });

  it('has static vector versions', () => {
    expectStaticSvg(`media/art/${id}.svg`, 1536, 2288);
    expectStaticSvg(`media/art/${id}-asleep.svg`, WIDTH, HEIGHT);
  });
});

describe('media', () => {
  it.each(PROPS)('has the %s prop', (name) => {
    expectStaticSvg(`media/props/${name}.svg`, 64, 64);
  });

  it('has both icons', async () => {
    expectStaticSvg('media/activity.svg', 24, 24);
    expect(await sharp(built('media/icon.png')).metadata()).toMatchObject({
      format: 'png',
      width: 256,
      height: 256,
    });
  });

  it('has a TrueType font with the faces in code point order', () => {
    const font = readFileSync(built('media/faces.ttf'));
    expect(font.readUInt32BE(0)).toBe(0x00010000);
    // The glyph names are stored in glyph order, each after one length byte.
    expect(font.toString('latin1')).toMatch(
      /idle.thinking.working.editing.running.testing.waiting.waving.success.error.celebrating.asleep/s,
    );
  });
});
