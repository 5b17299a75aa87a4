import type { Pose, Side } from './pose';
import type { Material, Point } from './svg';

/** The parts that the rig assembles into a pet. Each is drawn around its own origin. */
export interface Character {
  readonly id: string;
  readonly displayName: string;
  readonly description: string;
  /** From the ground to the neck. */
  readonly neckHeight: number;
  /** From the neck to the middle of the head. */
  readonly headHeight: number;
  /** The right shoulder, from the neck. */
  readonly shoulder: Point;
  readonly limb: {
    readonly colour: string;
    readonly outline: string;
    readonly width: number;
    /** Drawn over the shoulder, for arms that are bolted on rather than grown. */
    readonly joint?: string;
  };
  readonly laptop: { readonly material: Material; readonly emblem: string };
  /** What it kicks up as it moves. */
  readonly wake: 'dust' | 'bubbles';
  /** Gives a shared pose this pet's manner. */
  perform(pose: Pose): Pose;
  /** Origin: the middle of the head. */
  head(pose: Pose): string;
  /** Origin: the ground between the feet. */
  torso(pose: Pose): string;
  /** Origin: the ground between the feet. */
  tail(pose: Pose): string;
  /** The whole pet asleep, around its drawn head. Origin: the ground. */
  sleeping(head: string): string;
  /** Origin: the middle of the hand, with the fingers pointing up. */
  hand(showsPalm: boolean): string;
  /** Origin: the middle of the foot. */
  foot(side: Side, showsSole: boolean): string;
}
