import { existsSync } from 'node:fs';
import path from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { errorMessage, PetError } from '../base/errors';
import { t } from '../base/l10n';
import { applicationData, type Machine, openPetsHome } from '../base/machine';
import { plainText } from '../base/plain-text';
import type { PetList, PetSummary } from '../ipc/results';
import { readPack } from '../pack/read';
import {
  BUILT_IN_PETS,
  DEFAULT_PET_ALIAS,
  FIRST_PET,
  HATCHED_FILES,
  isPetId,
  type Pet,
  type PetSource,
} from '../pet';
import { STANDARD_SHEET } from '../sheet';
import { choicesIn } from './choices';
import { locatePet, type PetsFolder, type StoredPet, storedPets } from './locate';
import { withGivenName } from './names';
import { readPreferences } from './preferences';

export type FallbackReason =
  'invalid_pet_id' | 'pet_not_installed' | 'pet_broken' | 'default_broken_fallback_builtin';

export interface PetTarget {
  pet: Pet;
  isDefault: boolean;
  fallbackReason?: FallbackReason;
}

export function installedPetsFolder(machine: Machine): string {
  return path.join(openPetsHome(machine), 'pets');
}

/** In order of precedence. Only the first is ours to write. */
export function petFolders(machine: Machine): PetsFolder[] {
  const data = applicationData(machine);
  const codexHome = machine.env.CODEX_HOME || path.join(machine.userHome, '.codex');
  return [
    { source: 'installed', folder: installedPetsFolder(machine) },
    { source: 'codex', folder: path.join(codexHome, 'pets') },
    { source: 'desktop', folder: path.join(data, '@open-pets', 'desktop', 'pets') },
    {
      source: 'desktop',
      folder: path.join(machine.env.OPENPETS_USER_DATA || path.join(data, 'OpenPets'), 'pets'),
    },
  ];
}

/** A user's pet wins over a built-in one that a later release adds. */
export function findPet(
  machine: Machine,
  id: string,
  preferences = readPreferences(machine),
): Pet | undefined {
  const stored = locatePet(petFolders(machine), id);
  const pet = stored ? readPet(stored) : BUILT_IN_PETS.find((builtIn) => builtIn.id === id);
  return pet && withGivenName(pet, preferences);
}

export function requirePet(machine: Machine, id: string): Pet {
  const pet = findPet(machine, id);
  if (pet) return pet;
  throw new PetError(
    'pet_not_installed',
    t('No pet "{0}" is installed. The gallery and "openpets pets" list them.', plainText(id, 64)),
  );
}

export async function allPets(machine: Machine): Promise<Pet[]> {
  const preferences = readPreferences(machine);
  const chosen = [preferences.defaultPet, ...choicesIn(preferences).map(({ pet }) => pet)];
  const pets = new Map(BUILT_IN_PETS.map((pet) => [pet.id, pet]));
  for (const stored of storedPets(petFolders(machine), chosen).sort((a, b) => (a.id < b.id ? -1 : 1))) {
    pets.set(stored.id, readPet(stored));
    await yieldToOthers();
  }
  return [...pets.values()].map((pet) => withGivenName(pet, preferences));
}

/** The pet that a request ends up with. It never fails: anything wrong falls back, with the reason. */
export function resolvePet(machine: Machine, requestedId?: string): PetTarget {
  const preferences = readPreferences(machine);
  const chosen = findPet(machine, preferences.defaultPet ?? FIRST_PET.id, preferences);
  const fallback: PetTarget =
    chosen && !chosen.problem
      ? { pet: chosen, isDefault: true }
      : {
          pet: withGivenName(FIRST_PET, preferences),
          isDefault: true,
          fallbackReason: 'default_broken_fallback_builtin',
        };
  if (!requestedId || requestedId === DEFAULT_PET_ALIAS || requestedId === fallback.pet.id) return fallback;
  if (!isPetId(requestedId)) return { ...fallback, fallbackReason: 'invalid_pet_id' };
  const pet = findPet(machine, requestedId, preferences);
  if (!pet) return { ...fallback, fallbackReason: 'pet_not_installed' };
  return pet.problem ? { ...fallback, fallbackReason: 'pet_broken' } : { pet, isDefault: false };
}

export function summarizePet({ id, displayName, source, problem }: Pet): PetSummary {
  return { id, displayName, builtIn: source === 'built-in', broken: problem !== undefined };
}

export async function listPets(machine: Machine): Promise<PetList> {
  return {
    ok: true,
    defaultPetId: resolvePet(machine).pet.id,
    pets: (await allPets(machine)).map(summarizePet),
  };
}

function drawingsIn(folder: string, source: PetSource): Pet['drawings'] {
  const vector = path.join(folder, HATCHED_FILES.vector);
  const asleep = path.join(folder, HATCHED_FILES.asleep);
  return source === 'installed' && [vector, asleep].every(existsSync) ? { vector, asleep } : undefined;
}

function readPet({ id, source, folder }: StoredPet): Pet {
  try {
    const { manifest, image, sheet } = readPack(folder);
    const { displayName, description } = manifest;
    return { id, displayName, description, source, sheet, image, drawings: drawingsIn(folder, source) };
  } catch (error) {
    return {
      id,
      displayName: plainText(path.basename(folder), 80),
      description: '',
      source,
      sheet: STANDARD_SHEET,
      problem: errorMessage(error),
    };
  }
}
