/** Lays a pet's frames out as a version 2 sprite sheet. */
import { ASLEEP, ROWS } from './animations';
import type { Character } from './character';
import { CELL, drawCell } from './rig';
import { place, svgDocument } from './svg';

const COLUMNS = 8;

export function sheetSvg(character: Character): string {
  const cells = ROWS.flatMap((poses, row) =>
    poses.map((pose, column) =>
      place({ at: [column * CELL.width, row * CELL.height] }, drawCell(character, pose)),
    ),
  );
  return svgDocument(COLUMNS * CELL.width, ROWS.length * CELL.height, cells.join(''));
}

export function asleepSvg(character: Character): string {
  return svgDocument(CELL.width, CELL.height, drawCell(character, ASLEEP));
}
