import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { move } from '../base/held-open';
import { withLock } from '../base/lock';
import type { Machine } from '../base/machine';
import { requireOwnHome } from '../base/own-home';
import { type Pack, readPack } from '../pack/read';
import { isSameSheet, sheetFileIn } from '../pack/same-sheet';
import { standardForm } from '../pack/standard';
import { installedPetsFolder } from './store';

/** Writes the folder of installed pets, so that a failure or a kill at any step loses none. */

const STAGING_NAME = '.new';
const REPLACED_PREFIX = '.old-';

/** Holds the version of a pet that an update replaced. */
export function replacedFolder(machine: Machine, id: string): string {
  return path.join(installedPetsFolder(machine), '.replaced', id);
}

/** Whether the version in `folder` is kept when one with `nextSheet` replaces it. Mere words never push out a picture. */
export function isKept(machine: Machine, id: string, folder: string, nextSheet: string | undefined): boolean {
  const keptSheet = sheetFileIn(replacedFolder(machine, id));
  return !keptSheet || isSameSheet(keptSheet, nextSheet) || !isSameSheet(sheetFileIn(folder), nextSheet);
}

/** Keeps other installs and removals out, so that an id which `work` finds free stays free. */
export async function withPetsLocked<T>(machine: Machine, work: () => Promise<T>): Promise<T> {
  const petsFolder = installedPetsFolder(machine);
  requireOwnHome(machine);
  await mkdir(petsFolder, { recursive: true, mode: 0o700 });
  return withLock(path.join(petsFolder, '.shelf'), async () => {
    await tidy(machine);
    try {
      return await work();
    } finally {
      await tidy(machine);
    }
  });
}

/** Stores a checked pack as a standard one, under the lock. It takes an installed pet's place only once it is whole. */
export async function writePack(
  machine: Machine,
  pack: Pack,
  beside: Record<string, string>,
  beforeSwap?: () => void,
): Promise<void> {
  const { id } = pack.manifest;
  const { manifestText, spritesheetPath } = standardForm(pack);
  const petsFolder = installedPetsFolder(machine);
  const [folder, staging] = [path.join(petsFolder, id), path.join(petsFolder, STAGING_NAME)];
  await mkdir(staging, { mode: 0o700 });
  await copyFile(pack.image, path.join(staging, spritesheetPath));
  await chmod(path.join(staging, spritesheetPath), 0o600);
  for (const [name, text] of Object.entries({ 'pet.json': manifestText, ...beside }))
    await writeFile(path.join(staging, name), text, { mode: 0o600 });
  readPack(staging, id);
  beforeSwap?.();
  if (existsSync(folder)) await move(folder, path.join(petsFolder, REPLACED_PREFIX + id));
  await move(staging, folder);
}

/** Clears what an install leaves, also one that was killed. A pet whose successor never came is put back. */
async function tidy(machine: Machine): Promise<void> {
  const petsFolder = installedPetsFolder(machine);
  await rm(path.join(petsFolder, STAGING_NAME), { recursive: true, force: true });
  for (const name of (await readdir(petsFolder)).filter((entry) => entry.startsWith(REPLACED_PREFIX))) {
    const id = name.slice(REPLACED_PREFIX.length);
    const [old, pet] = [path.join(petsFolder, name), path.join(petsFolder, id)];
    if (!isKept(machine, id, old, sheetFileIn(pet))) {
      await rm(old, { recursive: true, force: true });
      continue;
    }
    const place = existsSync(pet) ? replacedFolder(machine, id) : pet;
    await rm(place, { recursive: true, force: true });
    await mkdir(path.dirname(place), { recursive: true, mode: 0o700 });
    await move(old, place);
  }
}
