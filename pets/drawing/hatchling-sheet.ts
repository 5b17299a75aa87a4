import { Resvg } from '@resvg/resvg-wasm';
import { ROWS } from '../art/animations';
import { characterOf } from '../art/hatchling';
import { CELL, drawCell } from '../art/rig';
import { asleepSvg, sheetSvg } from '../art/sheet';
import { fill, svgDocument } from '../art/svg';
import type { Recipe } from '../hatch/recipe';
import { encodeWebp, loadRenderer, renderSvg } from './codecs';
import { sheetOfFrames } from './pixels';

export interface Drawings {
  description: string;
  webp: Uint8Array;
  vector: string;
  asleep: string;
}

/** How `solid` draws a shadow: a large square, less the shape itself. */
const SHADOW = /M-300-300H300V300H-300Z([^"]+)/g;
const SHADOW_MARGIN = 8;

/** The renderer paints all of a shadow's square before it clips it, which takes five times as long as the rest. */
function withTightShadows(svg: string): string {
  return svg.replace(SHADOW, (shadow: string, shape: string): string => {
    const box = new Resvg(svgDocument(CELL.width, CELL.height, fill(shape, '#000'))).getBBox();
    if (!box) return shadow;
    const [width, height] = [box.width, box.height].map((side) => side + 2 * SHADOW_MARGIN);
    return `M${box.x - SHADOW_MARGIN} ${box.y - SHADOW_MARGIN}h${width}v${height}h-${width}Z${shape}`;
  });
}

export async function drawHatchling(recipe: Recipe): Promise<Drawings> {
  const character = characterOf(recipe);
  await loadRenderer();
  // Frame by frame, because each clip costs in proportion to the canvas.
  const rows = ROWS.map((poses) =>
    poses.map((pose) =>
      renderSvg(withTightShadows(svgDocument(CELL.width, CELL.height, drawCell(character, pose)))),
    ),
  );
  return {
    description: character.description,
    webp: await encodeWebp(sheetOfFrames(rows)),
    vector: sheetSvg(character),
    asleep: asleepSvg(character),
  };
}
