import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { namesIn } from '../base/folder-names';
import type { Machine } from '../base/machine';
import { isSamePath } from '../base/paths';
import { realPathOf } from '../base/real-path';
import type { Drawings } from '../drawing/hatchling-sheet';
import { type DrawingEnv, drawInThread } from '../drawing/in-thread';
import { idFrom } from '../pack/ids';
import { withScratchFolder } from '../pack/open';
import { readPack } from '../pack/read';
import { DEFAULT_PET_ALIAS, HATCHED_FILES, type Pet } from '../pet';
import { namePet } from '../store/name-pet';
import { requireWritablePreferences } from '../store/preferences';
import { findPet, installedPetsFolder, requirePet } from '../store/store';
import { withPetsLocked, writePack } from '../store/write';
import { drawnRecipe, recipeText } from './drawn';
import type { Recipe } from './recipe';

export interface Hatched {
  pet: Pet;
  /** False when this very recipe had been hatched before. */
  isNew: boolean;
  /** What it was drawn from before, where its own recipe was edited. */
  earlier?: Recipe;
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

function hatchedFrom(machine: Machine, recipe: Recipe): Pet | undefined {
  const folder = installedPetsFolder(machine);
  return namesIn(folder)
    .filter((id) => isDeepStrictEqual(drawnRecipe(path.join(folder, id)), recipe))
    .map((id) => findPet(machine, id))
    .find(Boolean);
}

export function recipeFileOf(machine: Machine, id: string): string {
  return path.join(installedPetsFolder(machine), id, HATCHED_FILES.recipe);
}

/** The hatched pet whose own recipe this file is. */
function ownerOf(machine: Machine, file: string): Pet | undefined {
  const real = realPathOf(file);
  const id = path.basename(path.dirname(real));
  return isSamePath(realPathOf(recipeFileOf(machine, id)), real) ? findPet(machine, id) : undefined;
}

function install(machine: Machine, id: string, recipe: Recipe, drawings: Drawings): Promise<void> {
  const { description, webp, vector, asleep } = drawings;
  const manifest = { id, displayName: recipe.name, description, spriteVersionNumber: 2 };
  return withScratchFolder(async (folder) => {
    await writeFile(path.join(folder, 'pet.json'), JSON.stringify(manifest));
    await writeFile(path.join(folder, 'spritesheet.webp'), webp);
    return writePack(machine, readPack(folder), {
      [HATCHED_FILES.recipe]: recipeText(recipe),
      [HATCHED_FILES.drawn]: recipeText(recipe),
      [HATCHED_FILES.vector]: vector,
      [HATCHED_FILES.asleep]: asleep,
    });
  });
}

/**
 * Installs the pet under an id that no other has. A pet is drawn again under its own id when it lost a file,
 * or when the recipe comes from its own `file`.
 */
export async function hatch(
  { machine, bundles }: DrawingEnv,
  recipe: Recipe,
  file?: string,
): Promise<Hatched> {
  const find = (): { pet?: Pet; drawn?: Recipe; isDone: boolean } => {
    const pet = (file ? ownerOf(machine, file) : undefined) ?? hatchedFrom(machine, recipe);
    const drawn = pet && drawnRecipe(path.join(installedPetsFolder(machine), pet.id));
    return { pet, drawn, isDone: pet?.drawings !== undefined && isDeepStrictEqual(drawn, recipe) };
  };
  const known = find();
  if (known.pet && known.isDone) return { pet: known.pet, isNew: false };
  requireWritablePreferences(machine);
  const drawings = await drawInThread(bundles, recipe);
  return withPetsLocked(machine, async () => {
    const { pet, drawn, isDone } = find();
    if (pet && isDone) return { pet, isNew: false };
    const id = pet?.id ?? freeId(machine, recipe.name);
    await install(machine, id, recipe, drawings);
    // A name that was given since stays, unless the recipe has a new one.
    if (drawn?.name !== recipe.name) await namePet(machine, id, recipe.name);
    return {
      pet: requirePet(machine, id),
      isNew: true,
      earlier: isDeepStrictEqual(drawn, recipe) ? undefined : drawn,
    };
  });
}
