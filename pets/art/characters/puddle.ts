/** Puddle, the dreamy axolotl. */
import type { Character } from '../character';
import { bend, oval, symmetric } from '../paths';
import { type Hand, onSide, type Pose, SIDES, type Side } from '../pose';
import { dot, fade, fill, line, type Material, outlined, place, solid } from '../svg';
import { drawAnimalFace, type FaceStyle, faceOffset } from './animal-face';

const OUTLINE = '#7d2f58';
const BELLY = '#fff0f2';
const FRECKLE = '#f78fb5';
const SKIN: Material = { light: '#ffdbe4', base: '#ffbbd0', shade: '#e0609c', outline: OUTLINE };
const GILL: Material = { light: '#ff8fb8', base: '#f5609b', shade: '#d6408a', outline: OUTLINE };
const FIN: Material = { light: '#ecd9ff', base: '#d3b4fa', shade: '#9a6be0', outline: OUTLINE };
const WATER: Material = { light: '#8fd3f7', base: '#b5e6ff', shade: '#4fa9dc', outline: '#3a7fb5' };
const LEAF: Material = { light: '#a6e58a', base: '#6cc873', shade: '#2a8a5c', outline: '#2d6648' };

const FACE: FaceStyle = {
  ink: '#451a3c',
  iris: '#9a62d6',
  blush: '#ff7fa8',
  eye: [27, 5],
  cheek: [36, 20],
  eyeScale: 1,
  hasMuzzle: false,
  mouthY: 12,
  lip: 'M-8 1Q-5 5.5 0 5.5Q5 5.5 8 1',
};

const HEAD = symmetric('M0 -36C30 -36 52 -19 53 6C54 28 30 35 0 35');
const FROND = symmetric(
  'M0 -37Q6 -37 6 -31Q12 -32 11 -26Q10.5 -24 8.5 -22.5Q14 -21 11.5 -16Q10.5 -14 7.5 -13Q11 -10 8 -7Q6.5 -5.5 4.5 -5L4.5 8L0 8',
);
const FROND_STEM = 'M0 6Q0 -12 0 -27';
/** Where each frond leaves the right side of the head, which way it points, and its size. */
const FRONDS = [
  { x: 47, y: 5, angle: 98, size: 0.8 },
  { x: 32, y: -23, angle: 27, size: 1.02 },
  { x: 43, y: -10, angle: 63, size: 0.96 },
] as const;
const TAIL_FIN = 'M6 -16C-6 -24 -14 -20 -22 -24C-34 -32 -48 -37 -61 -34Q-66 -32 -65 -27C-62 -2 -38 16 6 9Z';
const TAIL = 'M6 -12C-14 -8 -34 -12 -53 -25C-44 -6 -22 8 6 6Z';
const TORSO = symmetric('M0 -58L19 -58C27 -48 32 -37 32 -27C32 -13 18 -9 0 -9');
const LILY_PAD = 'M-2 -1L-12 6C-26 4 -25 -8 -2 -9C22 -10 27 6 -2 7Z';

function drawGills(pose: Pose, side: Side): string {
  // The gills sweep up out of the way of a raised hand, which would be lost against them.
  const makingRoom = onSide(pose.hands, side).showsPalm ? -16 : 0;
  const droop = onSide(pose.droop, side) + side * pose.sway + makingRoom;
  const sink = Math.max(0, droop);
  const fronds = FRONDS.map(({ x, y, angle, size }) => {
    const curl = (path: string): string => bend(path, droop * 0.55 - 10, 37);
    return place(
      { at: [x, y + 0.05 * sink], rotate: angle + droop * 0.6, scale: size },
      solid(curl(FROND), GILL, line(curl(FROND_STEM), SKIN.base, 3.6)),
    );
  });
  return place({ at: [-3 * pose.facing[0], 0], scale: [side, 1] }, ...fronds);
}

/** The hat is only resting there, so it slides as the gills sway and lifts when they perk up. */
function drawLilyPad({ droop, sway, facing }: Pose): string {
  const hop = Math.max(0, -(droop[0] + droop[1]) / 2 - 4);
  const petals = [-52, 52, 0].map((rotate) =>
    place({ rotate }, outlined('M0 1C-7 -3 -5 -10 0 -14C5 -10 7 -3 0 1Z', '#fff', OUTLINE, 2)),
  );
  return place(
    { at: [-7 + 4 * facing[0] + 0.3 * sway, -36 - hop], rotate: -8 + 0.6 * sway },
    solid(LILY_PAD, LEAF),
    place({ at: [3, -4], rotate: sway }, ...petals, outlined(oval(0, -1, 3), '#ffd84d', OUTLINE, 1.6)),
  );
}

