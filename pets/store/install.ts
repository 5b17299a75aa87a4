import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { PetError } from '../base/errors';
import { move } from '../base/held-open';
import { t } from '../base/l10n';
import { withLock } from '../base/lock';
import type { Machine } from '../base/machine';
import { requireOwnHome } from '../base/own-home';
import { plainText } from '../base/plain-text';
import { Catalog } from '../catalog/catalog';
import { catalogError, download, type Transfer } from '../catalog/download';
import { type PackKind, withPack, withScratchFolder } from '../pack/open';
import { type Pack, readPack } from '../pack/read';
import { standardForm } from '../pack/standard';
import type { Pet } from '../pet';
import { choicesIn, setChoice } from './choices';
import { requireWritablePreferences, updatePreferences } from './preferences';
import { findPet, installedPetsFolder } from './store';

const STAGING_NAME = '.new';
const REPLACED_PREFIX = '.old-';

export function installFromPath(machine: Machine, source: string, kind?: PackKind): Promise<Pet> {
  return withPack(source, kind, (pack) => installPack(machine, pack));
}

export async function installFromCatalog(
  machine: Machine,
  id: string,
  transfer: Transfer = {},
  catalog = new Catalog(machine, transfer.signal),
): Promise<Pet> {
  const bytes = await download(machine, 'zip', (await catalog.find(id)).zip, transfer);
  return withScratchFolder(async (folder) => {
    const file = path.join(folder, `${id}.zip`);
    await writeFile(file, bytes);
    return withPack(file, 'zip', (pack) => {
      // Else one catalog entry could replace another installed pet.
      if (pack.manifest.fields.id && pack.manifest.id !== id)
        throw catalogError(t('The download holds another pet than "{0}". Report it to the catalog.', id));
      return installPack(machine, { ...pack, manifest: { ...pack.manifest, id } });
    });
  });
}

export async function removePet(machine: Machine, id: string): Promise<Pet> {
  const pet = findPet(machine, id);
  if (!pet)
    throw new PetError(
      'pet_not_installed',
      t('No pet "{0}" is installed. "openpets pets" lists them.', plainText(id, 64)),
    );
  if (pet.source !== 'installed') {
    const causes = {
      'built-in': t('It is built in.'),
      codex: t('It belongs to Codex; remove it there.'),
      desktop: t('It belongs to the OpenPets desktop app; remove it there.'),
    };
    throw new PetError('read_only_pet', t('"{0}" cannot be removed. {1}', id, causes[pet.source]));
  }
  requireWritablePreferences(machine);
  await rm(path.join(installedPetsFolder(machine), id), { recursive: true });
  if (findPet(machine, id)) return pet;
  await updatePreferences(machine, (preferences) => {
    if (preferences.defaultPet === id) preferences.defaultPet = undefined;
    delete preferences.petNames[id];
    for (const choice of choicesIn(preferences))
      if (choice.pet === id) setChoice(preferences, choice, undefined);
  });
  return pet;
}

/** Stores a checked pack as a standard one, replacing an installed pet of that id only once the copy is whole. */
export async function installPack(
  machine: Machine,
  pack: Pack,
  beside: Record<string, string> = {},
): Promise<Pet> {
  const { id } = pack.manifest;
  const { manifestText, spritesheetPath } = standardForm(pack);
  const petsFolder = installedPetsFolder(machine);
  requireOwnHome(machine);
  await mkdir(petsFolder, { recursive: true, mode: 0o700 });
  const [folder, staging] = [path.join(petsFolder, id), path.join(petsFolder, STAGING_NAME)];
  await withLock(path.join(petsFolder, '.shelf'), async () => {
    await tidy(petsFolder);
    try {
      await mkdir(staging, { mode: 0o700 });
      await copyFile(pack.image, path.join(staging, spritesheetPath));
      await chmod(path.join(staging, spritesheetPath), 0o600);
      await writeFile(path.join(staging, 'pet.json'), manifestText, { mode: 0o600 });
      for (const [name, text] of Object.entries(beside))
        await writeFile(path.join(staging, name), text, { mode: 0o600 });
      readPack(staging, id);
      if (existsSync(folder)) await move(folder, path.join(petsFolder, REPLACED_PREFIX + id));
      await move(staging, folder);
    } finally {
      await tidy(petsFolder);
    }
  });
  const pet = findPet(machine, id);
  if (!pet)
    throw new PetError('install_failed', t('The pet was removed while it was being installed. Try again.'));
  return pet;
}

/** Clears what an install leaves, also one that was killed. A pet whose successor never came is put back. */
async function tidy(petsFolder: string): Promise<void> {
  for (const name of await readdir(petsFolder)) {
    const [leftover, pet] = [
      path.join(petsFolder, name),
      path.join(petsFolder, name.slice(REPLACED_PREFIX.length)),
    ];
    const isReplaced = name.startsWith(REPLACED_PREFIX);
    if (isReplaced && !existsSync(pet)) await move(leftover, pet);
    else if (isReplaced || name === STAGING_NAME) await rm(leftover, { recursive: true, force: true });
  }
}
