import { readdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { readJsonFile } from '../base/json-file';
import type { Machine } from '../base/machine';
import type { Drawings } from '../drawing/hatchling-sheet';
import { type DrawingEnv, drawInThread } from '../drawing/in-thread';
import { idFrom } from '../pack/ids';
import { withScratchFolder } from '../pack/open';
import { readPack } from '../pack/read';
import { DEFAULT_PET_ALIAS, HATCHED_FILES, type Pet } from '../pet';
import { namePet, requirePet } from '../store/naming';
import { requireWritablePreferences } from '../store/preferences';
import { withPetsLocked, writePack } from '../store/shelf';
import { findPet, installedPetsFolder } from '../store/store';
import type { Recipe } from './recipe';
import { MAX_RECIPE_BYTES } from './recipe-file';

export interface Hatched {
  pet: Pet;
  /** False when this very recipe had been hatched before. */
  isNew: boolean;
}

/** Leaves room in an id for a number. */
const MAX_STEM_LENGTH = 56;
/** Windows cannot have a folder of such a name, and packs travel. */
const DEVICE_NAME = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

function freeId(machine: Machine, name: string): string {
  const stem = idFrom(name).slice(0, MAX_STEM_LENGTH);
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

function install(machine: Machine, id: string, recipe: Recipe, drawings: Drawings): Promise<void> {
  const { description, webp, vector, asleep } = drawings;
  const manifest = { id, displayName: recipe.name, description, spriteVersionNumber: 2 };
  return withScratchFolder(async (folder) => {
    await writeFile(path.join(folder, 'pet.json'), JSON.stringify(manifest));
    await writeFile(path.join(folder, 'spritesheet.webp'), webp);
    return writePack(machine, readPack(folder), {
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
  return withPetsLocked(machine, async () => {
    const twin = await hatchedFrom(machine, recipe);
    if (twin?.drawings) return { pet: twin, isNew: false };
    const id = twin?.id ?? freeId(machine, recipe.name);
    await install(machine, id, recipe, drawings);
    if (!twin) await namePet(machine, id, recipe.name);
    return { pet: requirePet(machine, id), isNew: true };
  });
}
