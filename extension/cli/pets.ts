import { existsSync } from 'node:fs';
import { setupName } from '../../agents/setup/findings';
import { PetError } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';
import { explainFallback } from '../../pets/ipc/protocol';
import { withPack } from '../../pets/pack/open';
import { portabilityNotes } from '../../pets/pack/portability';
import { isPetId } from '../../pets/pet';
import { describeInstall, installFromCatalog, installFromPath } from '../../pets/store/install';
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
  const { id, displayName, outcome } = pet;
  const isPlain = outcome.kind === 'added' && !outcome.takenId;
  const sentences = [isPlain ? `Installed ${displayName} (${id}).` : describeInstall(pet)];
  if (outcome.kind === 'updated') sentences.push(`That one is kept in ${outcome.keptIn}.`);
  if (resolvePet(machine).pet.id !== id) sentences.push(`To make it your pet: openpets pets default ${id}`);
  print(sentences.join(' '));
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
  );
}
