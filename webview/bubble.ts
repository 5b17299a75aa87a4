import { element, setText } from './dom';
import type { ActorView } from './messages';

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

  show({ pill, caption, others, speaker, message }: ActorView): void {
    setText(this.pill, pill?.label);
    setText(this.caption, caption);
    setText(this.others, others);
    setText(this.speaker, speaker);
    setText(this.words, message);
    this.speaker.title = speaker ?? '';
    this.message.hidden = !message;
    this.status.title = caption ?? '';
    this.node.dataset.kind = pill?.kind ?? '';
    this.status.hidden = !pill && !caption;
    this.node.hidden = this.status.hidden && !message;
  }
}
