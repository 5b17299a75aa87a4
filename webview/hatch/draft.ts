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

/** What the page keeps while it is hidden, and over a reload, except for `parts`. */
export interface Draft {
  recipe: Recipe;
  /** As it was typed, so it may be no valid name. A shuffle leaves it alone. */
  typedName?: string;
  pose: Reaction;
  /** The ears and tail that each species had when it was left. */
  parts?: Partial<Record<Recipe['species'], Pick<Recipe, 'ears' | 'tail'>>>;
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

/** The draft with a picked recipe. A species that is picked again has the ears and tail that it had. */
export function withRecipe(draft: Draft, next: Recipe): Draft {
  const { species, ears, tail } = draft.recipe;
  if (next.species === species) return { ...draft, recipe: next };
  const parts = { ...draft.parts, [species]: { ears, tail } };
  return { ...draft, recipe: { ...next, ...parts[next.species] }, parts };
}

export function nameOf({ recipe, typedName }: Draft): string {
  return typedName ?? recipe.name;
}
