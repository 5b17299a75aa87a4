import { element, setAttributes, setText } from '../dom';
import type { ActorView } from './messages';
import { shortName, type TagNames } from './short-name';

/** As in the style sheet. */
const LINES = { name: [600, 0.85], agent: [400, 0.85], state: [600, 0.78] } as const;
/** That of a tag that waits, and the gap to the next. */
export const TAG_PADDING = 12;

const ruler = new OffscreenCanvas(1, 1).getContext('2d');

export interface Font {
  em: number;
  family: string;
}

export function textWidth(text: string, line: keyof typeof LINES, { em, family }: Font): number {
  const [weight, scale] = LINES[line];
  if (ruler) ruler.font = `${weight} ${em * scale}px ${family}`;
  return Math.ceil(ruler?.measureText(text).width ?? 0);
}

export interface TagRoom {
  width: number;
  font: Font;
  /** The names of all on stage. */
  names: string[];
}

/** The name and the state under a pet. Its pet's label says the same to a screen reader. */
export class Tag {
  private readonly name = element('span', 'name');
  private readonly agent = element('span', 'agent');
  private readonly state = element('span', 'state');
  private readonly card = element('span', 'card', element('span', 'who', this.name, this.agent), this.state);
  readonly node = element('div', 'tag', this.card);
  private fitted = '';

  constructor() {
    this.name.dir = 'auto';
    this.node.ariaHidden = 'true';
  }

  show({ state, ...whole }: ActorView['tag'], room: TagRoom, title?: string): void {
    setText(this.state, state);
    setAttributes(this.card, { title });
    const wanted = JSON.stringify([whole, room]);
    if (wanted === this.fitted) return;
    this.fitted = wanted;
    const { width, font, names } = room;
    const fits = ({ name, agent }: TagNames): boolean =>
      textWidth(name, 'name', font) + (agent ? textWidth(`  ${agent}`, 'agent', font) : 0) <= width;
    const { name, agent } = shortName(whole, names, fits);
    setText(this.name, name);
    setText(this.agent, agent);
  }
}
