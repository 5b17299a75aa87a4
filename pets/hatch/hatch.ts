import { createHash } from 'node:crypto';
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readJsonFile } from '../base/json-file';
import { withLock } from '../base/lock';
import type { Machine } from '../base/machine';
import type { Drawings } from '../drawing/hatchling-sheet';
import { type DrawingEnv, drawInThread } from '../drawing/in-thread';
import { withScratchFolder } from '../pack/open';
import { readPack } from '../pack/read';
import { DEFAULT_PET_ALIAS, HATCHED_FILES, type Pet } from '../pet';
import { installPack } from '../store/install';
import { namePet, requirePet } from '../store/naming';
import { requireWritablePreferences } from '../store/preferences';
import { findPet, installedPetsFolder } from '../store/store';
import type { Recipe } from './recipe';
import { MAX_RECIPE_BYTES } from './recipe-file';

export interface Hatched {
  pet: Pet;
  /** False when this very recipe had been hatched before. */
  isNew: boolean;
}

/** Windows cannot have a folder of such a name, and packs travel. */
const DEVICE_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

function freeId(machine: Machine, name: string): string {
  const letters = name.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const stem =
    letters
      .match(/[a-z0-9]+/g)
      ?.join('-')
      .slice(0, 48) ?? `pet-${createHash('sha256').update(name.normalize('NFC')).digest('hex').slice(0, 6)}`;
  for (let count = 1; ; count += 1) {
    const id = count === 1 ? stem : `${stem}-${count}`;
    if (id !== DEFAULT_PET_ALIAS && !DEVICE_NAME.test(id) && !findPet(machine, id)) return id;
  }
}

async function hatchedFrom(machine: Machine, recipe: Recipe): Promise<Pet | undefined> {
  const folder = installedPetsFolder(machine);
  const keptBy = (id: string): unknown =>
    readJsonFile(path.join(folder, id, HATCHED_FILES.recipe), MAX_RECIPE_BYTES);
  return (await readdir(folder).catch(() => []))
    .filter((id) => isDeepStrictEqual(keptBy(id), recipe))
    .map((id) => findPet(machine, id))
    .find(Boolean);
}

function install(machine: Machine, id: string, recipe: Recipe, drawings: Drawings): Promise<unknown> {
  const { description, webp, vector, asleep } = drawings;
  const manifest = { id, displayName: recipe.name, description, spriteVersionNumber: 2 };
  return withScratchFolder(async (folder) => {
    await writeFile(path.join(folder, 'pet.json'), JSON.stringify(manifest));
    await writeFile(path.join(folder, 'spritesheet.webp'), webp);
    return installPack(machine, readPack(folder), {
      [HATCHED_FILES.recipe]: `${JSON.stringify(recipe, null, 2)}\n`,
      [HATCHED_FILES.vector]: vector,
      [HATCHED_FILES.asleep]: asleep,
    });
  });
}

/** Installs the pet under an id that no other has. One that lost a file is drawn again under its own. */
export async function hatch({ machine, bundles }: DrawingEnv, recipe: Recipe): Promise<Hatched> {
  const known = await hatchedFrom(machine, recipe);
  if (known?.drawings) return { pet: known, isNew: false };
  requireWritablePreferences(machine);
  const drawings = await drawInThread(bundles, recipe);
  await mkdir(installedPetsFolder(machine), { recursive: true, mode: 0o700 });
  // Two hatchings at once would find the same id free.
  return withLock(path.join(installedPetsFolder(machine), '.hatching'), async () => {
    const twin = await hatchedFrom(machine, recipe);
    if (twin?.drawings) return { pet: twin, isNew: false };
    const id = twin?.id ?? freeId(machine, recipe.name);
    await install(machine, id, recipe, drawings);
    if (!twin) await namePet(machine, id, recipe.name);
    return { pet: requirePet(machine, id), isNew: true };
  });
}
