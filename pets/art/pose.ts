/** What a frame says about a pet. Lengths are in sheet pixels, angles in degrees clockwise. */
import type { Point } from './svg';

/** The viewer's left and right. */
export type Side = -1 | 1;
export const SIDES: readonly Side[] = [-1, 1];
export type Pair<T> = readonly [left: T, right: T];

export const both = <T>(value: T): Pair<T> => [value, value];

export function onSide<T>(pair: Pair<T>, side: Side): T {
  return side < 0 ? pair[0] : pair[1];
}

export type Eyes =
  'open' | 'wide' | 'half' | 'closed' | 'happy' | 'squeezed' | 'sad' | 'focused' | 'pondering';
export type Mouth = 'smile' | 'open' | 'grin' | 'round' | 'aside' | 'frown' | 'wobble' | 'tongue';

export interface Hand {
  /** From the neck, with x pointing away from the body on either side. */
  readonly at: Point;
  readonly showsPalm?: boolean;
}

export interface Foot {
  /** From the foot's resting place. */
  readonly at: Point;
  readonly rotate?: number;
}

export interface Effect {
  readonly kind: 'sparkles' | 'dust' | 'trail' | 'tears' | 'shock' | 'swish' | 'tap';
  /** How far the effect has run, from 0 to 1. */
  readonly progress: number;
}

export interface Pose {
  readonly shift: number;
  readonly lift: number;
  /** Height as a share of the resting height; the width makes up the volume. */
  readonly stretch: number;
  readonly lean: number;
  readonly stance: 'standing' | 'walking' | 'sitting' | 'sleeping';
  readonly tilt: number;
  readonly headOffset: Point;
  /** Where the face points, each axis from -1 to 1. */
  readonly facing: Point;
  /** Where the eyes point within the face. */
  readonly gaze: Point;
  /** How far the torso has turned to the right, from 0 to 1. */
  readonly turn: number;
  readonly eyes: Eyes;
  readonly mouth: Mouth;
  /** How far ears, gills or antenna hang; negative is perked up. */
  readonly droop: Pair<number>;
  /** How far they trail sideways. */
  readonly sway: number;
  readonly tail: number;
  readonly hands: Pair<Hand>;
  readonly feet: Pair<Foot>;
  readonly hasLaptop: boolean;
  readonly effects: readonly Effect[];
  readonly mirrored: boolean;
}

export const REST: Pose = {
  shift: 0,
  lift: 0,
  stretch: 1,
  lean: 0,
  stance: 'standing',
  tilt: 0,
  headOffset: [0, 0],
  facing: [0, 0],
  gaze: [0, 0],
  turn: 0,
  eyes: 'open',
  mouth: 'smile',
  droop: [0, 0],
  sway: 0,
  tail: 0,
  hands: [{ at: [31, 30] }, { at: [31, 30] }],
  feet: [{ at: [0, 0] }, { at: [0, 0] }],
  hasLaptop: false,
  effects: [],
  mirrored: false,
};
