import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Catalog } from './catalog/catalog';
import { catalogError, download, type Transfer } from './catalog/download';
import { PetError } from './errors';
import { t } from './l10n';
import type { Machine } from './machine';
import { type PackKind, shelvePack, withPack, withScratchFolder } from './pack/shelve';
import type { Pet } from './pet';
import { plainText } from './plain-text';
import { updatePreferences } from './preferences';
import { findPet, installedPetsFolder } from './store';

export { Catalog, download, withPack };

export function installFromPath(machine: Machine, source: string, kind?: PackKind): Promise<Pet> {
  return withPack(source, kind, (pack) => shelvePack(machine, pack));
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
      return shelvePack(machine, { ...pack, manifest: { ...pack.manifest, id } });
    });
  });
}

const NOT_OURS = {
  'built-in': t('It is built in.'),
  codex: t('It belongs to Codex; remove it there.'),
  desktop: t('It belongs to the OpenPets desktop app; remove it there.'),
};

export async function removePet(machine: Machine, id: string): Promise<Pet> {
  const pet = findPet(machine, id);
  if (!pet)
    throw new PetError(
      'pet_not_installed',
      t('No pet "{0}" is installed. "openpets pets" lists them.', plainText(id, 64)),
    );
  if (pet.source !== 'installed')
    throw new PetError('read_only_pet', t('"{0}" cannot be removed. {1}', id, NOT_OURS[pet.source]));
  await rm(path.join(installedPetsFolder(machine), id), { recursive: true });
  if (findPet(machine, id)) return pet;
  updatePreferences(machine, (preferences) => {
    if (preferences.defaultPet === id) preferences.defaultPet = undefined;
    for (const choices of [preferences.agentPets, preferences.workspacePets]) {
      for (const [key, chosen] of Object.entries(choices)) if (chosen === id) delete choices[key];
    }
  });
  return pet;
}
