import { ROWS } from '../../pets/art/animations';
import type { Character } from '../../pets/art/character';
import { REST } from '../../pets/art/pose';
import { CELL, drawCell } from '../../pets/art/rig';
import { svgDocument } from '../../pets/art/svg';
import { STANDARD_SHEET } from '../../pets/sheet';
import { element } from '../dom';

/** A drawing the size of one cell, as an image's address. */
export function addressOf(drawing: string): string {
  return `data:image/svg+xml,${encodeURIComponent(svgDocument(CELL.width, CELL.height, drawing))}`;
}

export function picture(className: string, drawing?: string): HTMLImageElement {
  const image = Object.assign(element('img', className), { alt: '', draggable: false });
  if (drawing) image.src = addressOf(drawing);
  return image;
}

/** The very drawing that hatching puts in this cell of the sheet. */
export function cellDrawing(character: Character, cell: number): string {
  const { columns } = STANDARD_SHEET;
  return drawCell(character, ROWS[Math.floor(cell / columns)]?.[cell % columns] ?? REST);
}
