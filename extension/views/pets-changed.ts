import type { WindowServices } from '../window/services';

/** The hub tells every window, this one too. While it cannot, this window tells itself. */
export function tellPetsChanged({ link, model }: Pick<WindowServices, 'link' | 'model'>): void {
  link.send({ type: 'pets-changed' });
  if (model.problem) model.hear({ type: 'pets-changed' });
}
