import { Alarm } from '../../pets/base/alarm';
import type { Role } from '../hub/protocol';

type Posed = Pick<Role, 'pose' | 'state'> & { pet: { id: string } };

/** The shortest time that a pose stays on show. */
const DWELL_MS = 400;

const posesOf = (cast: Posed[]): string =>
  cast.map(({ pet, pose, state }) => `${pet.id} ${pose} ${state}`).join();
const waitsIn = (cast: Posed[]): number => cast.filter(({ state }) => state === 'waiting').length;

/** Keeps a burst from flickering. The latest cast is always shown in the end, and a new wait at once. */
export class Pacer<Shown extends Posed> {
  private shown: Shown[] = [];
  private latest: Shown[] = [];
  private changedAt = Number.NEGATIVE_INFINITY;
  private readonly alarm = new Alarm(() => this.release());

  constructor(private readonly show: (cast: Shown[]) => void) {}

  offer(cast: Shown[]): void {
    this.latest = cast;
    const remaining = this.changedAt + DWELL_MS - performance.now();
    const isUrgent = waitsIn(cast) > waitsIn(this.shown);
    if (remaining <= 0 || isUrgent || posesOf(cast) === posesOf(this.shown)) this.release();
    else this.alarm.ensureIn(remaining);
  }

  dispose(): void {
    this.alarm.dispose();
  }

  private release(): void {
    this.alarm.setIn(undefined);
    if (posesOf(this.latest) !== posesOf(this.shown)) this.changedAt = performance.now();
    this.shown = this.latest;
    this.show(this.shown);
  }
}
