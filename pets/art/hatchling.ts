/** Turns a recipe into a character for the rig. */
import { FUR_COLOURS } from '../hatch/palettes';
import type { Recipe } from '../hatch/recipe';
import type { Character } from './character';
import { MISO } from './characters/miso';

export function characterOf(recipe: Recipe): Character {
  const recolour = (svg: string): string => svg.replace(/#ffb04a|#ff8b2b/g, FUR_COLOURS[recipe.coat]);
  return {
    ...MISO,
    id: recipe.species,
    displayName: recipe.name,
    description: `A ${recipe.coat} ${recipe.species}.`,
    head: (pose) => recolour(MISO.head(pose)),
    torso: (pose) => recolour(MISO.torso(pose)),
  };
}
