/** The eyes and mouth of the pets that are animals. */
import { mix } from '../colour';
import { oval, sparkle } from '../paths';
import { type Eyes, type Mouth, onSide, type Pair, type Pose, SIDES, type Side } from '../pose';
import { clip, dot, fade, fill, gradient, line, outlined, type Point, place } from '../svg';

export interface FaceStyle {
  readonly ink: string;
  readonly iris: string;
  readonly blush: string;
  /** The right eye and the right cheek, from the middle of the face. */
  readonly eye: Point;
  readonly cheek: Point;
  readonly eyeScale: number;
  readonly mouthY: number;
  /** The closed smile. */
  readonly lip: string;
  /** A muzzle splits the upper lip, and keeps the smile's line when the mouth opens. */
  readonly hasMuzzle: boolean;
  /** The radii of a pupil in a coloured iris. Without one the eye is dark, with colour only at the bottom. */
  readonly pupil?: Point;
  /** Stand in for the ink where the fur is too dark for it. */
  readonly eyeLines?: Pair<string>;
  readonly mouthLine?: string;
}

export const TONGUE = '#ff8794';
const TEAR = '#8fdcff';

/** Height and slant of the pale brow spots, which carry much of the mood. */
const BROWS: Partial<Record<Eyes, readonly [y: number, slant: number]>> = {
  wide: [-18, 12],
  sad: [-16, 28],
  squeezed: [-12, 20],
  focused: [-13, -6],
  pondering: [-17, 5],
};

/** Origin: the middle of the face. */
export function drawBrows({ eyes }: Pose, colour: string): string {
  const [y, slant] = BROWS[eyes] ?? [-15, 8];
  return SIDES.map((side) =>
    place({ at: [side * 18, y], rotate: side * slant }, fill(oval(0, 0, 5, 3), colour)),
  ).join('');
}

function drawIris({ ink, iris, pupil }: FaceStyle, [x, y]: Point): string {
  if (!pupil) return gradient(oval(0.6 * x, 4.2 + 0.4 * y, 5.6, 4.4), ink, iris);
  return (
    gradient(oval(0, 0.3, 7, 8.5), mix(iris, ink, 0.55), iris) +
    fill(oval(1.3 * x, 1.3 * y - 0.8, ...pupil), ink)
  );
}

function drawEyeball(style: FaceStyle, [x, y]: Point, rim: string): string {
  return place(
    { at: [1.5 * x, 1.5 * y] },
    rim === style.ink ? '' : fade(0.55, fill(oval(0, 0, 9.7, 11.4), rim)),
    fill(oval(0, 0, 8.4, 10.2), style.ink),
    drawIris(style, [x, y]),
    dot(-2.4 + 2 * x, -4 + 1.4 * y, 3.5, '#fff'),
    dot(3.2 + x, 3.8 + 0.6 * y, 1.5, '#fff'),
  );
}

function drawTearfulEye(style: FaceStyle, side: Side, colour: string): string {
  const lid = `M${side * 10} -4Q${side * 2} -6 ${-side * 6} -11`;
  const brimming = place(
    { scale: 1.1 },
    drawEyeball(style, [0, 0.4], colour),
    line('M-6.5 8.5Q0 12 6.5 8.5', TEAR, 3.4),
  );
  return clip(`${lid}H${-side * 13}V16H${side * 13}Z`, brimming) + line(lid, colour, 2.6);
}

function drawEye(style: FaceStyle, { eyes, gaze }: Pose, side: Side): string {
  const colour = style.eyeLines ? onSide(style.eyeLines, side) : style.ink;
  const eyeball = drawEyeball(style, gaze, colour);
  // A pale line is edged with ink, or it would run into a pale cheek.
  const stroke = (path: string): string =>
    place(
      { scale: [side, 1] },
      colour === style.ink ? '' : line(path, style.ink, 6.4),
      line(path, colour, 3.8),
    );
  switch (eyes) {
    case 'open':
      return eyeball;
    case 'wide':
      return place({ scale: 1.17 }, eyeball, fill(sparkle(3, 3.8, 3.6), '#fff'));
    case 'half':
      // Squashed rather than lidded: a lid at half mast looks bored, even for one frame.
      return place({ at: [0, 3], scale: [1.06, 0.5] }, eyeball);
    case 'focused':
      return place({ at: [0, 0.5], scale: [1, 0.92] }, eyeball);
    case 'pondering':
      return fill(oval(0, 0, 8.8, 10.4), '#fff') + eyeball;
    case 'sad':
      return drawTearfulEye(style, side, colour);
    case 'closed':
      return stroke('M-8 2Q0 10 8.5 2');
    case 'happy':
      return stroke('M-8 4Q0 -9 8 4');
    case 'squeezed':
      return stroke('M7 -5L-6 1.5L7 7');
  }
}

