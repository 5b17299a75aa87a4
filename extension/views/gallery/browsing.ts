import { errorCode, errorMessage } from '../../../pets/base/errors';
import type { Machine } from '../../../pets/base/machine';
import { Catalog } from '../../../pets/catalog/catalog';
import { download } from '../../../pets/catalog/download';
import { installFromCatalog } from '../../../pets/store/install';
import type { ToGallery } from '../../../webview/gallery/messages';

/** Does the Browse tab's fetching, so that the page itself needs no network. */
export class Browsing {
  private readonly closed = new AbortController();
  private readonly downloads = new Map<string, AbortController>();
  private readonly catalog: Catalog;

  constructor(
    private readonly machine: Machine,
    private readonly post: (message: ToGallery) => void,
  ) {
    this.catalog = new Catalog(machine, this.closed.signal);
  }

  async search(query: string): Promise<void> {
    try {
      const cards = (await this.catalog.search(query)).map(({ id, displayName }) => ({
        id,
        name: displayName,
      }));
      this.post({ type: 'catalog', query, cards });
    } catch (error) {
      this.post({ type: 'catalog-problem', problem: errorMessage(error) });
    }
  }

  /** A card without its picture or text can still be installed. */
  async describe(id: string): Promise<void> {
    const pet = await this.catalog.find(id).catch(() => undefined);
    const bytes =
      pet?.picture &&
      (await download(this.machine, 'image', pet.picture, { signal: this.closed.signal }).catch(
        () => undefined,
      ));
    this.post({
      type: 'card',
      id,
      description: pet?.description ?? '',
      picture: bytes ? `data:image/webp;base64,${bytes.toString('base64')}` : undefined,
    });
  }

  /** True once the pet is installed. */
  async install(id: string): Promise<boolean> {
    if (this.downloads.has(id)) return false;
    const cancelled = new AbortController();
    this.downloads.set(id, cancelled);
    this.post({ type: 'progress', id });
    const onProgress = (bytes: number, total?: number): void =>
      this.post({ type: 'progress', id, fraction: total && bytes / total });
    try {
      await installFromCatalog(this.machine, id, { signal: cancelled.signal, onProgress }, this.catalog);
      this.post({ type: 'settled', id });
      return true;
    } catch (error) {
      this.post({
        type: 'settled',
        id,
        problem: errorCode(error) === 'cancelled' ? undefined : errorMessage(error),
      });
      return false;
    } finally {
      this.downloads.delete(id);
    }
  }

  cancel(id: string): void {
    this.downloads.get(id)?.abort();
  }

  dispose(): void {
    for (const controller of [this.closed, ...this.downloads.values()]) controller.abort();
  }
}
