import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Machine } from '../base/machine';
import { isExportOf } from '../pack/export-hash';
import { suffixedId } from '../pack/ids';
import { type Manifest, statedId, statedName } from '../pack/manifest';
import { type Pack, readManifest, readPack } from '../pack/read';
import { isSameSheet } from '../pack/same-sheet';
import { DEFAULT_PET_ALIAS } from '../pet';
import { type StoredPet, storedPets } from './locate';
import { isHatched, type Origin, readOrigin } from './origin';
import { findPet, petFolders } from './store';

/** Whether a pack is a pet that the user already has. In doubt it is not: two pets are better than a lost one. */

export interface Earlier extends StoredPet {
  /** Absent when it cannot be read. */
  manifest?: Manifest;
  origin?: Origin;
  isWhole: boolean;
  hasSameSheet: boolean;
  /** The pack is this pet's own export. */
  isExported: boolean;
}

/** The installed pets of which the pack is a copy or a later version, the likeliest first. */
export function earlierVersionsOf(machine: Machine, pack: Pack, fromCatalog: boolean): Earlier[] {
  const versions = storedPets(petFolders(machine))
    .filter(({ id, source, folder }) => source === 'installed' && path.basename(folder) === id)
    .map((stored): Earlier => {
      const whole = readable(() => readPack(stored.folder));
      return {
        ...stored,
        manifest: whole?.manifest ?? readable(() => readManifest(stored.folder)),
        origin: readOrigin(stored),
        isWhole: whole !== undefined,
        hasSameSheet: isSameSheet(pack.image, whole?.image),
        isExported: whole !== undefined && isExportOf(pack, stored.id, whole.image),
      };
    })
    .filter((earlier) => earlier.isExported || isSamePet(pack.manifest, fromCatalog, earlier));
  // There are several where the user kept both.
  const likeness = ({ hasSameSheet, manifest }: Earlier): number =>
    [
      hasSameSheet,
      manifest?.displayName === pack.manifest.displayName,
      manifest?.description === pack.manifest.description,
    ].filter(Boolean).length;
  return versions.sort((a, b) => likeness(b) - likeness(a));
}

function isSamePet(next: Manifest, fromCatalog: boolean, earlier: Earlier): boolean {
  const { manifest, origin, hasSameSheet } = earlier;
  const packId = origin?.packId ?? earlier.id;
  const hasSameId = next.id === packId || next.id === earlier.id;
  // Without an id of its own, a pack is called after a folder such as `package`, which proves nothing.
  const ownsId = fromCatalog || statedId(next.fields) !== undefined;
  const name = statedName(next.fields);
  const hasSameName = [next.displayName, name || packId].some((each) => each === manifest?.displayName);
  if (hasSameSheet) return ownsId ? hasSameId : hasSameName;
  if (!hasSameId || isHatched(earlier)) return false;
  // Installing it again is the cure for a broken pet.
  if (!manifest) return ownsId;
  if (origin && (origin.fromCatalog || fromCatalog)) return origin.fromCatalog === fromCatalog;
  const { author } = manifest.fields;
  if (!hasSameName || (author && !isDeepStrictEqual(author, next.fields.author))) return false;
  // A description that only repeats the name says nothing more.
  const isDescribed = next.description !== '' && next.description !== name;
  return ownsId || (name !== '' && isDescribed && next.description === manifest.description);
}

/** The pack's own id, unless that would hide or replace another pet. */
export function freeIdFor(machine: Machine, { manifest, image }: Pack): string {
  const isFree = (id: string): boolean => {
    const holder = findPet(machine, id);
    return holder
      ? holder.source !== 'installed' && isSameSheet(image, holder.image)
      : id !== DEFAULT_PET_ALIAS;
  };
  let { id } = manifest;
  while (!isFree(id)) {
    const sheet = createHash('sha256').update(readFileSync(image)).digest('hex');
    id = suffixedId(manifest.id, [id, manifest.displayName, sheet]);
  }
  return id;
}

/** Gives the id of the user's pet that an entry of the catalog is. Another pet with the entry's id does not count. */
export function catalogMatcher(
  machine: Machine,
): (entry: { id: string; displayName: string }) => string | undefined {
  const downloaded = new Map<string, StoredPet>();
  const unrecorded = new Map<string, StoredPet>();
  for (const stored of storedPets(petFolders(machine))) {
    const origin = readOrigin(stored);
    if (origin?.fromCatalog) downloaded.set(origin.packId, stored);
    else if (!origin && !isHatched(stored)) unrecorded.set(stored.id, stored);
  }
  return ({ id, displayName }) => {
    const stored = downloaded.get(id) ?? unrecorded.get(id);
    const name = stored && readable(() => readPack(stored.folder))?.manifest.displayName;
    return name && (downloaded.has(id) || name === displayName) ? stored.id : undefined;
  };
}

function readable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
