import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../base/folder-names';
import { readRange } from '../base/small-file';
import { hasSuffix, suffixedId } from '../pack/ids';
import { readManifest, readPack } from '../pack/read';
import { DEFAULT_PET_ALIAS, isPetId, type PetSource } from '../pet';

/**
 * Which folder has which id. A pet is known by its folder's name. Where that is no id, or another pet has it first,
 * the pet has one that is derived from the name.
 */

export interface PetsFolder {
  source: PetSource;
  folder: string;
}

export interface StoredPet extends PetsFolder {
  id: string;
}

const SAMPLE_BYTES = 4096;

export function locatePet(folders: PetsFolder[], id: string): StoredPet | undefined {
  if (!isOwnId(id)) return undefined;
  const named = folders
    .map(({ source, folder }) => ({ id, source, folder: path.join(folder, id) }))
    .find(({ folder }) => existsSync(folder));
  if (named || !hasSuffix(id)) return named;
  return folders
    .flatMap(entriesOf)
    .map(withDerivedId)
    .find((entry) => entry.id === id);
}

/** A pet stays under a derived id that is among the `chosen`, also once its own has become free. */
export function storedPets(folders: PetsFolder[], chosen: (string | undefined)[] = []): StoredPet[] {
  const found = new Map<string, StoredPet>();
  for (const entry of folders.flatMap(entriesOf)) {
    const first = found.get(isOwnId(entry.id) ? entry.id : importedId(entry));
    const derived = withDerivedId(entry);
    const isListed = (): boolean =>
      first !== undefined && !chosen.includes(derived.id) && isCopy(first, entry);
    if (isOwnId(entry.id) && !first && !chosen.includes(derived.id)) found.set(entry.id, entry);
    else if (isPack(entry) && !found.has(derived.id) && !isListed()) found.set(derived.id, derived);
  }
  return [...found.values()];
}

/** The desktop app copies all of Codex's pets, so this must be quick: it compares the sheets' sizes and ends. */
export function isCopy(one: StoredPet, other: StoredPet): boolean {
  const sample = ({ folder }: StoredPet): string => {
    const { image } = readPack(folder);
    const { size } = statSync(image);
    return `${size} ${readRange(image, Math.max(0, size - SAMPLE_BYTES), size).toString('latin1')}`;
  };
  try {
    return sample(one) === sample(other);
  } catch {
    return false;
  }
}

function isOwnId(name: string): boolean {
  return isPetId(name) && name !== DEFAULT_PET_ALIAS;
}

/** The id that an import of this folder asks for. */
function importedId({ id, folder }: StoredPet): string {
  try {
    return readManifest(folder).id;
  } catch {
    return id;
  }
}

function isPack({ folder }: StoredPet): boolean {
  return existsSync(path.join(folder, 'pet.json'));
}

function withDerivedId(entry: StoredPet): StoredPet {
  return { ...entry, id: suffixedId(entry.id, [entry.source, entry.id]) };
}

/** Names that start with a dot are the installers' own. */
function entriesOf({ source, folder }: PetsFolder): StoredPet[] {
  const names = namesIn(folder).filter((name) => !name.startsWith('.'));
  return names.map((name) => ({ id: name, source, folder: path.join(folder, name) }));
}
