import { fieldsOf, textOf } from '../../pets/base/json';
import type { FromGallery } from './messages';

const editor = acquireVsCodeApi();

export const post = (message: FromGallery): void => editor.postMessage(message);

/** Where the user was. The editor discards the page whenever its tab is hidden, but keeps this, also over a reload. */
export interface Place {
  isBrowsing: boolean;
  query: string;
  pet?: string;
  card?: string;
}

export function lastPlace(): Place {
  const { isBrowsing, query, pet, card } = fieldsOf(editor.getState());
  return {
    isBrowsing: isBrowsing === true,
    query: textOf(query) ?? '',
    pet: textOf(pet),
    card: textOf(card),
  };
}

export function remember(change: Partial<Place>): void {
  editor.setState({ ...lastPlace(), ...change, version: 1 });
}