function drawHead(pose: Pose): string {
  const freckles = dot(24, -17, 2.8, FRECKLE) + dot(32, -13, 1.9, FRECKLE) + dot(31, -21, 1.5, FRECKLE);
  const gloss = fade(0.75, line('M-40 -11Q-36 -20 -28 -24', '#fff', 3.6));
  return [
    ...SIDES.map((side) => drawGills(pose, side)),
    solid(
      HEAD,
      SKIN,
      gloss,
      place({ at: faceOffset(pose) }, freckles, fade(0.55, fill(oval(0, 30, 32, 15), BELLY))),
    ),
    drawLilyPad(pose),
    drawAnimalFace(FACE, pose),
  ].join('');
}

function drawTail({ tail }: Pose): string {
  const curl = (path: string): string => bend(path, tail, 66);
  return place({ at: [-20, -21] }, solid(curl(TAIL_FIN), FIN, outlined(curl(TAIL), SKIN.base, FRECKLE, 1.6)));
}

/** Puddle never quite walks: it paddles along just above the ground, lost in thought. */
function perform(pose: Pose): Pose {
  if (pose.stance === 'walking') {
    const paddle = pose.feet[0].at[0] - 13;
    return {
      ...pose,
      shift: -3,
      lift: 9 + paddle / 5,
      lean: 11,
      tilt: pose.tilt - 6,
      eyes: 'happy',
      tail: paddle * 0.7 - 10,
      feet: [
        { at: [-2 + paddle / 2, -5], rotate: 30 - paddle },
        { at: [-10 - paddle / 2, -3], rotate: 30 + paddle },
      ],
    };
  }
  // Its head is too wide to reach around, so it holds its hands out lower than the others do.
  const lowered = (hand: Hand): Hand =>
    hand.showsPalm ? { ...hand, at: [hand.at[0], 7 + 0.7 * hand.at[1]] } : hand;
  const mouth = pose.mouth === 'tongue' ? 'smile' : pose.mouth;
  return { ...pose, mouth, hands: [lowered(pose.hands[0]), lowered(pose.hands[1])] };
}

/** Dozing in the shallows, with only its head and hands out of the water. */
function drawSleeping(head: string): string {
  const pool = 'M-78 -12C-78 -26 -40 -28 0 -28C44 -28 80 -25 80 -13C80 -1 44 2 0 2C-40 2 -78 0 -78 -12Z';
  return [
    solid(pool, WATER, line('M-66 -13Q-62 -8 -50 -7M52 -7Q62 -8 67 -12', '#fff', 2.6)),
    place({ at: [0, -48], rotate: 5 }, head),
    ...[-25, 21].map((x) => outlined(oval(x, -13, 10, 6.5), SKIN.base, OUTLINE, 3)),
  ].join('');
}

const PALM =
  'M-5 7Q-8 5 -8.5 1C-15 -2 -11 -9 -6.5 -5C-9 -13 0 -14 0 -7C0 -14 9 -13 6.5 -5C11 -9 15 -2 8.5 1Q8 5 5 7';
const FIST = 'M-7 3C-9 -10 9 -10 7 3';

export const PUDDLE: Character = {
  id: 'puddle',
  displayName: 'Puddle',
  description: 'A dreamy pink axolotl with frilly gills and a lily pad for a hat.',
  neckHeight: 53,
  headHeight: 31,
  shoulder: [23, 11],
  limb: { colour: SKIN.base, outline: OUTLINE, width: 11 },
  laptop: {
    material: { light: '#dff5ff', base: '#9fd8f5', shade: '#4a8fd0', outline: '#38587f' },
    emblem: fill('M0 -10C3 -5 7 -1 7 3C7 11 -7 11 -7 3C-7 -1 -3 -5 0 -10Z', '#fff'),
  },
  wake: 'bubbles',
  perform,
  head: drawHead,
  torso: ({ turn }) => solid(TORSO, SKIN, fill(oval(9 * turn, -27, 19, 18), BELLY)),
  tail: drawTail,
  sleeping: drawSleeping,
  hand: (showsPalm) =>
    showsPalm
      ? place({ scale: 1.15 }, outlined(PALM, SKIN.light, OUTLINE, 2.6), dot(0, 0, 3.2, FRECKLE))
      : outlined(FIST, SKIN.base, OUTLINE, 3) + line('M-2.2 -6v2.6M2.2 -6v2.6', OUTLINE, 1.5),
  foot: (side, showsSole) =>
    showsSole
      ? outlined(oval(0, 1, 9.5, 11.5), SKIN.base, OUTLINE, 3) + fill(oval(0, 3, 4.5, 5), FRECKLE)
      : place(
          { scale: [side, 1] },
          outlined('M-8 2C-9 -9 12 -9 14 3Q14 7 8 7H-3Q-8 7 -8 2Z', SKIN.base, OUTLINE, 3),
          line('M3 6v-3M8 6v-3', OUTLINE, 1.5),
        ),
};
