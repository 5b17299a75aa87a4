/** One timer that is set for a moment in time. It never keeps a process alive. */
export class Alarm {
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly ring: () => void) {}

  get isSet(): boolean {
    return this.timer !== undefined;
  }

  /** Replaces any earlier setting. Undefined or Infinity just clears it. */
  setIn(ms: number | undefined): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (ms === undefined || ms === Number.POSITIVE_INFINITY) return;
    const delay = Math.min(Math.max(0, ms), 2 ** 31 - 1);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.ring();
    }, delay).unref();
  }

  /** Leaves an earlier setting standing. */
  ensureIn(ms: number | undefined): void {
    if (!this.isSet) this.setIn(ms);
  }

  dispose(): void {
    this.setIn(undefined);
  }
}
