import { type Sheet, stillOf } from '../../pets/sheet';
import type { Painted } from './card';

let queue: Promise<unknown> = Promise.resolve();

/** A decoded sheet takes 12 MB, so they are decoded one at a time and only one small frame of each is kept. */
export function paintThumbnail(
  canvas: HTMLCanvasElement,
  source: string,
  sheet: Sheet | undefined,
  isWanted: () => boolean,
): Promise<Painted> {
  const painted = queue
    .then((): Painted | Promise<Painted> => (isWanted() ? paint(canvas, source, sheet) : 'skipped'))
    .catch((): Painted => 'failed');
  queue = painted;
  return painted;
}

async function paint(canvas: HTMLCanvasElement, source: string, sheet: Sheet | undefined): Promise<Painted> {
  const image = new Image();
  image.src = source;
  await image.decode();
  const [width, height] = sheet
    ? [sheet.cellWidth, sheet.cellHeight]
    : [image.naturalWidth, image.naturalHeight];
  const cell = sheet ? stillOf(sheet, 'idle') : 0;
  const columns = sheet?.columns ?? 1;
  const scale = Math.min(1, 208 / Math.max(width, height));
  Object.assign(canvas, { width: width * scale, height: height * scale });
  canvas
    .getContext('2d')
    ?.drawImage(
      image,
      (cell % columns) * width,
      Math.floor(cell / columns) * height,
      width,
      height,
      0,
      0,
      canvas.width,
      canvas.height,
    );
  image.removeAttribute('src');
  return 'painted';
}
