import { randomBytes } from 'node:crypto';
import { thisMachine } from '../../pets/base/machine';
import type { DrawingEnv } from '../../pets/drawing/in-thread';
import { hatch, recipeFileOf } from '../../pets/hatch/hatch';
import { CHOICES, choicesFor, FIELDS, type Field, recipeFromSeed } from '../../pets/hatch/recipe';
import { readRecipe } from '../../pets/hatch/recipe-file';
import { exportedId, exportPet } from '../../pets/pack/export';
import { MAX_PET_NAME_LENGTH, nameProblem } from '../../pets/store/names';
import { requirePet } from '../../pets/store/store';
import { print } from './output';
import { tellEditor } from './pets';
import { usageError } from './prompts';
import { typedPath } from './typed-path';

const drawingEnv = (): DrawingEnv => ({ machine: thisMachine(), bundles: __dirname });

function allowedValues(field: Field): string {
  if (CHOICES.species.every((species) => choicesFor({ species })[field] === CHOICES[field]))
    return CHOICES[field].join(', ');
  return CHOICES.species
    .map((species) => `${species}: ${choicesFor({ species })[field].join(', ')}`)
    .join('; ');
}

export function recipeHelp(): string {
  const rows: [string, string][] = [
    ['name', `1 to ${MAX_PET_NAME_LENGTH} characters`],
    ...FIELDS.map((field): [string, string] => [field, allowedValues(field)]),
  ];
  return [
    'A recipe is a JSON object, such as { "name": "Tofu", "species": "cat", "coat": "black" }.',
    'To change a pet, edit the recipe file that hatching it printed, and hatch that file.',
    'Every field is optional:',
    ...rows.map(([field, values]) => `  ${field.padEnd(17)}${values}`),
  ].join('\n');
}

export async function hatchPet(options: { seed?: string; name?: string; recipe?: string }): Promise<void> {
  const problem = options.name !== undefined && nameProblem(options.name);
  if (problem) throw usageError(problem);
  const name = options.name?.trim();
  const seed = options.seed ?? randomBytes(4).toString('hex');
  const file = options.recipe === undefined ? undefined : typedPath(options.recipe);
  const recipe =
    file === undefined ? { ...recipeFromSeed(seed), ...(name && { name }) } : readRecipe(file, options);
  const env = drawingEnv();
  // Another name asks for another pet, also with a pet's own recipe.
  const { pet, isNew, earlier } = await hatch(env, recipe, name ? undefined : file);
  await tellEditor();
  const who = `${pet.displayName} (${pet.id})`;
  const isRandom = options.seed === undefined && options.recipe === undefined;
  print(
    isNew
      ? `${earlier ? 'Redrew' : 'Hatched'} ${who}. ${pet.description}`
      : `This pet is already there, as ${who}. Nothing was changed.`,
    ...(earlier ? [`To have it as it was too, save and hatch this recipe: ${JSON.stringify(earlier)}`] : []),
    ...(isRandom ? [`Seed: ${seed}`] : []),
    `Recipe: ${recipeFileOf(env.machine, pet.id)}`,
    `To make it your pet: openpets pets default ${pet.id}`,
  );
}

export async function exportToZip(id: string, zip: string, { force }: { force?: boolean }): Promise<void> {
  const [pet, file] = [requirePet(thisMachine(), id), typedPath(zip)];
  await exportPet(drawingEnv(), pet, file, force === true);
  print(
    `Exported ${pet.displayName} to ${file}. For Codex, unpack it into ~/.codex/pets/${exportedId(pet)}.`,
  );
}
