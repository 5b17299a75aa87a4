/** The only way that text gets into a page, so it can never become markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className = '',
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  if (className) created.className = className;
  created.append(...children);
  return created;
}

/** Hides the node when there is no text, and leaves it untouched when nothing changed, so that nothing repaints. */
export function setText(node: HTMLElement, text: string | undefined): void {
  if (node.textContent !== (text ?? '')) node.textContent = text ?? '';
  node.hidden = !text;
}

export function button(
  label: string,
  onClick: (event: MouseEvent) => void,
  className = 'action',
): HTMLButtonElement {
  const created = element('button', className, label);
  created.type = 'button';
  created.addEventListener('click', onClick);
  return created;
}

/** Like `setText`, it leaves alone what has not changed. */
export function setAttributes(node: HTMLElement, values: Record<string, string | undefined>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}
