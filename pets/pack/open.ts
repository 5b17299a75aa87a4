import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { t } from '../base/l10n';
import { packError } from './manifest';
import { requirePixels } from './pixels';
import { type Pack, readPack } from './read';
import { standardForm } from './standard';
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

/**
 * Opens a folder, its pet.json or a zip, and refuses all that installing would, so that validating agrees with it.
 * The pack's files only exist until `work` is done.
 */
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
  const checkThenWork = async (pack: Pack): Promise<T> => {
    standardForm(pack);
    await requirePixels(pack.image);
    return work(pack);
  };
  if (stats.isDirectory()) return checkThenWork(readPack(source));
  if (path.basename(source) === 'pet.json') return checkThenWork(readPack(path.dirname(source)));
  return withScratchFolder(async (folder) => {
    const topFolder = await unzipPack(source, folder);
    return checkThenWork(readPack(folder, topFolder ?? path.parse(source).name));
  });
}
