/** The cat: composed, with a tail that never rests. */

import { TORSO } from '../characters/fox-shapes';
import { mix } from '../colour';
import { oval, symmetric } from '../paths';
import { both, type Pose, SIDES } from '../pose';
import { dot, fill, line, type Material, outlined, place, solid } from '../svg';
import type { Ear } from './ears';
import { type Fur, INK, isDark } from './fur';
import type { Complete, SleepingParts } from './species';
import { smoothTail, tuft } from './tails';

const CARDBOARD: Material = { light: '#e9c08a', base: '#d6a567', shade: '#96602c', outline: '#5c3a1e' };

const POINTED: Ear = {
  outline: 'M-21 12C-19 -6 -11 -23 -1 -33Q3 -36 6 -32C15 -21 20 -4 19 14Z',
  inside: 'M-11 8C-9 -4 -4 -15 2 -22C8 -14 11 -4 11 10Z',
  at: [29, -24],
  angle: 20,
  swing: 0.7,
  curl: 0.3,
};

const TUFTED: Ear = {
  ...POINTED,
  outline:
    'M-21 12C-19 -6 -12 -24 -3 -34Q-5 -42 -1 -49Q1 -44 3 -42Q5 -45 8 -46Q6 -39 7 -33C16 -21 20 -4 19 14Z',
  tip: 'M-20 -24L-5 -29L2 -26L8 -29L20 -24L20 -60L-20 -60Z',
  fluff: 'M-11 8L-10 -5L-4 -3L-1 -12L3 -3L9 -6L11 10Z',
};

const FOLDED: Ear = {
  outline: 'M-17 -2C-10 -12 4 -16 14 -14Q18 -13 18 -9C18 -1 15 8 11 14Q9 16 7 14C1 6 -8 1 -17 -2Z',
  at: [33, -27],
  angle: 6,
  swing: 0.6,
  curl: 0,
  hangs: true,
};

function drawSnout({ facing: [turn], droop }: Pose, { coat }: Fur): string {
  const whiskers = SIDES.map((side) =>
    place(
      { at: [side * 42 - 8 * turn, 14], scale: [side, 1] },
      place(
        { rotate: (droop[0] + droop[1]) / 8 },
        // Dark whiskers would be lost where they leave the face on a dark theme, and white ones on a light.
        line(
          'M0 -3Q10 -7 21 -6M1 3Q11 2 21 6',
          mix(coat.outline, '#ffffff', isDark(coat.base) ? 0.7 : 0.22),
          1.9,
        ),
      ),
    ),
  );
  const nose = outlined('M-4 -2Q0 -3.2 4 -2Q3 1.4 0 2.8Q-3 1.4 -4 -2Z', '#ff94a2', INK, 1.6);
  return whiskers.join('') + place({ at: [2.5 * turn, 13.5] }, nose);
}

/** It prowls rather than bounces, and would not be seen with its tongue out. */
function perform(pose: Pose): Pose {
  const tail = 1.3 * pose.tail - 2;
  if (pose.stance === 'walking') return { ...pose, tail, lift: 0.4 * pose.lift, lean: 3, mouth: 'smile' };
  return { ...pose, tail, mouth: pose.mouth === 'tongue' ? 'smile' : pose.mouth };
}

/** In a box that is a little too small. */
function drawSleeping({ head, tail, paw, back }: SleepingParts): string {
  const flaps = 'M-57 -35L-79 -22L-73 -12L-55 -22ZM57 -35L79 -22L73 -12L55 -22Z';
  return [
    outlined(flaps, CARDBOARD.light, CARDBOARD.outline, 3),
    place({ at: [-30, -42], rotate: 8, scale: 0.85 }, tail),
    place({ at: [-16, -40] }, back(oval(0, 0, 38, 30))),
    solid(
      'M-58 -35H58L55 -3Q55 1 51 1H-51Q-55 1 -55 -3Z',
      CARDBOARD,
      line('M-44 -8v-12m-4 4l4 -4l4 4', CARDBOARD.shade, 2.4),
    ),
    place({ at: [12, -66], rotate: 7 }, head),
    ...[-24, 42].map((x) => place({ at: [x, -29], rotate: 180, scale: 1.1 }, paw)),
  ].join('');
}

export const CAT: Complete<'cat'> = {
  description: 'cat who keeps an eye on things and sleeps in a box',
  neckHeight: 57,
  headHeight: 33,
  head: symmetric(
    'M0 -37C29 -37 47 -24 50 -2Q51 6 55 11Q53 13 51 14Q53 18 53 21Q50 23 46 23C38 34 20 37 0 37',
  ),
  torso: TORSO,
  underside: {
    marking: { face: oval(0, 21, 15, 10.5), front: oval(0, -29, 14, 17), covers: ['muzzle'] },
    paleness: 0.45,
  },
  face: {
    eye: [23, 2],
    cheek: [33, 19],
    eyeScale: 1.2,
    mouthY: 17.5,
    lip: 'M-9 1Q-4.5 7 0 0.5Q4.5 7 9 1',
    pupil: [4, 6.6],
  },
  hasBrows: false,
  ears: { pointed: both(POINTED), folded: both(FOLDED), tufted: both(TUFTED) },
  tails: {
    slim: smoothTail(
      17,
      [8, -2, 7],
      [-16, 5, 7],
      [-34, -1, 7.5],
      [-43, -16, 7.5],
      [-42, -32, 7.5],
      [-40, -46, 7.5],
      [-45, -59, 8],
      [-56, -64, 7.5],
    ),
    fluffy: {
      outline:
        'M4 6C-10 14 -28 13 -40 5Q-46 5 -51 1Q-49 -2 -50 -5C-55 -10 -57 -16 -58 -22Q-62 -25 -63 -30Q-60 -31 -59 -33C-62 -44 -64 -56 -58 -65C-52 -73 -39 -70 -34 -60Q-31 -54 -31 -48Q-27 -46 -26 -41Q-28 -39 -28 -36C-27 -20 -16 -10 4 -10Z',
      tip: tuft(-50, -66, 19),
      spine: [
        [4, -2, 8],
        [-24, -1, 12],
        [-38, -13, 14],
        [-44, -29, 15],
        [-46, -45, 15],
        [-50, -66, 10],
      ],
    },
    short: smoothTail(12, [4, 0, 8], [-17, 3, 9], [-29, -3, 10], [-37, -14, 9]),
  },
  crown: [0, -35],
  temple: [30, -28],
  handScale: 0.96,
  footScale: [0.95, 1],
  laptop: {
    material: { light: '#fff0f3', base: '#f9c4d0', shade: '#cf6f92', outline: '#74405a' },
    emblem: fill('M-10 0C-6 -7 2 -7 6 -2L11 -6V6L6 2C2 7 -6 7 -10 0Z', '#4a9fe0') + dot(-5, -1, 1.2, '#fff'),
  },
  snout: drawSnout,
  perform,
  sleeping: drawSleeping,
};
