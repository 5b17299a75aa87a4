import { existsSync, statSync } from 'node:fs';
import { parseTree } from 'jsonc-parser';
import * as z from 'zod/mini';
import { PetError } from '../base/errors';
import { type Fields, textOf } from '../base/json';
import { t } from '../base/l10n';
import { readOwnFile } from '../base/own-file';
import { problemAt } from '../base/plain-text';
import { decodeText } from '../base/text-encoding';
import { parseRecipe, type Recipe, recipeFromSeed, withChoice } from './recipe';

export const MAX_RECIPE_BYTES = 64 * 1024;

function readFields(file: string): Fields {
  const refusal = (problem: string, line?: number): PetError =>
    new PetError('invalid_recipe', problemAt({ file, line, problem }));
  if (!existsSync(file) || !statSync(file).isFile())
    throw refusal(t('There is no such file. Give the path of a saved recipe.'));
  // The version and the fields are left to `parseRecipe`, which says what each allows.
  const format = { version: Infinity, maxBytes: MAX_RECIPE_BYTES, shape: z.unknown() };
  const { bytes, fields, damage } = readOwnFile(file, format);
  if (damage) throw refusal(damage.problem, damage.line);
  if (!bytes || parseTree(decodeText(bytes))?.type !== 'object')
    throw refusal(t('This holds no recipe. Write one JSON object, such as {0}.', '{ "species": "cat" }'));
  if (textOf(fields.name)?.includes('\uFFFD'))
    throw refusal(t('The "name" cannot be read in the encoding of this file. Save it as UTF-8.'));
  return fields;
}

/** What the file leaves out comes from the seed, if there is one. A name takes the place of the file's. */
export function readRecipe(file: string, { seed, name }: { seed?: string; name?: string }): Recipe {
  const fields: Fields = { ...readFields(file), ...(name && { name }) };
  if (seed === undefined) return parseRecipe(fields);
  const seeded = recipeFromSeed(seed);
  // The seed's ears and tail may belong to another species.
  const { species } = parseRecipe({ species: fields.species ?? seeded.species });
  return parseRecipe({ ...withChoice(seeded, 'species', species), ...fields, species });
}
