/** The fox: Miso's kin, in any coat. */
import * as shapes from '../characters/fox-shapes';
import { MISO } from '../characters/miso';
import { oval } from '../paths';
import { both, type Pose } from '../pose';
import { dot, fade, outlined, place } from '../svg';
import type { Ear } from './ears';
import { type Fur, furOn, INK, inkOn } from './fur';
import type { Complete, SleepingParts } from './species';
import { drawTail, type Tail } from './tails';

const POINTED: Ear = {
  outline: shapes.EAR,
  inside: shapes.INNER_EAR,
  fluff: shapes.EAR_FLUFF,
  tip: shapes.EAR_TIP,
  at: [26, -27],
  angle: 17,
  swing: 0.65,
  curl: 0.5,
};

/** A fennec's. */
const LARGE: Ear = {
  ...POINTED,
  tip: undefined,
  at: [25, -22],
  angle: 27,
  scale: [1.25, 1.12],
  swing: 0.5,
  curl: 0.6,
};

const WRAPPED_TAIL: Tail = {
  outline: shapes.SLEEPING_TAIL,
  tip: 'M-14 -40L-7 -24L-15 -19L-5 -13L-13 -7L-3 6L50 6L50 -40Z',
  spine: [
    [-74, -40, 4],
    [-64, -18, 13],
    [-45, -14, 15],
    [-26, -14, 15],
    [0, -10, 10],
  ],
};

function drawSnout({ facing: [turn] }: Pose, fur: Fur): string {
  return place(
    { at: [2.5 * turn, 13] },
    outlined(shapes.NOSE, INK, inkOn(furOn(fur, 'muzzle').base), 2),
    fade(0.7, dot(-1.2, -1.2, 1, '#fff')),
  );
}

/** Curled up, with the tail brought round as a pillow. */
function drawSleeping({ fur, head, back }: SleepingParts): string {
  return [
    place({ at: [-30, -35] }, back(oval(0, 0, 43, 33))),

    drawTail(WRAPPED_TAIL, fur, 0),
    place({ at: [8, -56], rotate: 3 }, head),
  ].join('');
}

export const FOX: Complete<'fox'> = {
  description: 'fox kit, mostly ears and tail',
  neckHeight: MISO.neckHeight,
  headHeight: MISO.headHeight,
  head: shapes.HEAD,
  forelock: shapes.FORELOCK,
  torso: shapes.TORSO,
  underside: {
    marking: { face: shapes.MUZZLE, front: oval(0, -31, 16, 19), covers: ['muzzle', 'tailTip', 'brows'] },
    paleness: 0.86,
  },
  face: { ...shapes.FEATURES, pupil: [5, 6.4] },
  hasBrows: true,
  ears: { pointed: both(POINTED), large: both(LARGE) },
  tails: {
    fluffy: {
      outline: shapes.TAIL,
      tip: shapes.TAIL_TIP,
      spine: [
        [4, -3, 9],
        [-20, -3, 14],
        [-35, -12, 19],
        [-44, -26, 21],
        [-54, -60, 8],
      ],
    },
  },
  crown: [0, -38],
  temple: [29, -29],
  handScale: 1,
  footScale: [1, 1],
  laptop: MISO.laptop,
  snout: drawSnout,
  perform: MISO.perform,
  sleeping: drawSleeping,
};
