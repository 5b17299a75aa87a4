import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { errorMessage } from '../base/errors';
import { applicationData, type Machine, openPetsHome } from '../base/machine';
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
export function petFolders(machine: Machine): { source: PetSource; folder: string }[] {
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

/** A stored pet is known by its folder's name. A user's pet wins over a built-in one that a later release adds. */
export function findPet(
  machine: Machine,
  id: string,
  preferences = readPreferences(machine),
): Pet | undefined {
  const pet = findUnnamedPet(machine, id);
  return pet && withGivenName(pet, preferences);
}

function findUnnamedPet(machine: Machine, id: string): Pet | undefined {
  if (!isPetId(id) || id === DEFAULT_PET_ALIAS) return undefined;
  for (const { source, folder } of petFolders(machine)) {
    if (existsSync(path.join(folder, id))) return readPet(path.join(folder, id), id, source);
  }
  return BUILT_IN_PETS.find((pet) => pet.id === id);
}

export async function allPets(machine: Machine): Promise<Pet[]> {
  const listings = await Promise.all(
    petFolders(machine).map(({ folder }) => readdir(folder).catch(() => [])),
  );
  const preferences = readPreferences(machine);
  const pets: Pet[] = [];
  for (const id of new Set([...BUILT_IN_PETS.map((pet) => pet.id), ...listings.flat().sort()])) {
    const pet = findPet(machine, id, preferences);
    if (pet) pets.push(pet);
    await yieldToOthers();
  }
  return pets;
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

function readPet(folder: string, id: string, source: PetSource): Pet {
  try {
    const { manifest, image, sheet } = readPack(folder);
    const { displayName, description } = manifest;
    return { id, displayName, description, source, sheet, image, drawings: drawingsIn(folder, source) };
  } catch (error) {
    return {
      id,
      displayName: id,
      description: '',
      source,
      sheet: STANDARD_SHEET,
      problem: errorMessage(error),
    };
  }
}
