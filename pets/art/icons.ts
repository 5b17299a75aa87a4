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
    tail: 8,
    hands: [REST.hands[0], { at: [52, -2], showsPalm: true }],
  };
  const drawing = [
    gradient(tile, '#4a5bc4', '#2f3585'),
    clip(
      tile,
      fade(0.13, dot(128, 140, 108, '#fff')),
      fill(sparkle(224, 84, 12) + sparkle(27, 104, 8), '#ffdf5e'),
      place({ at: [-21, -30], scale: 1.6 }, drawCell(MISO, greeting)),
    ),
  ].join('');
  return sharp(Buffer.from(svgDocument(ICON_SIZE, ICON_SIZE, drawing)))
    .png({ compressionLevel: 9 })
    .toBuffer();
}

/** Line art, like the editor's own activity icons, traced to one filled path so that it masks cleanly. */
export async function buildActivityIcon(): Promise<string> {
  const head = symmetric(
    'M0 6.8Q1.6 6.8 3 7.2Q5.4 3.2 9 1.8Q10.6 6.4 9 11Q9.6 13.4 11 15C8.6 18.6 5 22 0 22',
  );
  const drawing = place(
    { at: [12, 0] },
    line(head, '#000', 1.5),
    line('M-7.2 5.6L-6 8.4M7.2 5.6L6 8.4M-2.4 18.2Q-1.2 19.4 0 18Q1.2 19.4 2.4 18.2', '#000', 1.1),
    fill(oval(-4.3, 13.6, 1.4, 1.8) + oval(4.3, 13.6, 1.4, 1.8) + oval(0, 16.7, 1.4, 1), '#000'),
  );
  const outlines = await trace(drawing, ACTIVITY_SIZE);
  const toPixels = ([x, y]: Point): Point => [x * ACTIVITY_SIZE, y * ACTIVITY_SIZE];
  const path = outlines.map((outline) => polygon(outline.map(toPixels))).join('');
  return svgDocument(ACTIVITY_SIZE, ACTIVITY_SIZE, fill(path, 'currentColor'));
}
