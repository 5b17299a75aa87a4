/** Puts a character's parts together in a pose, as one cell of the sheet. */
import type { Character } from './character';
import { drawEffect, drawKeyboard, drawLaptopLid } from './effects';
import { onSide, type Pose, SIDES, type Side } from './pose';
import { line, OUTLINE_WIDTH, type Point, place, round } from './svg';

export const CELL = { width: 192, height: 208 } as const;
const GROUND: Point = [CELL.width / 2, 201];
/** How far the body sinks when the legs no longer hold it up. */
const SITTING_DROP = 7;
/** How far it rises to walk, so that the short legs show under the tummy. */
const WALKING_RISE = 5;

function drawLimb({ limb }: Character, from: Point, via: Point, to: Point): string {
  const path = `M${from.map(round).join(' ')}Q${[...via, ...to].map(round).join(' ')}`;
  // The outline stops square at the root and the colour runs past it, so the limb grows out of the body.
  const outline = `<g stroke-linecap="butt">${line(path, limb.outline, limb.width + 2 * OUTLINE_WIDTH - 0.6)}</g>`;
  return outline + line(path, limb.colour, limb.width);
}

function drawArm(character: Character, pose: Pose, side: Side): string {
  const { at, showsPalm = false } = onSide(pose.hands, side);
  const shoulder: Point = [side * (character.shoulder[0] - 3 * pose.turn), character.shoulder[1]];
  const wrist: Point = [side * at[0], at[1]];
  const isRaised = wrist[1] < shoulder[1];
  const elbow: Point = [
    (shoulder[0] + wrist[0]) / 2 + side * 4,
    (shoulder[1] + wrist[1]) / 2 + (isRaised || at[0] < character.shoulder[0] ? 6 : -2),
  ];
  const pointing = (Math.atan2(wrist[0] - elbow[0], elbow[1] - wrist[1]) * 180) / Math.PI;
  return place(
    { at: [0, -character.neckHeight] },
    drawLimb(character, shoulder, elbow, wrist),
    character.limb.joint ? place({ at: shoulder }, character.limb.joint) : '',
    place({ at: wrist, rotate: pointing }, character.hand(showsPalm)),
  );
}

function footPosition(pose: Pose, side: Side): Point {
  const { at } = onSide(pose.feet, side);
  return [side * 15 + at[0], -7 + at[1]];
}

function drawLeg(character: Character, pose: Pose, side: Side): string {
  const ankle = footPosition(pose, side);
  const hip: Point = [side * (13 - 6 * pose.turn), -28];
  return (
    drawLimb(character, hip, [(hip[0] + ankle[0]) / 2, -16], [ankle[0], ankle[1] - 3]) +
    place(
      { at: ankle, rotate: onSide(pose.feet, side).rotate },
      character.foot(pose.turn > 0 ? 1 : side, false),
    )
  );
}

function drawSittingFeet(character: Character, pose: Pose): string {
  const sides = pose.hasLaptop ? SIDES.slice(0, 1) : SIDES;
  return sides
    .map((side) => place({ at: [side * 30, -13], rotate: side * 24 }, character.foot(side, true)))
    .join('');
}

function drawHead(character: Character, pose: Pose): string {
  const neck: Point = [pose.headOffset[0], pose.headOffset[1] - character.neckHeight];
  return place(
    { at: neck, rotate: pose.tilt },
    place({ at: [0, -character.headHeight] }, character.head(pose)),
  );
}

function drawUpright(character: Character, pose: Pose): string {
  const isSitting = pose.stance === 'sitting';
  const isWalking = pose.stance === 'walking';
  const drop = isSitting ? SITTING_DROP : isWalking ? -WALKING_RISE : 0;
  const upperBody = (...parts: string[]): string => place({ at: [0, drop], rotate: pose.lean }, ...parts);
  const farArm = drawArm(character, pose, 1);
  return [
    upperBody(character.tail(pose), isWalking ? farArm : ''),
    isSitting ? '' : drawLeg(character, pose, 1) + drawLeg(character, pose, -1),
    upperBody(character.torso(pose), drawHead(character, pose)),
    isSitting ? drawSittingFeet(character, pose) : '',
    pose.hasLaptop ? drawKeyboard(character) : '',
    upperBody(isWalking ? '' : farArm, drawArm(character, pose, -1)),
    pose.hasLaptop ? drawLaptopLid(character) : '',
  ].join('');
}

export function drawCell(character: Character, sharedPose: Pose): string {
  const pose = character.perform(sharedPose);
  const figure = place(
    { at: [pose.shift, -pose.lift], scale: [pose.stretch ** -0.55, pose.stretch] },
    pose.stance === 'sleeping' ? character.sleeping(character.head(pose)) : drawUpright(character, pose),
  );
  const effects = pose.effects.map((effect) => drawEffect(effect, character));
  return place({ at: GROUND, scale: pose.mirrored ? [-1, 1] : undefined }, figure, ...effects);
}
