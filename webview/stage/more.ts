import { button, element, setAttributes, setText } from '../dom';
import type { ActorView, StageView } from './messages';
import { place } from './place';
import type { Box } from './scene';

/** The "+N" for those that have no room. It says when any of them waits. */
export class More {
  private readonly count = element('span', 'name');
  private readonly waits = element('span', 'state');
  readonly node: HTMLButtonElement;

  constructor(onClick: () => void) {
    this.node = button('', onClick, 'more');
    this.node.append(element('span', 'card', this.count, this.waits));
  }

  show(hidden: ActorView[], box: Box | undefined, text: StageView['text']): void {
    const waiting = hidden.filter(({ pill }) => pill?.kind === 'waiting').length;
    const waits = waiting > 0 ? text.waiting.replace('{0}', String(waiting)) : undefined;
    const label = [`+${hidden.length}`, waits].filter(Boolean).join(' ');
    place(this.node, box);
    setText(this.count, `+${hidden.length}`);
    setText(this.waits, waits);
    setAttributes(this.node, {
      'aria-label': `${label}. ${text.more}`,
      'data-kind': waits && 'waiting',
      title: hidden
        .map(({ tag, message }) => [tag.name, tag.state, message].filter(Boolean).join(': '))
        .join('\n'),
    });
  }
}
