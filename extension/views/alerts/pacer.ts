import { SECOND } from '../../../pets/base/clock';
import type { Disposable } from '../../../pets/base/disposable';
import type { Row, WindowModel } from '../../window/model';
import { severityOf } from './text';

/** The editor gives no toast to a fourth notification within 0.8 s, whoever sent the others. One place is left for those. */
const MAX_TOASTS = 2;
const INTERVAL_MS = SECOND;

/** Spreads a burst of alerts, as when the editor opens, so that each wait and failure gets its toast. A success is not held. */
export class AlertPacer implements Disposable {
  private readonly held = new Map<string, Row>();
  private readonly listener: Disposable;
  private recentCount = 0;

  constructor(
    private readonly model: WindowModel,
    /** Settles once the editor has the alert. A busy one takes it late, and counts from then. */
    private readonly showAlert: (row: Row) => Promise<void>,
  ) {
    this.listener = model.alerted.on((row) => {
      if (severityOf(row) === 'Information') this.show(row);
      else this.held.set(row.key, row);
      this.showHeld();
    });
  }

  dispose(): void {
    this.listener.dispose();
    this.held.clear();
  }

  private showHeld(): void {
    while (this.recentCount < MAX_TOASTS) {
      const held = [...this.held.values()];
      const next = held.find(({ state }) => state === 'waiting') ?? held[0];
      if (!next) return;
      this.held.delete(next.key);
      const row = this.model.row(next.key);
      if (row && row.state === next.state) this.show(row);
    }
  }

  private show(row: Row): void {
    this.recentCount += 1;
    const release = (): void => {
      this.recentCount -= 1;
      this.showHeld();
    };
    void this.showAlert(row).finally(() => setTimeout(release, INTERVAL_MS).unref());
  }
}
