/** A face of glowing shapes, for a pet whose head is a screen. */
import { box, oval } from '../paths';
import { type Mouth, type Pose, SIDES, type Side } from '../pose';
import { dot, fade, fill, line, outlined, place } from '../svg';
import { drawTears } from './animal-face';

const GLOW = '#9dfff0';
const SAD_GLOW = '#9cc8ff';

function drawEye({ eyes }: Pose, side: Side, colour: string): string {
  const stroke = (path: string): string => place({ scale: [side, 1] }, line(path, colour, 4.6));
  const shape = (path: string): string => place({ scale: [side, 1] }, outlined(path, colour, colour, 2.5));
  const lit = (width: number, height: number): string =>
    fade(0.16, fill(box(0, 0, width + 6, height + 6, width / 2 + 3), colour)) +
    fill(box(0, 0, width, height, width / 2), colour) +
    dot(-width / 7, -height / 4.5, width / 4.5, '#fff');
  switch (eyes) {
    case 'open':
      return lit(14.5, 20);
    case 'wide':
      return lit(18, 22);
    case 'pondering':
      return lit(13, 17) + line(side > 0 ? 'M-5 -14Q0 -17 5 -14' : 'M-5 -12.5H5', colour, 2.4);
    case 'half':
      return fill(box(0, 3, 15, 9, 4), colour);
    case 'focused':
      return lit(14, 16);
    case 'sad':
      return shape('M-6 -7L7 0C7 11 -6 11 -6 2Z');
    case 'closed':
      return stroke('M-7 3Q0 9 7 3');
    case 'happy':
      return stroke('M-7 4Q0 -10 7 4');
    case 'squeezed':
      return stroke('M6 -6L-5 0.5L6 7');
  }
}

function drawMouth(mouth: Mouth, colour: string): string {
  const stroke = (path: string): string => line(path, colour, 3);
  switch (mouth) {
    case 'smile':
      return stroke('M-6 0Q0 6 6 0');
    case 'open':
      return outlined('M-5.5 0H5.5C5 8 -5 8 -5.5 0Z', colour, colour, 2);
    case 'grin':
      return outlined('M-8 -1H8C7 11 -7 11 -8 -1Z', colour, colour, 2);
    case 'round':
      return line(oval(0, 3, 3.2), colour, 2.6);
    case 'aside':
      return stroke('M-4 4H3');
    case 'frown':
      return stroke('M-6 4Q0 -2 6 4');
    case 'wobble':
      return stroke('M-8 4L-4 1L0 4L4 1L8 4');
    case 'tongue':
      return stroke('M-4 1Q0 3.5 4 1');
  }
}

export function drawScreenFace(pose: Pose): string {
  const colour = pose.eyes === 'sad' ? SAD_GLOW : GLOW;
  const features = SIDES.map(
    (side) =>
      fade(0.85, fill(box(side * 27, 11, 9, 5, 2.5), '#ff8fa8')) +
      place({ at: [side * 18 + 2 * pose.gaze[0], -4 + 2 * pose.gaze[1]] }, drawEye(pose, side, colour)),
  );
  return place(
    { at: [4 * pose.facing[0], 3.5 * pose.facing[1]] },
    ...features,
    place({ at: [0, 10] }, drawMouth(pose.mouth, colour)),
    drawTears(pose, [18, -4]),
  );
}
