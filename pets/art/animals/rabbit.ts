/** The rabbit: small, round and all ears. */
import { oval, symmetric } from '../paths';
import { both, type Hand, type Pose } from '../pose';
import { line, outlined, place } from '../svg';
import type { Ear } from './ears';
import { INK } from './fur';
import type { Complete, SleepingParts } from './species';

const CARROT =
  outlined('M0 -6L-6 -14Q-2 -16 0 -11Q2 -17 6 -14Z', '#58bf62', '#2d6648', 1.4) +
  outlined('M-5 -5C-4 -9 4 -9 5 -5C5 1 2 8 0 12C-2 8 -5 1 -5 -5Z', '#ff8f33', '#8f4514', 1.4) +
  line('M-4 -2h3M1 3h2', '#8f4514', 1.1);

const UPRIGHT: Ear = {
  outline: 'M-8 10C-10 -4 -15 -20 -14 -38C-13 -56 -6 -67 0 -67C6 -67 13 -56 14 -38C15 -20 10 -4 8 10Z',
  inside: 'M-2 4C-4 -8 -7 -22 -6.5 -36C-6 -48 -3 -56 0 -56C3 -56 6 -48 6.5 -36C7 -22 4 -8 2 4Z',
  at: [18, -27],
  angle: 9,
  scale: [1.06, 0.95],
  swing: 1.15,
  curl: 0.5,
};

const BENT: Ear = {
  ...UPRIGHT,
  outline:
    'M-8 10C-10 -4 -15 -20 -12 -36C-9 -52 6 -56 19 -49C31 -43 39 -31 36 -24C32 -18 20 -24 12 -31C14 -18 10 -4 8 10Z',
  inside: 'M-2 4C-4 -8 -7 -20 -5 -31Q-3 -39 3 -36C7 -24 4 -8 2 4Z',
  crease: 'M12 -31Q7 -36 3 -41',
  swing: 0.8,
  curl: 0.4,
};

const LOP: Ear = {
  outline: 'M-10 -2C-2 -11 14 -7 23 6C33 21 41 44 37 59C34 71 19 71 15 58C11 44 14 16 -10 -2Z',
  crease: 'M21 20C26 32 29 45 27 56',
  at: [27, -29],
  angle: -3,
  swing: 0.3,
  curl: 0.1,
  hangs: true,
};

function drawSnout({ facing: [turn], mouth, stance, tail }: Pose): string {
  const showsTeeth = stance !== 'sleeping' && (mouth === 'smile' || mouth === 'open' || mouth === 'grin');
  const teeth = outlined(
    'M-3.8 0.8L0 -1.2L3.8 0.8V4Q3.8 5.6 2.2 5.6H-2.2Q-3.8 5.6 -3.8 4Z',
    '#fff',
    INK,
    1.5,
  );
  const nose = outlined('M-4 -1.6Q0 -3.6 4 -1.6Q2.6 1.8 0 2.6Q-2.6 1.8 -4 -1.6Z', '#ff94a8', INK, 1.5);
  // The nose twitches in time with the tail.
  return (
    (showsTeeth ? place({ at: [2 * turn, 20] }, teeth) : '') +
    place({ at: [2.5 * turn, 13.5 - tail / 14] }, nose)
  );
}

/** It hops with both feet together, and jumps lower than the others to leave room for its ears. */
function perform(pose: Pose): Pose {
  if (pose.stance === 'sleeping') return { ...pose, droop: [34, -20] };
  if (pose.stance !== 'walking') {
    const shortened = (hand: Hand): Hand =>
      hand.showsPalm ? { ...hand, at: [0.9 * hand.at[0], hand.at[1] + 3] } : hand;
    return {
      ...pose,
      lift: 0.55 * pose.lift,
      mouth: pose.mouth === 'tongue' ? 'smile' : pose.mouth,
      hands: [shortened(pose.hands[0]), shortened(pose.hands[1])],
    };
  }
  // The shared stride, read as a point on a circle: one hop for each loop.
  const height = (pose.feet[0].at[0] - 13) / 19;
  const rising = (pose.tilt + 4) / -2.5;
  const rotate = 14 + 12 * height + 22 * rising;
  return {
    ...pose,
    lift: 4 + 9 * height,
    stretch: 0.97 + 0.04 * height,
    lean: 7 - 3 * rising,
    headOffset: [1, 1.5 * rising],
    droop: both(4),
    sway: -16 - 9 * rising,
    hands: [{ at: [2, 24 - 3 * height] }, { at: [31, 21 - 3 * height] }],
    feet: [
      { at: [5 - 7 * rising, -5], rotate },
      { at: [-3 - 7 * rising, -6], rotate },
    ],
  };
}

/** Tucked into a loaf, with its ears laid back and a carrot for later. */
function drawSleeping({ head, tail, paw, foot, back }: SleepingParts): string {
  return [
    place({ at: [-39, -24] }, tail),
    place(
      { at: [-14, -31] },
      back('M-44 8C-46 -20 -24 -34 0 -34C30 -34 54 -16 54 10Q54 30 34 30H-24Q-43 30 -44 8Z'),
    ),
    place({ at: [-38, -7] }, foot),
    place({ at: [20, -53], rotate: -5 }, head),
    ...[-3, 43].map((x) => place({ at: [x, -9], rotate: 180, scale: [1.25, 1.2] }, paw)),
    place({ at: [73, -12], rotate: 40, scale: 1.3 }, CARROT),
  ].join('');
}

export const RABBIT: Complete<'rabbit'> = {
  description: 'rabbit who hops to it and hears everything',
  neckHeight: 52,
  headHeight: 31,
  head: symmetric('M0 -36C23 -36 38 -24 42 -5C44 3 50 8 49 18C47 32 24 36 0 36'),
  torso: symmetric('M0 -64L16 -64C26 -52 32 -38 32 -26C32 -12 18 -9 0 -9'),
  underside: {
    marking: { front: oval(0, -28, 18, 18), covers: ['tail'] },
    paleness: 0.62,
    snout: oval(0, 21, 16, 12),
  },
  face: {
    eye: [23, 3],
    cheek: [35, 19],
    eyeScale: 1.04,
    mouthY: 17.5,
    lip: 'M-8 1Q-4 5.5 0 0Q4 5.5 8 1',
    pupil: [5.4, 6.6],
  },
  hasBrows: false,
  ears: { upright: both(UPRIGHT), floppy: both(LOP), lopsided: [UPRIGHT, BENT] },
  tails: {
    short: {
      outline:
        'M-13 -10C-13 -19 -23 -21 -27 -16C-35 -20 -43 -12 -39 -5C-45 0 -42 9 -34 9C-32 16 -21 16 -18 11C-4 13 -2 -6 -13 -10Z',

      spine: [],
    },
  },
  crown: [0, -33],
  temple: [27, -26],
  handScale: 0.92,
  footScale: [1.35, 1],
  laptop: {
    material: { light: '#f0fbe4', base: '#bfe5a4', shade: '#5aa06a', outline: '#3a6040' },
    emblem: place({ at: [0, 1], rotate: 25 }, CARROT),
  },
  snout: drawSnout,
  perform,
  sleeping: drawSleeping,
};
