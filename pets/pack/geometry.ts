import { type Fields, fieldsOf } from '../base/json';
import { t } from '../base/l10n';
import { ANIMATION_NAMES, type Frame, type Grid, type Sheet, STANDARD_SHEET } from '../sheet';
import type { ImageSize } from './image';
import { packError } from './manifest';

const MAX_CELLS = 256;
const DEFAULT_FPS = 8;
const V1_ROWS = 9;

/** The image decides between v1 and v2, since `spriteVersionNumber` is often absent or wrong. */
export function sheetOf(manifest: Fields, image: ImageSize): Sheet {
  const grid = declaredGrid(manifest, image) ?? standardGrid(image);
  const animations: Sheet['animations'] = {};
  for (const name of ANIMATION_NAMES) {
    const frames = declaredFrames(findAnimation(manifest.animations, name), grid, name);
    if (frames) animations[name] = frames;
  }
  return Object.keys(animations).length > 0 ? { ...grid, animations } : grid;
}

function positive(value: unknown): number | undefined {
  const number = typeof value === 'string' ? Number(value) : value;
  return typeof number === 'number' && number > 0 ? number : undefined;
}

function declaredGrid(manifest: Fields, { width, height }: ImageSize): Grid | undefined {
  const frame = fieldsOf(manifest.frame);
  const cellWidth = positive(frame.width ?? manifest.frameWidth);
  const cellHeight = positive(frame.height ?? manifest.frameHeight);
  if (!cellWidth || !cellHeight) return undefined;
  const columns = positive(frame.columns ?? manifest.cols ?? manifest.framesPerRow) ?? width / cellWidth;
  const rows = positive(frame.rows ?? manifest.rows) ?? height / cellHeight;
  const tiles =
    [columns, rows].every(Number.isInteger) && columns * cellWidth === width && rows * cellHeight === height;
  if (!tiles) {
    throw packError(
      t(
        'Frames of {0} x {1} do not tile the {2} x {3} sheet. Correct the frame size in pet.json.',
        cellWidth,
        cellHeight,
        width,
        height,
      ),
    );
  }
  if (columns * rows > MAX_CELLS)
    throw packError(t('The sheet has more than {0} frames. Use fewer.', MAX_CELLS));
  return { columns, rows, cellWidth, cellHeight };
}

function standardGrid({ width, height }: ImageSize): Grid {
  const { columns } = STANDARD_SHEET;
  const cellWidth = width / columns;
  const expectedHeight = (cellWidth * STANDARD_SHEET.cellHeight) / STANDARD_SHEET.cellWidth;
  const rows = [V1_ROWS, STANDARD_SHEET.rows].find(
    (count) => Math.abs(height / count / expectedHeight - 1) < 0.01,
  );
  if (!rows) {
    throw packError(
      t(
        'The sheet is {0} x {1}. Use 1536 x 1872 (v1), 1536 x 2288 (v2) or a scaled copy, or declare "frame" in pet.json.',
        width,
        height,
      ),
    );
  }
  return { columns, rows, cellWidth, cellHeight: height / rows };
}

function findAnimation(animations: unknown, name: string): Fields {
  if (Array.isArray(animations)) return fieldsOf(animations.find((entry) => fieldsOf(entry).name === name));
  return fieldsOf(fieldsOf(animations)[name]);
}

/** Packs list either cell numbers, or a row and a frame count. */
function declaredFrames({ frames, row, fps }: Fields, grid: Grid, name: string): Frame[] | undefined {
  let cells: unknown[] = [];
  if (Array.isArray(frames)) cells = frames.slice(0, MAX_CELLS);
  else if (typeof row === 'number' && typeof frames === 'number') {
    cells = Array.from(
      { length: Math.min(frames, grid.columns) },
      (_, column) => row * grid.columns + column,
    );
  }
  if (cells.length === 0) return undefined;
  const ms = Math.round(1000 / Math.min(60, Math.max(0.2, positive(fps) ?? DEFAULT_FPS)));
  return cells.map((cell) => {
    if (typeof cell !== 'number' || !Number.isInteger(cell) || cell < 0 || cell >= grid.columns * grid.rows) {
      throw packError(
        t('The "{0}" animation names a frame outside the sheet. Correct it in pet.json.', name),
      );
    }
    return { cell, ms };
  });
}
