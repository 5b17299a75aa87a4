/** A recipe is the small JSON object from which a pet is drawn. This runs in the webview too. */

import { PetError } from '../base/errors';
import { type Fields, isFields, knownOf } from '../base/json';
import { t } from '../base/l10n';
import { MAX_PET_NAME_LENGTH, nameProblem } from '../store/names';
import { CHOICES, type Choice, choicesFor, FIELDS, type Field, type Look, SPECIES_CHOICES } from './choices';
import type { FurColour } from './palettes';
import { lookFromSeed, nameFromSeed } from './seeds';

export { CHOICES, choicesFor, FIELDS, type Field, isShown, SWATCHES } from './choices';

const RECIPE_VERSION = 1;

export interface Recipe extends Look {
  readonly version: typeof RECIPE_VERSION;
  readonly name: string;
}

const DEFAULT_NAME = 'Pip';
const PALE_COATS: readonly FurColour[] = ['white', 'cream', 'silver'];
const MAX_QUOTED_LENGTH = 40;

const invalid = (message: string): PetError => new PetError('invalid_recipe', message);

function quoted(value: unknown): string {
  const characters = [...(JSON.stringify(value) ?? String(value))];
  return characters.slice(0, MAX_QUOTED_LENGTH).join('') + (characters.length > MAX_QUOTED_LENGTH ? '…' : '');
}

function checkVersion({ version }: Fields): void {
  if ((version ?? RECIPE_VERSION) === RECIPE_VERSION) return;
  throw invalid(
    Number.isInteger(version) && Number(version) > RECIPE_VERSION
      ? t(
          'This recipe has "version" {0}, and this release reads version {1}. Update OpenPets to hatch it.',
          quoted(version),
          RECIPE_VERSION,
        )
      : notAllowed('version', version, [String(RECIPE_VERSION)]),
  );
}

function checkFieldNames(fields: Fields): void {
  const known = ['version', 'name', ...FIELDS];
  const unknown = Object.keys(fields).find((field) => !known.includes(field));
  if (unknown === undefined) return;
  throw invalid(t('A recipe has no field {0}. Its fields are: {1}.', quoted(unknown), known.join(', ')));
}

function notAllowed(field: string, value: unknown, allowed: readonly string[]): string {
  return t(
    'The recipe\'s "{0}" cannot be {1}. Allowed values: {2}.',
    field,
    quoted(value),
    allowed.join(', '),
  );
}

function parseName(value: unknown): string {
  const name = typeof value === 'string' ? value.trim() : '';
  if (!nameProblem(name)) return name;
  throw invalid(
    t(
      'The recipe\'s "name" cannot be {0}. Use 1 to {1} characters on one line, with no control characters.',
      quoted(value),
      MAX_PET_NAME_LENGTH,
    ),
  );
}

/** "Blue Gray" is the same word as "blue-grey". */
function asWord(value: unknown): string | undefined {
  if (typeof value !== 'string') return undefined;
  return value
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-')
    .replace('gray', 'grey');
}

/** The colour that such markings most often have on such a coat. */
function usualMarkingColour(coat: FurColour, markings: Choice<'markings'>): FurColour {
  if (markings === 'tabby') return coat;
  if (markings === 'calico') return coat === 'ginger' ? 'black' : 'ginger';
  if (markings === 'points' || markings === 'mask') return 'chocolate';
  return PALE_COATS.includes(coat) ? 'black' : 'white';
}

function parseLook(fields: Fields): Look {
  const choose = <Word extends string>(field: Field, allowed: readonly Word[], usual: Word): Word => {
    const word = knownOf(allowed, asWord(fields[field] ?? usual));
    if (word !== undefined) return word;
    const isOfSpecies = field === 'ears' || field === 'tail';
    throw invalid(
      isOfSpecies
        ? t(
            'The recipe\'s "{0}" cannot be {1}. Allowed values for a {2}: {3}.',
            field,
            quoted(fields[field]),
            species,
            allowed.join(', '),
          )
        : notAllowed(field, fields[field], allowed),
    );
  };
  const species: Choice<'species'> = choose('species', CHOICES.species, 'cat');
  const { ears, tail } = SPECIES_CHOICES[species];
  const coat = choose('coat', CHOICES.coat, 'ginger');
  const markings = choose('markings', CHOICES.markings, 'none');
  return {
    species,
    ears: choose<Choice<'ears'>>('ears', ears, ears[0]),
    tail: choose<Choice<'tail'>>('tail', tail, tail[0]),
    coat,
    markings,
    markingColour: choose('markingColour', CHOICES.markingColour, usualMarkingColour(coat, markings)),
    whiteMarkings: choose('whiteMarkings', CHOICES.whiteMarkings, 'none'),
    eyes: choose('eyes', CHOICES.eyes, 'brown'),
    accessory: choose('accessory', CHOICES.accessory, 'none'),
    accessoryColour: choose('accessoryColour', CHOICES.accessoryColour, 'teal'),
  };
}

/** Gives every field a value, or throws a `PetError` that names the field at fault and what it allows. */
export function parseRecipe(value: unknown): Recipe {
  if (!isFields(value)) {
    throw invalid(t('A recipe is a JSON object, such as {0}.', '{ "species": "cat", "coat": "black" }'));
  }
  // The version comes first, because a newer recipe may well have fields that this release lacks.
  checkVersion(value);
  checkFieldNames(value);
  return { version: RECIPE_VERSION, name: parseName(value.name ?? DEFAULT_NAME), ...parseLook(value) };
}

/** Changes one field, for a picker. Ears or a tail that a new species lacks become its own. */
export function withChoice(recipe: Recipe, field: Field, value: string): Recipe {
  if (field !== 'species') return parseRecipe({ ...recipe, [field]: value });
  const { species } = parseRecipe({ species: value });
  const { ears, tail } = choicesFor({ species });
  return parseRecipe({
    ...recipe,
    species,
    ears: knownOf(ears, recipe.ears),
    tail: knownOf(tail, recipe.tail),
  });
}

/** The same seed gives the same recipe, on every system and in every release. */
export function recipeFromSeed(seed: string): Recipe {
  return { version: RECIPE_VERSION, name: nameFromSeed(seed), ...lookFromSeed(seed) };
}
