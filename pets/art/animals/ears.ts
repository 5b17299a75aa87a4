/** Draws any species' ears from their shapes. */
import { mix } from '../colour';
import { bend } from '../paths';
import { onSide, type Pose, type Side } from '../pose';
import { fill, line, type Point, place } from '../svg';
import { type Fur, furry, isDark, markingOn, sheenOf, tinted } from './fur';

/** The right ear. Its paths start from its root, and hold only what `bend` can read. */
export interface Ear {
  readonly outline: string;
  readonly inside?: string;
  readonly fluff?: string;
  readonly tip?: string;
  readonly crease?: string;
  /** From the middle of the head. */
  readonly at: Point;
  readonly angle: number;
  readonly scale?: Point;
  /** How far it turns at the root, and how far it curls, for each degree of droop. */
  readonly swing: number;
  readonly curl: number;
  /** It lies over the head rather than standing behind it. */
  readonly hangs?: boolean;
}

const PINK = '#ffb3ae';

/** A hanging ear flies out when others perk up, but once it rests on the cheek it can fall no further. */
function hanging(droop: number, { stance }: Pose): number {
  if (stance === 'sleeping') return 6;
  return droop < 0 ? Math.max(-26, 1.6 * droop) : Math.min(droop, 10 + droop / 6);
}

export function drawEar(ear: Ear, fur: Fur, pose: Pose, side: Side): string {
  const wanted = onSide(pose.droop, side) + side * pose.sway;
  const droop = ear.hangs ? hanging(wanted, pose) : wanted;
  const sink = Math.max(0, wanted);
  // Ears slip behind a head that turns, but one that hangs in front makes way for the eye.
  const slide = pose.facing[0] * (ear.hangs && side * pose.facing[0] > 0 ? 3 : -2);
  const curl = (path: string): string => bend(path, droop * ear.curl, 50);
  const paint = (path: string | undefined, colour: string): string => (path ? fill(curl(path), colour) : '');
  // In the colour of the cheek, a hanging ear would not stand out from it.
  const material =
    markingOn(fur, side < 0 ? 'leftEar' : 'rightEar') ??
    tinted(fur.coat, fur.coat.shade, ear.hangs ? 0.3 : 0);
  const pink = isDark(material.base) ? mix(PINK, material.base, 0.25) : PINK;
  return place(
    {
      at: [side * (ear.at[0] + 0.06 * sink) + slide, ear.at[1] + (ear.hangs ? 0.07 : 0.14) * sink],
      scale: [side, 1],
    },
    place(
      { rotate: ear.angle + droop * ear.swing, scale: ear.scale },
      furry(
        curl(ear.outline),
        material,
        paint(ear.tip, isDark(material.base) ? sheenOf(material) : mix(material.base, material.shade, 0.85)),
        place({ at: [side * 3 * pose.facing[0], 0] }, paint(ear.inside, pink), paint(ear.fluff, '#fff6e6')),
        ear.crease ? line(curl(ear.crease), material.shade, 2) : '',
      ),
    ),
  );
}
