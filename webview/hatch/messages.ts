import type { Recipe } from '../../pets/hatch/recipe';
import type { Reaction } from '../../pets/reactions';
import type { Motion } from '../appearance';

/** Everything that crosses between the extension and the hatch page. All strings in here are shown as text. */

export interface HatchText {
  intro: string;
  name: string;
  nameRule: string;
  shuffle: string;
  hatch: string;
  pose: string;
  makeDefault: string;
  export: string;
  /** For each of a recipe's fields and values. */
  words: Record<string, string>;
  reactions: Record<Reaction, string>;
}

/** What became of the last press of Hatch. */
export interface Attempt {
  recipe: Recipe;
  phase: 'hatching' | 'hatched' | 'default' | 'failed';
  message: string;
}

export type ToHatch = { type: 'page'; text: HatchText; motion: Motion; attempt?: Attempt };

export type FromHatch =
  { type: 'ready' } | { type: 'hatch'; recipe: unknown } | { type: 'make-default' } | { type: 'export' };
