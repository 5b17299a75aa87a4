import { element, setAttributes, setText } from '../dom';
import type { ActorView } from './messages';
import { place } from './place';
import { type BubbleSpot, clamp, type Point, type Size, TAIL } from './scene';

export type BubbleText = Pick<ActorView, 'pill' | 'caption' | 'others' | 'speaker' | 'message'>;

const CORNER_RADIUS = 12;

export const hasText = ({ pill, caption, message }: BubbleText): boolean =>
  Boolean(pill ?? caption ?? message);

/** The status pill and who it is about; below a divider, what the pet says. */
export class Bubble {
  private readonly pill = element('span', 'pill');
  private readonly caption = element('span', 'caption');
  private readonly others = element('span', 'others');
  private readonly status = element('div', 'status', this.pill, this.caption, this.others);
  private readonly speaker = element('span', 'speaker');
  private readonly words = element('span', 'words');
  private readonly message = element('p', 'message', this.speaker, this.words);
  readonly node = element('div', 'bubble', this.status, this.message);

  constructor() {
    this.words.dir = 'auto';
  }

  static measure(text: BubbleText, maxWidth: number, isTight: boolean, parent: HTMLElement): Size {
    const bubble = new Bubble();
    bubble.write(text, isTight);
    Object.assign(bubble.node.style, { width: 'max-content', maxWidth: `${maxWidth}px` });
    parent.append(bubble.node);
    const { width, height } = bubble.node.getBoundingClientRect();
    bubble.node.remove();
    return { width: Math.min(maxWidth, Math.ceil(width)), height: Math.ceil(height) };
  }

  show(text: BubbleText, spot: BubbleSpot | undefined, origin?: Point): void {
    this.write(spot ? text : {}, spot?.isTight === true);
    place(this.node, spot, origin);
    setAttributes(this.node, { 'data-tail': spot?.tail?.side });
    if (!spot?.tail) return;
    const { side, target } = spot.tail;
    const [along, length] =
      side === 'bottom' ? [target.x - spot.x, spot.width] : [target.y - spot.y, spot.height];
    const stem = side === 'bottom' ? target.y - spot.y - spot.height - TAIL : 0;
    this.node.style.setProperty('--tail', `${clamp(along, CORNER_RADIUS, length - CORNER_RADIUS)}px`);
    this.node.style.setProperty('--stem', `${stem > TAIL ? stem : 0}px`);
  }

  private write({ pill, caption, others, speaker, message }: BubbleText, isTight: boolean): void {
    setText(this.pill, pill?.label);
    setText(this.caption, caption);
    setText(this.others, others);
    setText(this.speaker, speaker);
    setText(this.words, message);
    setAttributes(this.speaker, { title: speaker });
    setAttributes(this.status, { title: caption });
    setAttributes(this.node, { 'data-kind': pill?.kind });
    this.node.classList.toggle('tight', isTight);
    this.message.hidden = !message;
    this.status.hidden = !pill && !caption;
  }
}
