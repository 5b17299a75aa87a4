/** The status bar's icon font. */
import svg2ttf from 'svg2ttf';
import { GLYPH_SIZE, GLYPHS } from './glyphs';
import { polygon } from './paths';
import type { Point } from './svg';
import { trace } from './trace';

const FIRST_CODE_POINT = 0xe001;
const EM = 1024;

export async function buildFont(): Promise<Uint8Array> {
  const glyphs: string[] = [];
  for (const [index, [name, drawing]] of Object.entries(GLYPHS).entries()) {
    const outlines = await trace(drawing, GLYPH_SIZE);
    const toFontUnits = ([x, y]: Point): Point => [Math.round(x * EM), Math.round((1 - y) * EM)];
    const path = outlines.map((outline) => polygon(outline.map(toFontUnits))).join('');
    glyphs.push(`<glyph glyph-name="${name}" unicode="&#${FIRST_CODE_POINT + index};" d="${path}"/>`);
  }
  // As in codicons, the whole em is above the baseline.
  const face = `<font-face font-family="openpets-faces" units-per-em="${EM}" ascent="${EM}" descent="0"/>`;
  const font = `<font id="openpets-faces" horiz-adv-x="${EM}">${face}${glyphs.join('')}</font>`;
  // A fixed date keeps the file the same from build to build.
  return svg2ttf(`<svg xmlns="http://www.w3.org/2000/svg"><defs>${font}</defs></svg>`, { ts: 0 }).buffer;
}
