import { element, setAttributes, setText } from '../dom';
import type { ActorView } from '../messages';

/** As in the style sheet. */
const LINE_EMS = { name: 0.85, state: 0.78 };
const PADDING = 12;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

/** The name and the state under one pet of several. Its pet's label says the same to a screen reader. */
export class Tag {
  private readonly nameStart = element('span', 'start');
  private readonly nameEnd = element('span', 'end');
  private readonly name = element('span', 'name', this.nameStart, this.nameEnd);
  private readonly agent = element('span', 'agent');
  private readonly state = element('span', 'state');
  private readonly card = element('span', 'card', element('span', 'who', this.name, this.agent), this.state);
  readonly node = element('div', 'tag', this.card);

  constructor() {
    this.name.dir = 'auto';
    this.node.ariaHidden = 'true';
  }

  static measure(text: string, line: keyof typeof LINE_EMS, em: number, fontFamily: string): number {
    if (ruler) ruler.font = `600 ${em * LINE_EMS[line]}px ${fontFamily}`;
    return Math.ceil(ruler?.measureText(text).width ?? 0) + PADDING;
  }

  show({ name, agent, state }: ActorView['tag'], title?: string): void {
    // Names often differ only at the end, so a long one is shortened before that.
    const end = /(?<=[ -~]{8})[ -~]{3}$/.exec(name)?.[0] ?? '';
    setText(this.nameStart, name.slice(0, name.length - end.length));
    setText(this.nameEnd, end);
    setText(this.agent, agent);
    setText(this.state, state);
    setAttributes(this.card, { title });
  }
}
