import { existsSync } from 'node:fs';
import path from 'node:path';
import { PetError } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';
import { explainFallback } from '../../pets/ipc/protocol';
import { withPack } from '../../pets/pack/open';
import { portabilityNotes } from '../../pets/pack/portability';
import { isPetId, type Pet } from '../../pets/pet';
import { installFromCatalog, installFromPath, removePet } from '../../pets/store/install';
import { updatePreferences } from '../../pets/store/preferences';
import { listPets, resolvePet } from '../../pets/store/store';
import { usageError } from './prompts';

/** These commands work on the files, so they need no editor; one that is open is told. */
function tellEditor(): Promise<unknown> {
  return callHub(thisMachine(), 'pets.refresh', {}).catch(() => undefined);
}

export async function showPets({ json }: { json?: boolean }): Promise<void> {
  const list = await listPets(thisMachine());
  const lines = list.pets.map(({ id, displayName, broken }) => {
    const marks = [...(id === list.defaultPetId ? ['default'] : []), ...(broken ? ['broken'] : [])];
    return `${displayName} (${id})${marks.length > 0 ? ` [${marks.join(', ')}]` : ''}`;
  });
  console.log(json ? JSON.stringify(list, null, 2) : lines.join('\n'));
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
  const pet: Pet =
    isPetId(source) && !existsSync(source)
      ? await installFromCatalog(machine, source)
      : await installFromPath(
          machine,
          path.resolve(name),
          fromZip ? 'zip' : fromFolder ? 'folder' : undefined,
        );
  await tellEditor();
  console.log(
    `Installed ${pet.displayName} (${pet.id}). To make it your pet: openpets pets default ${pet.id}`,
  );
}

export function validatePack(source: string): Promise<void> {
  return withPack(path.resolve(source), undefined, async (pack) => {
    const { manifest, sheet } = pack;
    console.log(
      `${manifest.displayName} (${manifest.id}) is valid: ${sheet.columns} x ${sheet.rows} frames of ${sheet.cellWidth} x ${sheet.cellHeight}.`,
    );
    for (const note of portabilityNotes(pack)) console.log(`Note: ${note}`);
  });
}

export async function chooseDefault(id: string): Promise<void> {
  const { pet, fallbackReason } = resolvePet(thisMachine(), id);
  if (pet.id !== id)
    throw new PetError(
      'pet_unavailable',
      `Nothing was changed, because ${explainFallback(fallbackReason ?? 'pet_not_installed')}. "openpets pets" lists them.`,
    );
  updatePreferences(thisMachine(), (preferences) => {
    preferences.defaultPet = id;
  });
  await tellEditor();
  console.log(`${pet.displayName} is now the default pet.`);
}

export async function uninstallPet(id: string): Promise<void> {
  const pet = await removePet(thisMachine(), id);
  await tellEditor();
  console.log(`Removed ${pet.displayName} (${pet.id}).`);
}
