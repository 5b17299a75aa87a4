import { ANIMATION_NAMES, framesOf, lookCell, type Sheet, STANDARD_SHEET } from '../sheet';
import { decodeImage, encodeWebp } from './codecs';
import { emptyPixels, isBlank, type Pixels, sheetOfFrames } from './pixels';

/** Up to this width a frame counts as pixel art, as it does on stage. */
const PIXEL_ART_WIDTH = 64;
const NEUTRAL_CELL = 6;

/** For each row of the standard sheet, the cells of this one that fill it. */
function standardRows(sheet: Sheet): number[][] {
  const rows = ANIMATION_NAMES.map((name) => {
    const own = framesOf(sheet, name);
    return framesOf(STANDARD_SHEET, name).map(
      (_, index, all) => own[Math.floor((index * own.length) / all.length)]?.cell ?? 0,
    );
  });
  const firstLook = lookCell(sheet, 0);
  if (firstLook === undefined) return rows;
  const [idle = [], ...others] = rows;
  const neutral = sheet.animations?.idle?.[0]?.cell ?? NEUTRAL_CELL;
  const looks = [firstLook, firstLook + sheet.columns].map((first) =>
    Array.from({ length: sheet.columns }, (_, column) => first + column),
  );
  return [[...idle, neutral], ...others, ...looks];
}

/** The two pixels on either side of a position, each with its share, kept inside the frame. */
function neighbours(position: number, start: number, size: number, isSmooth: boolean): [number, number][] {
  const inside = (pixel: number): number =>
    Math.min(Math.max(pixel, Math.round(start)), Math.round(start + size) - 1);
  if (!isSmooth) return [[inside(Math.floor(start + position)), 1]];
  const before = Math.floor(start + position - 0.5);
  const share = start + position - 0.5 - before;
  return [
    [inside(before), 1 - share],
    [inside(before + 1), share],
  ];
}

/** One frame, scaled to fit a standard cell. */
function frameOf({ data, width }: Pixels, { columns, cellWidth, cellHeight }: Sheet, cell: number): Pixels {
  const zoom = Math.min(STANDARD_SHEET.cellWidth / cellWidth, STANDARD_SHEET.cellHeight / cellHeight);
  const isSmooth = zoom !== 1 && cellWidth > PIXEL_ART_WIDTH;
  const samples = (index: number, size: number): [number, number][][] =>
    Array.from({ length: Math.round(size * zoom) }, (_, pixel) =>
      neighbours((pixel + 0.5) / zoom, index * size, size, isSmooth),
    );
  const [across, down] = [
    samples(cell % columns, cellWidth),
    samples(Math.floor(cell / columns), cellHeight),
  ];
  const frame = emptyPixels(across.length, down.length);
  let to = 0;
  for (const ys of down) {
    for (const xs of across) {
      let [red, green, blue, alpha] = [0, 0, 0, 0];
      for (const [y, yShare] of ys) {
        for (const [x, xShare] of xs) {
          const from = (y * width + x) * 4;
          // By alpha too, or the colour under a transparent pixel would show as a fringe.
          const weight = yShare * xShare * (data[from + 3] ?? 0);
          red += weight * (data[from] ?? 0);
          green += weight * (data[from + 1] ?? 0);
          blue += weight * (data[from + 2] ?? 0);
          alpha += weight;
        }
      }
      if (alpha > 0) frame.data.set([red / alpha, green / alpha, blue / alpha, alpha], to);
      to += 4;
    }
  }
  return frame;
}

/** Any sheet as a WebP on the standard grid. Undefined when no picture can be read from it. */
export async function convertSheet(bytes: Uint8Array, sheet: Sheet): Promise<Uint8Array | undefined> {
  const image = await decodeImage(Buffer.from(bytes), {
    width: Math.round(sheet.columns * sheet.cellWidth),
    height: Math.round(sheet.rows * sheet.cellHeight),
  });
  if (!image) return undefined;
  const standard = sheetOfFrames(
    standardRows(sheet).map((cells) => cells.map((cell) => frameOf(image, sheet, cell))),
  );
  return isBlank(standard) ? undefined : encodeWebp(standard);
}