function drawOpenMouth(
  { ink, mouthLine = ink, lip, hasMuzzle }: FaceStyle,
  halfWidth: number,
  depth: number,
): string {
  const jaw = `C${halfWidth} ${depth} ${-halfWidth} ${depth} ${-halfWidth} 2Z`;
  const cavity = hasMuzzle
    ? `M${-halfWidth} 2Q${-halfWidth / 2} 4 0 1.5Q${halfWidth / 2} 4 ${halfWidth} 2${jaw}`
    : `M${-halfWidth} 2Q0 3 ${halfWidth} 2${jaw}`;
  return [
    fill(cavity, '#8c2538'),
    clip(cavity, fill(oval(0, depth * 0.8, halfWidth * 0.8, depth * 0.36), TONGUE)),
    line(cavity, mouthLine, 2.2),
    hasMuzzle ? line(lip, mouthLine, 2.4) : '',
  ].join('');
}

function drawMouth(style: FaceStyle, mouth: Mouth): string {
  const colour = style.mouthLine ?? style.ink;
  const stroke = (path: string): string => line(path, colour, 2.5);
  switch (mouth) {
    case 'smile':
      return stroke(style.lip);
    case 'open':
      return drawOpenMouth(style, 6, 14);
    case 'grin':
      return drawOpenMouth(style, 8, 18);
    case 'round':
      return outlined(oval(0, 5, 3.4, 3.8), '#c9485c', colour, 2.2);
    case 'aside':
      return stroke('M-5 4.5Q-1 6 3 3.5');
    case 'frown':
      return stroke('M-6 7Q0 0 6 7');
    case 'wobble':
      return stroke('M-8 6Q-5 1.5 -2.5 4.5Q0 7.5 2.5 4.5Q5 1.5 8 6');
    case 'tongue':
      return outlined('M-7 3.5C-9 12 1 12 0 3Z', TONGUE, style.ink, 1.8) + stroke(style.lip);
  }
}

export function drawTears(pose: Pose, [eyeX, eyeY]: Point): string {
  const tears = pose.effects.find(({ kind }) => kind === 'tears');
  if (!tears) return '';
  const drop =
    outlined('M0 -7C2 -3 5 0 5 3C5 9 -5 9 -5 3C-5 0 -2 -3 0 -7Z', TEAR, '#3a8fc7', 1.5) +
    dot(-1.5, 3, 1.3, '#fff');
  return SIDES.map((side) => {
    const fallen = (tears.progress + (side > 0 ? 0.7 : 0)) % 1;
    return place(
      { at: [side * (eyeX + 6 + 3 * fallen), eyeY + 12 + 12 * fallen], scale: 0.75 + 0.4 * fallen },
      drop,
    );
  }).join('');
}

/** Where the features sit on the head: sliding them across it is what makes the head turn. */
export function faceOffset({ facing }: Pose): Point {
  return [12 * facing[0], 7 * facing[1]];
}

/** How far one side of the face has turned away, which foreshortens it. */
function turnedAway({ facing }: Pose, side: Side): number {
  return Math.max(0, side * facing[0]);
}

/** From the middle of the face. */
export function eyePlacement(
  { eye, eyeScale }: FaceStyle,
  pose: Pose,
  side: Side,
): { at: Point; scale: Point } {
  const away = turnedAway(pose, side);
  return { at: [side * (eye[0] - 4 * away), eye[1]], scale: [eyeScale * (1 - 0.14 * away), eyeScale] };
}

export function drawAnimalFace(style: FaceStyle, pose: Pose): string {
  const [turn] = pose.facing;
  const features = SIDES.map((side) => {
    const away = turnedAway(pose, side);
    const cheek = oval(side * (style.cheek[0] - 7 * away), style.cheek[1], 7.5 - 2 * away, 4.6);
    return (
      fade(0.6, fill(cheek, style.blush)) + place(eyePlacement(style, pose, side), drawEye(style, pose, side))
    );
  });
  const mouth = place(
    { at: [2 * turn, style.mouthY], scale: style.hasMuzzle ? undefined : [1.15, 1] },
    drawMouth(style, pose.mouth),
  );
  return place({ at: faceOffset(pose) }, ...features, mouth, drawTears(pose, style.eye));
}
