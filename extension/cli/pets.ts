import { existsSync } from 'node:fs';
import { setupName } from '../../agents/setup/findings';
import { PetError } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';
import { explainFallback } from '../../pets/ipc/explanations';
import { withPack } from '../../pets/pack/open';
import { portabilityNotes } from '../../pets/pack/portability';
import { isPetId } from '../../pets/pet';
import {
  describeReplaced,
  type Installed,
  installFromCatalog,
  installFromPath,
} from '../../pets/store/install';
import { namePet } from '../../pets/store/name-pet';
import {
  preferencesProblem,
  requireWritablePreferences,
  updatePreferences,
} from '../../pets/store/preferences';
import { consequencesOf, removePet } from '../../pets/store/remove';
import { listPets, resolvePet } from '../../pets/store/store';
import { complain, print, printJson } from './output';
import { usageError } from './prompts';
import { typedPath } from './typed-path';

/** These commands work on the files, so they need no editor; one that is open is told. */
export function tellEditor(): Promise<unknown> {
  return callHub(thisMachine(), 'pets.refresh', {}).catch(() => undefined);
}

export async function showPets({ json }: { json?: boolean }): Promise<void> {
  const list = await listPets(thisMachine());
  const lines = list.pets.map(({ id, displayName, broken }) => {
    const marks = [...(id === list.defaultPetId ? ['default'] : []), ...(broken ? ['broken'] : [])];
    return `${displayName} (${id})${marks.length > 0 ? ` [${marks.join(', ')}]` : ''}`;
  });
  if (json) printJson(list);
  else print(...lines);
  const problem = preferencesProblem(thisMachine());
  if (problem) complain(problem);
}

export async function installPet(
  source: string | undefined,
  { fromZip, fromFolder }: { fromZip?: string; fromFolder?: string },
): Promise<void> {
  const given = [source, fromZip, fromFolder].filter((value) => value !== undefined);
  const [name] = given;
  if (given.length !== 1 || !name)
    throw usageError('Give exactly one of: a path, a catalog id, --from-zip or --from-folder.');
  const machine = thisMachine();
  const pet =
    isPetId(source) && !existsSync(source)
      ? await installFromCatalog(machine, source)
      : await installFromPath(machine, typedPath(name), fromZip ? 'zip' : fromFolder ? 'folder' : undefined);
  await tellEditor();
  const { id, outcome } = pet;
  const offer = resolvePet(machine).pet.id === id ? '' : ` To make it your pet: openpets pets default ${id}`;
  print(outcomeOf(pet) + offer);
  if (outcome.kind === 'updated' && outcome.keptIn)
    print(`To have the earlier version back as a pet of its own: openpets install "${outcome.keptIn}"`);
}

/** Scripts read the id from these first words. */
function outcomeOf(pet: Installed): string {
  const { outcome } = pet;
  const who = `${pet.displayName} (${pet.id})`;
  if (outcome.kind === 'unchanged') return `${who} is already installed. Nothing was changed.`;
  if (outcome.kind === 'updated') return `Installed ${who}. ${describeReplaced(pet, outcome.replacedName)}`;
  return outcome.takenId
    ? `Installed ${who}. Another pet has the id "${outcome.takenId}".`
    : `Installed ${who}.`;
}

export function validatePack(source: string): Promise<void> {
  return withPack(typedPath(source), undefined, async (pack) => {
    const { manifest, sheet } = pack;
    print(
      `${manifest.displayName} (${manifest.id}) is valid: ${sheet.columns} x ${sheet.rows} frames of ${sheet.cellWidth} x ${sheet.cellHeight}.`,
    );
    for (const note of portabilityNotes(pack)) print(`Note: ${note}`);
  });
}

export async function chooseDefault(id: string): Promise<void> {
  const { pet, fallbackReason } = resolvePet(thisMachine(), id);
  if (pet.id !== id)
    throw new PetError(
      'pet_unavailable',
      `Nothing was changed, because ${explainFallback(fallbackReason ?? 'pet_not_installed')}. "openpets pets" lists them.`,
    );
  requireWritablePreferences(thisMachine());
  await updatePreferences(thisMachine(), (preferences) => {
    preferences.defaultPet = id;
  });
  await tellEditor();
  print(`${pet.displayName} is now the default pet.`);
}

export async function uninstallPet(id: string): Promise<void> {
  const removal = await removePet(thisMachine(), id);
  await tellEditor();
  print(
    `Removed ${removal.pet.displayName} (${id}).`,
    ...consequencesOf(removal, ({ agent, folder }) =>
      agent === undefined ? folder : setupName({ agent, project: folder }),
    ),
    ...(removal.hasKeptVersion ? ['The earlier version that was kept of it is deleted too.'] : []),
    ...(removal.recipe
      ? [`To have it back, save and hatch this recipe: ${JSON.stringify(removal.recipe)}`]
      : []),
  );
}

export async function giveName(id: string, words: string[]): Promise<void> {
  const outcome = await namePet(thisMachine(), id, words.join(' '));
  await tellEditor();
  print(outcome);
}
