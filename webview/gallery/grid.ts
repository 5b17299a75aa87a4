import { element } from '../dom';
import { type Card, CardNode, type Painted } from './card';

type Painter = (id: string, canvas: HTMLCanvasElement, isInView: () => boolean) => Promise<Painted>;

/** More are added as the end scrolls into view. */
const BATCH = 60;

/** A list box of pets with one tab stop. Only the cards in view are given their pictures. */
export class Grid {
  readonly node = element('div', 'grid');
  selected: string | undefined;
  private cards: Card[] = [];
  /** Kept from one list to the next, so that pictures do not flicker. */
  private readonly nodes = new Map<string, CardNode>();
  private readonly inView = new Set<Element>();
  private readonly watcher = new IntersectionObserver((entries) => this.onScrolled(entries));

  constructor(
    private readonly onSelect: () => void,
    private readonly paint: Painter,
    private readonly onPainted?: () => void,
  ) {
    this.node.setAttribute('role', 'listbox');
    this.node.addEventListener('keydown', (event) => this.onKey(event));
  }

  get lacksPictures(): boolean {
    return this.node.querySelector('canvas[data-failed]') !== null;
  }

  show(cards: Card[], label: string, preferred = this.selected): void {
    const hadFocus = this.node.contains(document.activeElement);
    const isSameList =
      cards.length === this.cards.length && cards.every(({ id }, index) => id === this.cards[index]?.id);
    const count = this.node.children.length;
    this.cards = cards;
    this.node.setAttribute('aria-label', label);
    this.node.hidden = cards.length === 0;
    if (isSameList) for (const card of cards.slice(0, count)) this.nodeFor(card);
    else {
      this.watcher.disconnect();
      this.inView.clear();
      this.node.replaceChildren();
      // Each painted card holds a bitmap.
      const listed = new Set(cards.slice(0, count).map(({ id }) => id));
      for (const id of this.nodes.keys()) if (!listed.has(id)) this.nodes.delete(id);
    }
    const index = cards.findIndex(({ id }) => id === preferred);
    const shouldReveal = !isSameList || preferred !== this.selected;
    this.select(Math.max(0, index), hadFocus && shouldReveal);
    if (shouldReveal) this.reveal();
    for (const card of this.inView) this.paintIfBare(card, false);
  }

  reveal(): void {
    this.nodes.get(this.selected ?? '')?.node.scrollIntoView({ block: 'nearest' });
  }

  /** Those out of view have their turn when they come back. */
  retryPictures(): void {
    for (const node of this.nodes.values()) node.forgetFailure();
    for (const card of this.inView) this.paintIfBare(card, true);
    this.onPainted?.();
  }

  private select(index: number, focus: boolean): void {
    this.growTo(index + BATCH);
    this.selected = this.cards[index]?.id;
    for (const [position, card] of [...this.node.querySelectorAll('button')].entries()) {
      card.setAttribute('aria-selected', String(position === index));
      card.tabIndex = position === index ? 0 : -1;
      if (position !== index || !focus) continue;
      card.focus();
      this.paintIfBare(card, true);
    }
    this.onSelect();
  }

  private growTo(count: number): void {
    for (const card of this.cards.slice(this.node.children.length, count)) {
      const { node } = this.nodeFor(card);
      Object.assign(node, { ariaSelected: 'false', tabIndex: -1 });
      this.node.append(node);
      this.watcher.observe(node);
    }
  }

  private nodeFor(card: Card): CardNode {
    const choose = (): void =>
      this.select(
        this.cards.findIndex(({ id }) => id === card.id),
        true,
      );
    const node = this.nodes.get(card.id) ?? new CardNode(card.id, choose);
    this.nodes.set(card.id, node);
    node.show(card);
    return node;
  }

  private onScrolled(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) {
      if (!isIntersecting) {
        this.inView.delete(target);
        continue;
      }
      this.inView.add(target);
      if (target === this.node.lastElementChild) this.growTo(this.node.children.length + BATCH);
      this.paintIfBare(target, true);
    }
  }

  private paintIfBare(card: Element, retries: boolean): void {
    const id = card.getAttribute('data-id') ?? '';
    const paint = (canvas: HTMLCanvasElement): Promise<Painted> =>
      this.paint(id, canvas, () => this.inView.has(card));
    void this.nodes.get(id)?.paintIfBare(paint, retries).then(this.onPainted);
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
