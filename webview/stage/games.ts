import { element } from '../dom';
import { FLIGHT_STEP_MS, flight } from './flight';
import { asTranslate, type Outing } from './outing';
import { type Box, bottomOf, clamp, middleOf, type Point } from './scene';

/** What a pet does in each game. With `isStill`, for reduced motion, things are in their places without moving there. */

const HEARTS_MS = 1300;
/** In widths of the pet, each with its delay. */
const HEARTS = [
  [0.08, 0.2, 0],
  [0.8, 0.12, 0.2],
  [0.44, 0, 0.4],
] as const;

export async function enjoy(outing: Outing, isStill: boolean): Promise<void> {
  const { actor } = outing;
  const hearts = HEARTS.map(([x, y, delay]) => {
    const heart = element('span', 'heart');
    Object.assign(heart.style, { left: `${x * 100}%`, top: `${y * 100}%` });
    const rise = [
      { opacity: 0, translate: '0 90%', scale: 0.4 },
      { opacity: 0, translate: '0 90%', scale: 0.4, offset: delay },
      { opacity: 1, scale: 1, offset: delay + 0.25 },
      { opacity: 0, translate: '0 -20%' },
    ];
    if (!isStill) heart.animate(rise, { duration: HEARTS_MS, fill: 'forwards' });
    return heart;
  });
  actor.body.append(...hearts);
  actor.playGame('waving');
  await outing.pause(HEARTS_MS).finally(() => {
    for (const heart of hearts) heart.remove();
  });
}

/** It falls to the ground that it stood on, and runs back. */
export async function land(outing: Outing, isStill: boolean): Promise<void> {
  const { actor, at } = outing;
  actor.body.classList.remove('lifted');
  if (isStill) return;
  if (at.y < 0) {
    await outing.moveTo({ x: at.x, y: 0 }, Math.sqrt(-at.y) * 28, 'cubic-bezier(.5, 0, 1, 1)');
    await outing.animate(actor.body, [{ scale: '1.12 0.82' }, { scale: '1' }], 180, 'ease-out');
  }
  await outing.runTo();
}

export interface Throw {
  ball: HTMLElement;
  /** Where it is kept. */
  corner: Box;
  from: Point;
  speed: Point;
}

export async function fetchBall(
  outing: Outing,
  { ball, corner, from, speed }: Throw,
  isStill: boolean,
): Promise<void> {
  const { pet } = outing.actor.staging.spot;
  const ground = bottomOf(pet) - corner.height;
  const ballAt = ({ x, y }: Point): { translate: string } => ({
    translate: asTranslate({ x: x - corner.x, y: y - corner.y }),
  });
  const roll = (way: Point[], ms: number): Promise<void> => {
    Object.assign(ball.style, ballAt(way.at(-1) ?? from));
    return outing.animate(ball, isStill ? [] : way.map(ballAt), ms);
  };
  const atFeet = { x: middleOf(pet) - corner.width / 2, y: ground };
  if (isStill) await roll([atFeet], 0);
  else {
    const way = flight(from, speed, { x: innerWidth - corner.width, y: ground });
    const rest = way.at(-1) ?? from;
    await roll(way, way.length * FLIGHT_STEP_MS);
    if (outing.actor.needsUser) return outing.pause(600);
    await outing.runTo({ x: clamp(rest.x - atFeet.x, -pet.x, innerWidth - pet.x - pet.width), y: 0 });
    await Promise.all([roll([rest, atFeet], outing.runningTime({ x: 0, y: 0 })), outing.runTo()]);
  }
  await enjoy(outing, isStill);
}
