import type { Actor } from './actor';
import type { Point } from './scene';

const HOME: Point = { x: 0, y: 0 };
/** In its own widths a second. */
const RUNNING_SPEED = 2.6;

export const asTranslate = ({ x, y }: Point): string => `${x}px ${y}px`;

/** One game of one pet. It ends at once when `end` is called, and each step that is awaited then throws. */
export class Outing {
  /** From its spot. */
  at = HOME;
  private readonly motions: Animation[] = [];

  constructor(readonly actor: Actor) {
    actor.body.classList.add('away');
  }

  putAt(point: Point): void {
    this.at = point;
    this.actor.body.style.translate = asTranslate(point);
  }

  /** With no frames, it only takes its time, and paints nothing. */
  async animate(node: HTMLElement, frames: Keyframe[], duration: number, easing = 'linear'): Promise<void> {
    const motion = node.animate(frames, { duration, easing });
    this.motions.push(motion);
    await motion.finished;
  }

  pause(ms: number): Promise<void> {
    return this.animate(this.actor.body, [], ms);
  }

  async moveTo(point: Point, ms: number, easing?: string): Promise<void> {
    const frames = [this.at, point].map((step) => ({ translate: asTranslate(step) }));
    this.putAt(point);
    await this.animate(this.actor.body, frames, ms, easing);
  }

  runningTime(to: Point): number {
    return (
      (1000 * Math.hypot(to.x - this.at.x, to.y - this.at.y)) /
      RUNNING_SPEED /
      this.actor.staging.spot.pet.width
    );
  }

  runTo(point = HOME): Promise<void> {
    this.actor.playGame(point.x > this.at.x ? 'running-right' : 'running-left');
    return this.moveTo(point, this.runningTime(point));
  }

  end(): void {
    for (const motion of this.motions) motion.cancel();
    this.actor.body.style.translate = '';
    this.actor.body.classList.remove('away', 'lifted');
    this.actor.playGame(undefined);
  }
}
