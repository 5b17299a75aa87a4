import { fieldsOf, knownOf } from '../../pets/base/json';
import { parseRecipe, type Recipe, recipeFromSeed } from '../../pets/hatch/recipe';
import type { Reaction } from '../../pets/reactions';

export const SHOWN_POSES: readonly Reaction[] = [
  'idle',
  'thinking',
  'working',
  'waiting',
  'success',
  'error',
];

/** What the page keeps while it is hidden, and over a reload. */
export interface Draft {
  recipe: Recipe;
  /** As it was typed, so it may be no valid name. A shuffle leaves it alone. */
  typedName?: string;
  pose: Reaction;
}

export function randomRecipe(): Recipe {
  return recipeFromSeed(String(Math.random()));
}

/** Another release may have saved it. */
export function draftOf(saved: unknown): Draft {
  const { recipe, typedName, pose } = fieldsOf(saved);
  const rest = {
    typedName: typeof typedName === 'string' ? typedName : undefined,
    pose: knownOf(SHOWN_POSES, pose) ?? 'idle',
  };
  try {
    return { ...rest, recipe: parseRecipe(recipe) };
  } catch {
    return { ...rest, recipe: randomRecipe() };
  }
}

export function nameOf({ recipe, typedName }: Draft): string {
  return typedName ?? recipe.name;
}
