import { clamp, type Point } from './scene';

export const FLIGHT_STEP_MS = 20;
/** In pixels and milliseconds. */
const GRAVITY = 0.0022;
const TOP_SPEED = 1.6;
const BOUNCE = 0.55;
const MAX_STEPS = 90;

/** The way of a ball that bounces off the walls and the ceiling until it lies on the ground, which is `limit.y`. */
export function flight(from: Point, speed: Point, limit: Point): Point[] {
  let { x, y } = from;
  let [dx, dy] = [clamp(speed.x, -TOP_SPEED, TOP_SPEED), clamp(speed.y, -TOP_SPEED, TOP_SPEED)];
  const way = [from];
  while (way.length < MAX_STEPS) {
    dy += GRAVITY * FLIGHT_STEP_MS;
    x += dx * FLIGHT_STEP_MS;
    y += dy * FLIGHT_STEP_MS;
    if (x < 0 || x > limit.x) dx *= -BOUNCE;
    x = clamp(x, 0, limit.x);
    if (y < 0) [y, dy] = [0, -dy * BOUNCE];
    if (y > limit.y && dy > 0) {
      [y, dx, dy] = [limit.y, dx * 0.7, -dy * BOUNCE];
      if (dy > -0.12) break;
    }
    way.push({ x, y });
  }
  return [...way, { x, y: limit.y }];
}

/** The speed that takes a ball to `x` in an arc. */
export function lob(from: Point, x: number, height: number): Point {
  const rise = Math.sqrt(2 * GRAVITY * height);
  return { x: ((x - from.x) * GRAVITY) / (3.2 * rise), y: -rise };
}
