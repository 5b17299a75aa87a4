import { button, element } from '../dom';

export interface Card {
  id: string;
  name: string;
  badge?: string;
}

/** More are added as the end scrolls into view. */
const BATCH = 60;

/** A list box of pets with one tab stop. Only the cards in view are given their pictures. */
export class Grid {
  readonly node = element('div', 'grid');
  selected: string | undefined;
  private cards: Card[] = [];
  private readonly inView = new Set<HTMLElement>();
  private readonly watcher = new IntersectionObserver((entries) => this.onScrolled(entries));

  constructor(
    private readonly onSelect: (id: string | undefined) => void,
    /** `isInView` lets a slow painter skip a card that has scrolled away since. */
    private readonly paint: (
      id: string,
      canvas: HTMLCanvasElement,
      isInView: () => boolean,
    ) => Promise<boolean>,
  ) {
    this.node.setAttribute('role', 'listbox');
    this.node.addEventListener('keydown', (event) => this.onKey(event));
  }

  show(cards: Card[], label: string, preferred = this.selected): void {
    const hadFocus = this.node.contains(document.activeElement);
    this.cards = cards;
    this.node.setAttribute('aria-label', label);
    this.node.hidden = cards.length === 0;
    this.watcher.disconnect();
    this.inView.clear();
    this.node.replaceChildren();
    this.select(
      Math.max(
        0,
        cards.findIndex(({ id }) => id === preferred),
      ),
      hadFocus,
    );
  }

  private select(index: number, focus: boolean): void {
    this.growTo(index + BATCH);
    this.selected = this.cards[index]?.id;
    for (const [position, card] of [...this.node.querySelectorAll('button')].entries()) {
      card.setAttribute('aria-selected', String(position === index));
      card.tabIndex = position === index ? 0 : -1;
      if (position === index && focus) card.focus();
    }
    this.onSelect(this.selected);
  }

  private growTo(count: number): void {
    for (const { id, name, badge } of this.cards.slice(this.node.children.length, count)) {
      const index = this.node.children.length;
      const card = button('', () => this.select(index, true), 'card');
      card.append(element('canvas'), element('span', 'name', name), element('span', 'badge', badge ?? ''));
      card.setAttribute('role', 'option');
      card.setAttribute('aria-selected', 'false');
      Object.assign(card, { tabIndex: -1, title: name }).dataset.id = id;
      this.node.append(card);
      this.watcher.observe(card);
    }
  }

  private onScrolled(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      const canvas = target.querySelector('canvas');
      if (!(target instanceof HTMLElement) || !canvas) continue;
      if (isIntersecting) this.inView.add(target);
      else this.inView.delete(target);
      if (!isIntersecting || canvas.dataset.painted) continue;
      if (target === this.node.lastElementChild) this.growTo(this.node.children.length + BATCH);
      void this.paint(target.dataset.id ?? '', canvas, () => this.inView.has(target)).then((painted) => {
        if (painted) canvas.dataset.painted = 'true';
      });
    }
  }

  private onKey(event: KeyboardEvent): void {
    const columns = getComputedStyle(this.node).gridTemplateColumns.split(' ').length;
    const { length } = this.cards;
    const moves: Record<string, number> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      PageUp: -columns * 3,
      PageDown: columns * 3,
      Home: -length,
      End: length,
    };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    const index = this.cards.findIndex(({ id }) => id === this.selected) + move;
    this.select(Math.min(length - 1, Math.max(0, index)), true);
  }
}
