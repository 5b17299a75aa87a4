import { element, setText } from '../dom';

export interface RadioOption {
  value: string;
  label: string;
  /** What stands for it. */
  face?: HTMLElement;
}

/** The browser's own radio buttons, which bring the arrow keys and the roles, under faces of ours. */
export class Radios {
  readonly node: HTMLFieldSetElement;
  private readonly chosen = element('span', 'chosen');
  private readonly options: (RadioOption & { input: HTMLInputElement; node: HTMLElement })[];

  constructor(name: string, title: string, options: RadioOption[], onChoose: (value: string) => void) {
    this.options = options.map((option) => {
      const { value, label, face } = option;
      const input = Object.assign(element('input'), { type: 'radio', name, value });
      input.addEventListener('change', () => onChoose(value));
      const node = element('label', 'option', input, face ?? '', element('span', 'label', label));
      node.title = label;
      return { ...option, input, node };
    });
    // A screen reader has it from the button.
    this.chosen.ariaHidden = 'true';
    const list = element('div', 'options', ...this.options.map(({ node }) => node));
    this.node = element('fieldset', '', element('legend', '', title, this.chosen), list);
    this.node.name = name;
  }

  show(chosen: string, offered?: readonly string[]): void {
    for (const { value, input, node } of this.options) {
      input.checked = value === chosen;
      node.hidden = offered?.includes(value) === false;
    }
    setText(this.chosen, this.options.find(({ value }) => value === chosen)?.label);
  }
}
