import { button, element, setText } from '../dom';
import { Grid } from './grid';
import type { InstalledPets } from './installed';
import type { CatalogCard, FromGallery, ToGallery } from './messages';
import { paintThumbnail } from './thumbnails';

type CardDetails = Extract<ToGallery, { type: 'card' }>;

/** The public catalog. The extension does all the fetching; this page has no network of its own. */
export class BrowseTab {
  private readonly grid = new Grid(
    () => this.showDetail(),
    (id, canvas, isInView) => this.paint(id, canvas, isInView),
  );
  private readonly notice = element('p', 'notice');
  private readonly retry = button('', () => this.show(this.installedPets, this.query));
  private readonly picture = element('img');
  private readonly name = element('h2');
  private readonly description = element('p');
  private readonly problem = element('p', 'problem');
  private readonly progress = element('progress');
  private readonly install = button('', () => this.toggleInstall(), 'action primary');
  private readonly detail = element(
    'section',
    'detail',
    element('div', 'preview', this.picture),
    this.name,
    this.description,
    element('div', 'actions', this.install, this.progress),
    this.problem,
  );
  readonly node = element(
    'div',
    'tab',
    element('div', 'list', this.notice, this.retry, this.grid.node),
    this.detail,
  );

  private query = '';
  private cards: CatalogCard[] = [];
  private readonly details = new Map<string, Promise<CardDetails>>();
  private readonly awaited = new Map<string, (details: CardDetails) => void>();
  /** Downloads under way, with the fraction done where it is known. */
  private readonly downloads = new Map<string, number | undefined>();
  private readonly problems = new Map<string, string | undefined>();

  constructor(
    private installedPets: InstalledPets,
    private readonly post: (message: FromGallery) => void,
  ) {
    this.picture.alt = '';
    this.retry.textContent = installedPets.text.retry;
    this.notice.setAttribute('role', 'status');
    this.problem.setAttribute('role', 'alert');
    this.progress.setAttribute('aria-label', installedPets.text.downloading);
  }

  show(installedPets: InstalledPets, query: string): void {
    this.installedPets = installedPets;
    this.query = query;
    if (this.cards.length === 0) this.showCards([], installedPets.text.loading);
    this.post({ type: 'search', query });
  }

  receive(message: Exclude<ToGallery, InstalledPets>): void {
    if (message.type === 'catalog') {
      if (message.query === this.query)
        this.showCards(
          message.cards,
          message.cards.length === 0 ? this.installedPets.text.noMatch : undefined,
        );
    } else if (message.type === 'catalog-problem') {
      this.showCards([], message.problem);
      this.retry.hidden = false;
    } else if (message.type === 'card') {
      this.awaited.get(message.id)?.(message);
    } else {
      if (message.type === 'progress') this.downloads.set(message.id, message.fraction);
      else this.downloads.delete(message.id);
      this.problems.set(message.id, message.type === 'settled' ? message.problem : undefined);
      this.showActions();
    }
  }

  private isInstalled(id: string | undefined): boolean {
    return this.installedPets.pets.some(({ art, problem }) => art.id === id && !problem);
  }

  private showCards(cards: CatalogCard[], notice: string | undefined): void {
    const { text } = this.installedPets;
    this.cards = cards;
    setText(this.notice, notice);
    this.retry.hidden = true;
    this.grid.show(
      cards.map((card) => ({ ...card, badge: this.isInstalled(card.id) ? text.isInstalled : undefined })),
      text.browse,
    );
  }

  private detailsOf(id: string): Promise<CardDetails> {
    const details =
      this.details.get(id) ??
      new Promise((resolve) => {
        this.awaited.set(id, resolve);
        this.post({ type: 'card', id });
      });
    this.details.set(id, details);
    return details;
  }

  private async paint(id: string, canvas: HTMLCanvasElement, isInView: () => boolean): Promise<boolean> {
    // Cards that only fly past are not fetched.
    await new Promise((resolve) => setTimeout(resolve, 120));
    const picture = isInView() ? (await this.detailsOf(id)).picture : undefined;
    return picture !== undefined && paintThumbnail(canvas, picture, undefined, isInView);
  }

  private showDetail(): void {
    const card = this.cards.find(({ id }) => id === this.grid.selected);
    this.detail.hidden = !card;
    if (!card) return;
    setText(this.name, card.name);
    setText(this.description, undefined);
    this.picture.hidden = true;
    this.showActions();
    void this.detailsOf(card.id).then(({ id, description, picture }) => {
      if (id !== this.grid.selected) return;
      setText(this.description, description);
      if (picture) Object.assign(this.picture, { src: picture, hidden: false });
    });
  }

  private showActions(): void {
    const id = this.grid.selected ?? '';
    const { text } = this.installedPets;
    const [isDownloading, fraction] = [this.downloads.has(id), this.downloads.get(id)];
    setText(
      this.install,
      isDownloading ? text.cancel : this.isInstalled(id) ? text.isInstalled : text.install,
    );
    this.install.setAttribute('aria-disabled', String(!isDownloading && this.isInstalled(id)));
    this.progress.hidden = !isDownloading;
    if (fraction === undefined) this.progress.removeAttribute('value');
    else this.progress.value = fraction;
    setText(this.problem, this.problems.get(id));
  }

  private toggleInstall(): void {
    const id = this.grid.selected ?? '';
    if (this.downloads.has(id)) this.post({ type: 'cancel', id });
    else if (!this.isInstalled(id)) this.post({ type: 'install', id });
  }
}
