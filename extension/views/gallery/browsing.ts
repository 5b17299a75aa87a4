import { errorMessage } from '../../../pets/base/errors';
import type { Machine } from '../../../pets/base/machine';
import { Catalog } from '../../../pets/catalog/catalog';
import { download } from '../../../pets/catalog/download';
import { catalogMatcher } from '../../../pets/store/identity';
import type { CardDetails, ToGallery } from '../../../webview/gallery/messages';

/** Does the Browse tab's fetching, so that the page itself needs no network. */
export class Browsing {
  /** Closing does not stop it, since a download may be waiting for one of its pages. */
  readonly catalog: Catalog;
  private readonly closed = new AbortController();

  constructor(private readonly machine: Machine) {
    this.catalog = new Catalog(machine);
  }

  async search(query: string): Promise<ToGallery> {
    try {
      const listings = await this.catalog.search(query);
      const installedAs = catalogMatcher(this.machine);
      const cards = listings.map((entry) => ({
        id: entry.id,
        name: entry.displayName,
        installedAs: installedAs(entry),
      }));
      return { type: 'catalog', query, cards };
    } catch (error) {
      return { type: 'catalog-problem', problem: errorMessage(error) };
    }
  }

  /** A card without its picture or text can still be installed. */
  async describe(id: string): Promise<CardDetails> {
    let description = '';
    try {
      const pet = await this.catalog.find(id);
      description = pet.description;
      const bytes = pet.picture && (await download(this.machine, 'image', pet.picture, this.closed));
      const picture = bytes ? `data:image/webp;base64,${bytes.toString('base64')}` : undefined;
      return { type: 'card', id, description, picture };
    } catch {
      return { type: 'card', id, description, hasFailed: true };
    }
  }

  dispose(): void {
    this.closed.abort();
  }
}
