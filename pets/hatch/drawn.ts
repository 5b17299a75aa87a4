import path from 'node:path';
import { readJsonFile } from '../base/json-file';
import { HATCHED_FILES } from '../pet';
import { parseRecipe, type Recipe } from './recipe';
import { MAX_RECIPE_BYTES } from './recipe-file';

export function recipeText(recipe: Recipe): string {
  return `${JSON.stringify(recipe, null, 2)}\n`;
}

/** What the pet in this folder was drawn from. Its editable recipe stands in where that record is lost. */
export function drawnRecipe(folder: string): Recipe | undefined {
  const read = (name: string): unknown => readJsonFile(path.join(folder, name), MAX_RECIPE_BYTES);
  try {
    return parseRecipe(read(HATCHED_FILES.drawn) ?? read(HATCHED_FILES.recipe));
  } catch {
    return undefined;
  }
}
