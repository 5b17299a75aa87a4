import { Alarm } from '../../pets/base/alarm';
import { SECOND } from '../../pets/base/clock';
import { errorCode } from '../../pets/base/errors';
import type { Machine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';

const INTERVAL_MS = 5 * SECOND;
const ANSWER_MS = 1500;

/** Asks another window's hub whether it still answers. A frozen one keeps its sockets open, and looks like a quiet one. */
export class HubCheck {
  private readonly next = new Alarm(() => void this.check());
  private isRunning = false;
  private isFrozen = false;

  constructor(
    private readonly machine: Machine,
    private readonly onChange: (isFrozen: boolean) => void,
  ) {}

  start(): void {
    this.isRunning = true;
    this.next.setIn(0);
  }

  stop(): void {
    this.isRunning = false;
    this.isFrozen = false;
    this.next.dispose();
  }

  private async check(): Promise<void> {
    // Twice, since the first deadline also passes when this window is the one that stalled.
    const isFrozen = (await this.timesOut()) && (await this.timesOut());
    if (!this.isRunning) return;
    if (isFrozen !== this.isFrozen) this.onChange(isFrozen);
    this.isFrozen = isFrozen;
    this.next.setIn(INTERVAL_MS);
  }

  private timesOut(): Promise<boolean> {
    return callHub(this.machine, 'hello', {}, ANSWER_MS).then(
      () => false,
      (error: unknown) => errorCode(error) === 'response_timeout',
    );
  }
}
