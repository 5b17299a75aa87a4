import { ANIMATION_NAMES, framesOf, lookCell, type Sheet, STANDARD_SHEET } from '../sheet';
import { decodeImage, encodeWebp } from './codecs';
import { emptyPixels, isBlank, type Pixels, sheetOfFrames } from './pixels';

/** Up to this width a frame counts as pixel art, as it does on stage. */
const PIXEL_ART_WIDTH = 64;
const NEUTRAL_CELL = 6;

interface Sample {
  pixel: number;
  share: number;
}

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
function neighbours(position: number, start: number, size: number, isSmooth: boolean): Sample[] {
  const inside = (pixel: number): number =>
    Math.min(Math.max(pixel, Math.round(start)), Math.round(start + size) - 1);
  if (!isSmooth) return [{ pixel: inside(Math.floor(start + position)), share: 1 }];
  const before = Math.floor(start + position - 0.5);
  const share = start + position - 0.5 - before;
  return [
    { pixel: inside(before), share: 1 - share },
    { pixel: inside(before + 1), share },
  ];
}

/** One frame, scaled to fit a standard cell. */
function frameOf({ data, width }: Pixels, { columns, cellWidth, cellHeight }: Sheet, cell: number): Pixels {
  const zoom = Math.min(STANDARD_SHEET.cellWidth / cellWidth, STANDARD_SHEET.cellHeight / cellHeight);
  const isSmooth = zoom !== 1 && cellWidth > PIXEL_ART_WIDTH;
  const samples = (index: number, size: number): Sample[][] =>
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
      const sum = { red: 0, green: 0, blue: 0, alpha: 0 };
      for (const y of ys) {
        for (const x of xs) {
          const from = (y.pixel * width + x.pixel) * 4;
          // By alpha too, or the colour under a transparent pixel would show as a fringe.
          const weight = y.share * x.share * (data[from + 3] ?? 0);
          sum.red += weight * (data[from] ?? 0);
          sum.green += weight * (data[from + 1] ?? 0);
          sum.blue += weight * (data[from + 2] ?? 0);
          sum.alpha += weight;
        }
      }
      // With no alpha these are not numbers, which the array stores as 0.
      frame.data[to] = sum.red / sum.alpha;
      frame.data[to + 1] = sum.green / sum.alpha;
      frame.data[to + 2] = sum.blue / sum.alpha;
      frame.data[to + 3] = sum.alpha;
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
