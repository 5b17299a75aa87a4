/** The dog: delighted by everything. */
import { TONGUE } from '../characters/animal-face';
import { oval, symmetric } from '../paths';
import { both, type Pose } from '../pose';
import { fade, fill, line, outlined, place } from '../svg';
import type { Ear } from './ears';
import { type Fur, furOn, INK, inkOn } from './fur';
import type { Complete, SleepingParts } from './species';
import { smoothTail, tuft } from './tails';

const BONE = 'M-6 -2.5H6C7 -9 15 -6 11.5 0C15 6 7 9 6 2.5H-6C-7 9 -15 6 -11.5 0C-15 -6 -7 -9 -6 -2.5Z';

const FLOPPY: Ear = {
  outline: 'M-9 -3C-2 -11 13 -9 21 2C29 13 34 30 30 42C26 53 11 53 7 41C4 30 6 12 -9 -3Z',
  at: [32, -31],
  angle: -5,
  swing: 0.45,
  curl: 0.2,
  hangs: true,
};

const POINTED: Ear = {
  outline: 'M-18 12C-20 -8 -13 -27 -5 -36Q1 -41 6 -35C15 -24 20 -6 18 14Z',
  inside: 'M-9 8C-11 -5 -6 -19 0 -25C7 -17 11 -4 9 10Z',
  at: [27, -27],
  angle: 17,
  swing: 0.75,
  curl: 0.45,
};

const FOLDED: Ear = {
  outline: 'M-14 -1C-10 -14 8 -19 22 -11C31 -4 30 12 24 23Q21 28 16 24C6 17 2 5 -14 -1Z',
  at: [31, -33],
  angle: -4,
  swing: 0.7,
  curl: 0.2,
  hangs: true,
};

function drawSnout({ facing: [turn], mouth }: Pose, fur: Fur): string {
  const rim = inkOn(furOn(fur, 'muzzle').base);
  const isPanting = mouth === 'open' || mouth === 'grin';
  const tongue =
    outlined('M-5.5 0Q0 -2 5.5 0V3.5C5.5 11 -5.5 11 -5.5 3.5Z', TONGUE, INK, 1.8) +
    line('M0 0.5v4', '#dd5a70', 1.5);
  return [
    isPanting ? place({ at: [2 * turn, 27], rotate: 12 * turn }, tongue) : '',
    place(
      { at: [3 * turn, 12.5] },
      line('M0 4V8', rim, 2.4),
      outlined('M-7.5 -2C-7 -7 7 -7 7.5 -2C7.5 2 3 5 0 5C-3 5 -7.5 2 -7.5 -2Z', INK, rim, 1.4),
      fade(0.75, fill(oval(-2, -2.6, 2.8, 1.3), '#fff')),
    ),
  ].join('');
}

/** It wags twice as hard as the others, cocks its head further, and pants whenever it is content. */
function perform(pose: Pose): Pose {
  if (pose.stance === 'sleeping') return pose;
  return {
    ...pose,
    tail: 2.4 * pose.tail - 6,
    tilt: 1.3 * pose.tilt,
    lift: pose.stance === 'walking' ? 1.7 * pose.lift : pose.lift,
    mouth: pose.mouth === 'smile' && pose.eyes !== 'squeezed' ? 'open' : pose.mouth,
  };
}

/** Flat on its tummy with a hind leg out behind, and its bone within reach. */
function drawSleeping({ head, tail, paw, sole, back }: SleepingParts): string {
  return [
    place({ at: [-44, -34], rotate: 22, scale: 0.8 }, tail),
    place(
      { at: [-24, -27] },
      back('M-42 6C-44 -20 -22 -30 2 -28C30 -28 56 -20 56 8Q56 26 36 26H-24Q-41 26 -42 6Z'),
    ),
    place({ at: [-62, -10], rotate: -75, scale: 0.9 }, sole),
    place({ at: [17, -55], rotate: -6 }, head),
    ...[-14, 52].map((x) => place({ at: [x, -10], rotate: 180, scale: [1.35, 1.1] }, paw)),
    place({ at: [74, -7], rotate: -18 }, outlined(BONE, '#fff8ea', '#7a6350', 2.2)),
  ].join('');
}

export const DOG: Complete<'dog'> = {
  description: 'dog who is delighted by everything you do',
  neckHeight: 58,
  headHeight: 35,
  head: symmetric('M0 -40C25 -40 41 -29 44 -7C45 3 49 9 48 18C46 33 24 39 0 39'),
  forelock: 'M-9 -38Q-7 -45 0 -47Q-1 -44 1 -42Q5 -45 10 -44Q7 -42 7 -38',
  torso: symmetric('M0 -64L18 -64C27 -53 30 -38 30 -27C30 -13 17 -9 0 -9'),
  underside: {
    marking: {
      front: oval(0, -29, 16, 18),
      covers: ['brows'],
    },
    paleness: 0.6,
    snout: symmetric('M0 2C8 2 10 9 16 13C26 20 22 37 0 37'),
  },
  face: {
    eye: [22, 0],
    cheek: [30, 17],
    eyeScale: 1.04,
    mouthY: 20.5,
    lip: 'M-12 0Q-6 7 0 0.5Q6 7 12 0',
    pupil: [5.4, 6.4],
  },
  hasBrows: true,
  ears: { floppy: both(FLOPPY), pointed: both(POINTED), folded: both(FOLDED) },
  tails: {
    slim: smoothTail(
      18,
      [8, 0, 9],
      [-15, 3, 9],
      [-29, -3, 9],
      [-39, -14, 8.5],
      [-43, -27, 7],
      [-41, -41, 3.5],
    ),
    fluffy: {
      outline:
        'M4 6C-6 12 -20 13 -32 9Q-29 7 -29 4C-38 5 -46 1 -51 -6Q-47 -6 -44 -9C-52 -13 -56 -21 -56 -28Q-53 -26 -50 -27C-52 -37 -48 -46 -41 -51C-39 -42 -33 -37 -29 -29C-23 -17 -12 -10 4 -10Z',
      tip: tuft(-44, -48, 20),
      spine: [
        [4, -2, 8],
        [-20, -2, 11],
        [-33, -12, 12],
        [-41, -26, 11],
        [-42, -48, 3],
      ],
    },
    curled: {
      outline:
        'M4 6C-16 14 -46 8 -48 -16C-49 -34 -32 -43 -19 -37C-8 -31 -9 -17 -19 -15C-25 -14 -30 -18 -28 -23C-33 -14 -20 -6 4 -10Z',
      tip: tuft(-19, -24, 12),
      spine: [
        [4, -2, 8],
        [-22, -2, 8],
        [-37, -11, 8],
        [-37, -27, 7],
        [-20, -30, 7],
      ],
    },
    short: smoothTail(11, [4, 0, 8], [-17, 2, 8], [-29, -4, 8], [-36, -17, 5]),
  },
  crown: [0, -38],
  temple: [28, -31],
  handScale: 1.1,
  footScale: [1.08, 1],
  laptop: {
    material: { light: '#dcecff', base: '#94bdf2', shade: '#4a6fc0', outline: '#35487a' },
    emblem: place({ rotate: -30, scale: 0.95 }, fill(BONE, '#fff')),
  },
  snout: drawSnout,
  perform,
  sleeping: drawSleeping,
};
