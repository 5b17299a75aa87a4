import { STANDARD_SHEET } from '../sheet';

/** Four bytes a pixel, with colours not multiplied by alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

const { columns, cellWidth, cellHeight } = STANDARD_SHEET;

export function emptyPixels(width: number, height: number): Pixels {
  return { width, height, data: new Uint8ClampedArray(width * height * 4) };
}

/** A standard sheet, from the frames of each row. */
export function sheetOfFrames(rows: Pixels[][]): Pixels {
  const sheet = emptyPixels(columns * cellWidth, rows.length * cellHeight);
  for (const [row, frames] of rows.entries()) {
    for (const [column, frame] of frames.entries()) {
      // A frame of another shape stands in the middle of its cell, on the ground.
      const left = column * cellWidth + Math.floor((cellWidth - frame.width) / 2);
      const top = (row + 1) * cellHeight - frame.height;
      for (let y = 0; y < frame.height; y += 1) {
        const line = frame.data.subarray(y * frame.width * 4, (y + 1) * frame.width * 4);
        sheet.data.set(line, ((top + y) * sheet.width + left) * 4);
      }
    }
  }
  return sheet;
}

export function isBlank({ data }: Pixels): boolean {
  return data.every((value, at) => at % 4 !== 3 || value === 0);
}
