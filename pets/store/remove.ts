import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { PetError } from '../base/errors';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import { drawnRecipe } from '../hatch/drawn';
import type { Recipe } from '../hatch/recipe';
import { FIRST_PET, type Pet } from '../pet';
import { choicesIn, type PetOwner, setChoice } from './choices';
import { isCopy, locatePet, type StoredPet } from './locate';
import { withGivenName } from './names';
import { readPreferences, requireWritablePreferences, updatePreferences } from './preferences';
import { petFolders, requirePet } from './store';
import { replacedFolder, withPetsLocked } from './write';

export interface Removal {
  pet: Pet;
  stored: StoredPet;
  /** The same pet in another app's folder, which goes on under the id and keeps its choices. */
  copy?: StoredPet;
  /** Of a hatched pet. It goes with the pet, and no export has it. */
  recipe?: Recipe;
  /** The version that an update replaced, which goes too. */
  hasKeptVersion: boolean;
  /** Only where it is the default pet. */
  nextDefault?: Pet;
  owners: PetOwner[];
}

/** What removing a pet would do. Throws for one that cannot be removed. */
export function planRemoval(machine: Machine, id: string): Removal {
  const preferences = readPreferences(machine);
  const folders = petFolders(machine);
  const [pet, stored] = [requirePet(machine, id), locatePet(folders, id)];
  if (stored?.source !== 'installed') {
    const causes: Partial<Record<string, string>> = {
      codex: t('It belongs to Codex; remove it there.'),
      desktop: t('It belongs to the OpenPets desktop app; remove it there.'),
    };
    const cause = causes[pet.source] ?? t('It is built in.');
    throw new PetError('read_only_pet', t('"{0}" cannot be removed. {1}', id, cause));
  }
  requireWritablePreferences(machine);
  const hidden = locatePet(folders.slice(1), id);
  return {
    pet,
    stored,
    copy: hidden && isCopy(stored, hidden) ? hidden : undefined,
    recipe: drawnRecipe(stored.folder),
    hasKeptVersion: existsSync(replacedFolder(machine, id)),
    nextDefault: preferences.defaultPet === id ? withGivenName(FIRST_PET, preferences) : undefined,
    owners: choicesIn(preferences).filter((choice) => choice.pet === id),
  };
}

/** What follows from it for the user, a sentence each. */
export function consequencesOf(
  { copy, nextDefault, owners }: Removal,
  nameOf: (owner: PetOwner) => string,
): string[] {
  if (copy)
    return [
      copy.source === 'codex'
        ? t("Codex's copy of it stays, and takes its place.")
        : t("The OpenPets desktop app's copy of it stays, and takes its place."),
    ];
  return [
    ...(nextDefault ? [t('{0} takes its place as the default pet.', nextDefault.displayName)] : []),
    ...(owners.length > 0 ? [t('Another pet takes its place for: {0}.', owners.map(nameOf).join(', '))] : []),
  ];
}

export async function removePet(machine: Machine, id: string): Promise<Removal> {
  const removal = planRemoval(machine, id);
  await withPetsLocked(machine, async () => {
    for (const folder of [removal.stored.folder, replacedFolder(machine, id)])
      await rm(folder, { recursive: true, force: true });
  });
  if (removal.copy) return removal;
  await updatePreferences(machine, (preferences) => {
    if (preferences.defaultPet === id) preferences.defaultPet = undefined;
    delete preferences.petNames[id];
    for (const choice of choicesIn(preferences))
      if (choice.pet === id) setChoice(preferences, choice, undefined);
  });
  return removal;
}
