import { Alarm } from '../../pets/base/alarm';
import { hasElapsed, SECOND } from '../../pets/base/clock';
import type { Disposable } from '../../pets/base/disposable';
import type { Row, WindowModel } from '../window/model';

/** The editor gives no toast to a fourth notification within 0.8 s. */
const MAX_TOASTS = 3;
const INTERVAL_MS = SECOND;

/** Spreads a burst of alerts, as when the editor opens, so that each wait gets its toast. Results are not held. */
export class AlertPacer implements Disposable {
  private readonly held = new Set<string>();
  private readonly next = new Alarm(() => this.showWaits());
  private readonly listener: Disposable;
  /** Of the last few alerts, oldest first. */
  private times: number[] = [];

  constructor(
    private readonly model: WindowModel,
    private readonly showAlert: (row: Row) => void,
  ) {
    this.listener = model.alerted.on((row) => {
      if (row.state === 'waiting') this.held.add(row.key);
      else this.show(row);
      this.showWaits();
    });
  }

  dispose(): void {
    this.listener.dispose();
    this.next.dispose();
  }

  private showWaits(): void {
    for (const key of this.held) {
      const earliest = this.times.at(-MAX_TOASTS);
      if (earliest !== undefined && !hasElapsed(earliest, INTERVAL_MS, Date.now())) {
        this.next.setIn(earliest + INTERVAL_MS - Date.now());
        return;
      }
      this.held.delete(key);
      const row = this.model.row(key);
      if (row?.state === 'waiting') this.show(row);
    }
  }

  private show(row: Row): void {
    this.times = [...this.times, Date.now()].slice(-MAX_TOASTS);
    this.showAlert(row);
  }
}
