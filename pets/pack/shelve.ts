import { existsSync } from 'node:fs';
import { chmod, copyFile, mkdir, mkdtemp, rename, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { PetError } from '../errors';
import { t } from '../l10n';
import { withLock } from '../lock';
import type { Machine } from '../machine';
import { BUILT_IN_PETS, DEFAULT_PET_ALIAS, type Pet } from '../pet';
import { findPet, installedPetsFolder } from '../store';
import { packError } from './manifest';
import { type Pack, readPack } from './read';
import { unzipPack } from './unzip';

export type PackKind = 'zip' | 'folder';

export async function withScratchFolder<T>(work: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(path.join(tmpdir(), 'pet-pack-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Opens a folder, its pet.json or a zip. The pack's files only exist until `work` is done. */
export async function withPack<T>(
  source: string,
  kind: PackKind | undefined,
  work: (pack: Pack) => Promise<T>,
): Promise<T> {
  const stats = await stat(source).catch(() => undefined);
  if (!stats?.isFile() && !stats?.isDirectory())
    throw packError(t('There is no folder or zip at {0}. Check the path.', source));
  if (kind && stats.isDirectory() !== (kind === 'folder'))
    throw packError(t('{0} is not a {1}. Check the path.', source, kind));
  if (stats.isDirectory()) return work(readPack(source));
  if (path.basename(source) === 'pet.json') return work(readPack(path.dirname(source)));
  return withScratchFolder(async (folder) => {
    const topFolder = await unzipPack(source, folder);
    return work(readPack(folder, topFolder ?? path.parse(source).name));
  });
}

/** Stores a checked pack as a standard one, replacing an installed pet of that id only once the copy is whole. */
export async function shelvePack(machine: Machine, { manifest, image }: Pack): Promise<Pet> {
  const { id, displayName, description, fields } = manifest;
  if (id === DEFAULT_PET_ALIAS || BUILT_IN_PETS.some((pet) => pet.id === id)) {
    throw packError(t('The id "{0}" belongs to a built-in pet. Choose another in pet.json.', id));
  }
  const shelf = installedPetsFolder(machine);
  await mkdir(shelf, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(path.join(shelf, '.new-'));
  const [folder, replaced] = [path.join(shelf, id), `${staging}-old`];
  try {
    const spritesheetPath = /\.png$/i.test(image) ? 'spritesheet.png' : 'spritesheet.webp';
    await copyFile(image, path.join(staging, spritesheetPath));
    await chmod(path.join(staging, spritesheetPath), 0o600);
    await writeFile(
      path.join(staging, 'pet.json'),
      JSON.stringify({ ...fields, id, displayName, description, spritesheetPath }),
      { mode: 0o600 },
    );
    readPack(staging, id);
    await withLock(path.join(shelf, '.shelf'), async () => {
      if (existsSync(folder)) await rename(folder, replaced);
      await rename(staging, folder).catch(async (error: unknown) => {
        if (existsSync(replaced)) await rename(replaced, folder);
        throw error;
      });
    });
  } finally {
    await Promise.all([staging, replaced].map((leftover) => rm(leftover, { recursive: true, force: true })));
  }
  const pet = findPet(machine, id);
  if (!pet)
    throw new PetError('install_failed', t('The pet was removed while it was being installed. Try again.'));
  return pet;
}
