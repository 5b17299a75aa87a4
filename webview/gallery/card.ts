import { button, element, setText } from '../dom';

export interface Badge {
  text: string;
  tone: 'chosen' | 'quiet' | 'fault';
}

export interface Card {
  id: string;
  name: string;
  badge?: Badge;
  /** The card is painted anew when this changes. */
  picture?: string;
}

/** `skipped` is for a card that scrolled away before its turn. */
export type Painted = 'painted' | 'failed' | 'skipped';

/** One pet in the grid. */
export class CardNode {
  readonly node: HTMLButtonElement;
  private readonly canvas = element('canvas');
  private readonly name = element('span', 'name');
  private readonly badge = element('span', 'badge');
  private picture: string | undefined;

  constructor(id: string, onChoose: () => void) {
    this.node = button('', onChoose, 'card');
    this.node.append(this.canvas, this.name, this.badge);
    Object.assign(this.node, { role: 'option' }).dataset.id = id;
    // Until it is painted, since hundreds of blank canvases would each take memory.
    Object.assign(this.canvas, { width: 1, height: 1 });
  }

  show({ name, badge, picture }: Card): void {
    this.node.title = name;
    setText(this.name, name);
    setText(this.badge, badge?.text);
    this.badge.dataset.tone = badge?.tone;
    if (picture !== this.picture) this.mark('skipped');
    this.picture = picture;
  }

  async paintIfBare(paint: (canvas: HTMLCanvasElement) => Promise<Painted>, retries: boolean): Promise<void> {
    const { painted, failed } = this.canvas.dataset;
    if (painted !== undefined || (failed !== undefined && !retries)) return;
    const { picture } = this;
    const outcome = await paint(this.canvas);
    if (outcome !== 'skipped' && picture === this.picture) this.mark(outcome);
  }

  forgetFailure(): void {
    delete this.canvas.dataset.failed;
  }

  private mark(outcome: Painted): void {
    this.canvas.toggleAttribute('data-painted', outcome === 'painted');
    this.canvas.toggleAttribute('data-failed', outcome === 'failed');
    if (outcome === 'failed') Object.assign(this.canvas, { width: 1, height: 1 });
  }
}
