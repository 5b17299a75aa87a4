import { errorCode, errorMessage } from '../../../pets/base/errors';
import type { Machine } from '../../../pets/base/machine';
import { Signal } from '../../../pets/base/signal';
import type { Catalog } from '../../../pets/catalog/catalog';
import { type Installed, installFromCatalog } from '../../../pets/store/install';
import type { CatalogCard, DownloadState } from '../../../webview/gallery/messages';

export type DownloadResult =
  | { kind: 'installed' | 'too-late'; pet: Installed }
  | { kind: 'failed'; name: string; problem: string; retry?(): Promise<void> };

/** A window's downloads from the catalog. They outlive the gallery, so their results are not left to it. */
export class Downloads {
  /** Those under way, and those that failed. */
  readonly states = new Map<string, DownloadState>();
  readonly changed = new Signal();
  private readonly running = new Map<string, AbortController>();
  private readonly finished = new Map<string, Installed>();

  constructor(
    private readonly machine: Machine,
    private readonly tell: (result: DownloadResult) => void,
  ) {}

  async start({ id, name }: CatalogCard, catalog?: Catalog): Promise<void> {
    if (this.running.has(id)) return;
    const controller = new AbortController();
    const { signal } = controller;
    this.running.set(id, controller);
    this.finished.delete(id);
    this.set(id, {});
    const onProgress = (bytes: number, total?: number): void => {
      const percent = total && Math.floor((100 * bytes) / total);
      if (percent !== this.states.get(id)?.percent) this.set(id, { percent });
    };
    try {
      const pet = await installFromCatalog(this.machine, id, { signal, onProgress }, catalog);
      this.finished.set(id, pet);
      this.set(id, undefined);
      this.tell({ kind: signal.aborted ? 'too-late' : 'installed', pet });
    } catch (error) {
      const problem = errorCode(error) === 'cancelled' ? undefined : errorMessage(error);
      this.set(id, problem ? { problem } : undefined);
      // A bad pack would only come again.
      const retry = errorCode(error) === 'invalid_pack' ? undefined : () => this.start({ id, name });
      if (problem) this.tell({ kind: 'failed', name, problem, retry });
    } finally {
      this.running.delete(id);
    }
  }

  cancel(id: string): void {
    this.running.get(id)?.abort();
    // The click and the download's end can cross on their way.
    const pet = this.finished.get(id);
    if (pet) this.tell({ kind: 'too-late', pet });
  }

  private set(id: string, state: DownloadState | undefined): void {
    if (state) this.states.set(id, state);
    else this.states.delete(id);
    this.changed.fire();
  }
}
