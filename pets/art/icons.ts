/** The extension's own icons. */
import sharp from 'sharp';
import { MISO } from './characters/miso';
import { box, oval, polygon, sparkle, symmetric } from './paths';
import { type Pose, REST } from './pose';
import { drawCell } from './rig';
import { clip, dot, fade, fill, gradient, line, type Point, place, svgDocument } from './svg';
import { trace } from './trace';

const ICON_SIZE = 256;
const ACTIVITY_SIZE = 24;

export function buildExtensionIcon(): Promise<Buffer> {
  const tile = box(128, 128, ICON_SIZE, ICON_SIZE, 56);
  const greeting: Pose = {
    ...REST,
    tilt: -7,
    mouth: 'open',
    tail: 3,
    hands: [REST.hands[0], { at: [52, -2], showsPalm: true }],
  };
  const drawing = [
    gradient(tile, '#4a5bc4', '#2f3585'),
    clip(
      tile,
      fade(0.13, dot(128, 140, 108, '#fff')),
      fill(sparkle(224, 84, 12) + sparkle(27, 104, 8), '#ffdf5e'),
      place({ at: [-10, -22], scale: 1.52 }, drawCell(MISO, greeting)),
    ),
  ].join('');
  return sharp(Buffer.from(svgDocument(ICON_SIZE, ICON_SIZE, drawing)))
    .png({ compressionLevel: 9 })
    .toBuffer();
}

/** Line art, like the editor's own activity icons, traced to one filled path so that it masks cleanly. */
export async function buildActivityIcon(): Promise<string> {
  const head = symmetric(
    'M0 7.6Q1.4 7.6 2.6 8Q5 3.2 9.6 1.6Q11 6.6 8.8 11.4Q9.6 13.6 11.1 15C8 17.6 3.6 22.2 0 22.2',
  );
  const drawing = place(
    { at: [12, 0] },
    line(head, '#000', 1.5),
    fill('M-7.9 4.6L-4.9 8L-7.3 9.6ZM7.9 4.6L4.9 8L7.3 9.6Z', '#000'),
    fill(oval(-4, 14, 1.35, 1.8) + oval(4, 14, 1.35, 1.8) + oval(0, 18, 1.7, 1.25), '#000'),
  );
  const outlines = await trace(drawing, ACTIVITY_SIZE);
  const toPixels = ([x, y]: Point): Point => [x * ACTIVITY_SIZE, y * ACTIVITY_SIZE];
  const path = outlines.map((outline) => polygon(outline.map(toPixels))).join('');
  return svgDocument(ACTIVITY_SIZE, ACTIVITY_SIZE, fill(path, 'currentColor'));
}
