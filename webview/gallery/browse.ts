import { button, element, setText } from '../dom';
import type { Badge, Painted } from './card';
import { DetailsCache } from './card-details';
import { lastPlace, post, remember } from './editor';
import { Grid } from './grid';
import type { CatalogCard, DownloadState, InstalledPets, ToGallery } from './messages';
import { paintThumbnail } from './thumbnails';

/** The public catalog. The extension does all the fetching; this page has no network of its own. */
export class BrowseTab {
  readonly grid = new Grid(
    () => this.showDetail(),
    (id, canvas, isInView) => this.paint(id, canvas, isInView),
    () => this.showNotice(),
  );
  private readonly noticeText = element('p');
  private readonly retry = button('', () => this.tryAgain());
  private readonly notice = element('div', 'notice', this.noticeText, this.retry);
  private readonly picture = element('img');
  private readonly name = element('h2');
  private readonly description = element('p');
  private readonly problem = element('p', 'problem');
  private readonly progress = element('progress');
  private readonly action = button('', ({ detail: clicks }) => {
    // The second click of a double-click would take a step that the user has not seen yet.
    if (clicks < 2) this.nextStep().take?.();
  });
  private readonly detail = element(
    'section',
    'detail',
    element('div', 'preview', this.picture),
    element('div', 'about', this.name, this.description, this.problem),
    element('div', 'actions', this.action, this.progress),
  );
  readonly node = element('div', 'tab', element('div', 'list', this.grid.node, this.notice), this.detail);

  private query = '';
  /** Undefined until the catalog has answered. */
  private cards: CatalogCard[] | undefined;
  private catalogProblem: string | undefined;
  private described: string | undefined;
  private readonly details = new DetailsCache();
  private downloads = new Map<string, DownloadState>();

  constructor(private installedPets: InstalledPets) {
    this.picture.alt = '';
    this.picture.addEventListener('error', () => this.picture.toggleAttribute('hidden', true));
    this.retry.textContent = installedPets.text.retry;
    this.noticeText.setAttribute('role', 'status');
    Object.assign(this.progress, { max: 100, ariaLabel: installedPets.text.downloading });
  }

  show(installedPets: InstalledPets, query: string): void {
    this.installedPets = installedPets;
    this.query = query;
    this.catalogProblem = undefined;
    this.draw();
    post({ type: 'search', query });
  }

  receive(message: Exclude<ToGallery, InstalledPets>): void {
    if (message.type === 'card') {
      this.details.receive(message);
      return;
    }
    if (message.type === 'downloads') {
      const hasEnded = message.states.length < this.downloads.size;
      this.downloads = new Map(message.states);
      // Only the answer tells whether the pet is installed now.
      if (hasEnded) {
        post({ type: 'search', query: this.query });
        return;
      }
    } else if (message.type === 'catalog-problem')
      [this.cards, this.catalogProblem] = [undefined, message.problem];
    else if (message.query === this.query) [this.cards, this.catalogProblem] = [message.cards, undefined];
    this.draw();
  }

  private get card(): CatalogCard | undefined {
    return this.cards?.find(({ id }) => id === this.grid.selected);
  }

  private draw(): void {
    const cards = (this.cards ?? []).map((card) => ({ ...card, badge: this.badgeOf(card) }));
    this.grid.show(cards, this.installedPets.text.browse, lastPlace().card);
    this.showNotice();
  }

  private badgeOf({ id, installedAs }: CatalogCard): Badge | undefined {
    const { text } = this.installedPets;
    const download = this.downloads.get(id);
    if (download && !download.problem) return { text: text.downloading, tone: 'chosen' };
    if (installedAs) return { text: text.isInstalled, tone: 'quiet' };
    return download && { text: text.failed, tone: 'fault' };
  }

  private showNotice(): void {
    const { text } = this.installedPets;
    const problem = this.catalogProblem ?? (this.grid.lacksPictures ? text.noPictures : undefined);
    const state = this.cards ? (this.cards.length === 0 ? text.noMatch : undefined) : text.loading;
    setText(this.noticeText, problem ?? state);
    this.notice.hidden = this.noticeText.hidden;
    this.retry.hidden = !problem;
  }

  private tryAgain(): void {
    this.grid.retryPictures();
    this.show(this.installedPets, this.query);
  }

  private async paint(id: string, canvas: HTMLCanvasElement, isInView: () => boolean): Promise<Painted> {
    // Cards that only fly past are not fetched.
    await new Promise((resolve) => setTimeout(resolve, 120));
    if (!isInView()) return 'skipped';
    const { picture, hasFailed } = await this.details.get(id);
    if (!picture) return hasFailed ? 'failed' : 'painted';
    if (id === this.grid.selected) void this.describe(id);
    const outcome = await paintThumbnail(canvas, picture, undefined, isInView);
    if (outcome === 'failed') this.details.forget(id);
    return outcome;
  }

  private showDetail(): void {
    const { card } = this;
    this.detail.hidden = !card;
    if (!card) return;
    remember({ card: card.id });
    setText(this.name, card.name);
    const download = this.downloads.get(card.id);
    const { label, take, isPrimary } = this.nextStep();
    setText(this.action, label);
    this.action.className = isPrimary ? 'action primary wide' : 'action wide';
    this.action.setAttribute('aria-disabled', String(!take));
    this.progress.hidden = !download || download.problem !== undefined;
    if (download?.percent === undefined) this.progress.removeAttribute('value');
    else this.progress.value = download.percent;
    setText(this.problem, card.installedAs ? undefined : download?.problem);
    if (this.described === card.id) return;
    this.described = card.id;
    setText(this.description, undefined);
    this.picture.hidden = true;
    void this.describe(card.id);
  }

  private async describe(id: string): Promise<void> {
    const { description, picture } = await this.details.get(id);
    if (id !== this.grid.selected) return;
    setText(this.description, description);
    if (picture) Object.assign(this.picture, { src: picture, hidden: false });
  }

  /** One button leads from the catalog to the stage, and so keeps the keyboard's focus all the way. */
  private nextStep(): { label: string; take?(): void; isPrimary?: boolean } {
    const { text, pets } = this.installedPets;
    const { id = '', name = '', installedAs } = this.card ?? {};
    const download = this.downloads.get(id);
    if (download && !download.problem)
      return { label: text.cancel, take: () => post({ type: 'cancel', id }) };
    if (!installedAs)
      return { label: text.install, take: () => post({ type: 'install', id, name }), isPrimary: true };
    if (pets.some(({ art, isDefault }) => isDefault && art.id === installedAs))
      return { label: text.isTheDefault };
    return {
      label: text.makeDefault,
      take: () => post({ type: 'make-default', id: installedAs }),
      isPrimary: true,
    };
  }
}
