import { element, setText } from './dom';
import type { ActorView } from './messages';

/** The status pill and who it is about; below a divider, what the pet says. */
export class Bubble {
  private readonly pill = element('span', 'pill');
  private readonly caption = element('span', 'caption');
  private readonly status = element('div', 'status', this.pill, this.caption);
  private readonly message = element('p', 'message');
  readonly node = element('div', 'bubble', this.status, this.message);

  constructor() {
    this.message.dir = 'auto';
  }

  show({ pill, caption, message }: ActorView): void {
    setText(this.pill, pill?.label);
    setText(this.caption, caption);
    setText(this.message, message);
    this.status.title = caption ?? '';
    this.node.dataset.kind = pill?.kind ?? '';
    this.status.hidden = !pill && !caption;
    this.node.hidden = this.status.hidden && !message;
  }
}
