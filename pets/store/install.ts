import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { PetError } from '../base/errors';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import { stopIfCancelled, unlessCancelled } from '../catalog/cancel';
import { Catalog } from '../catalog/catalog';
import { catalogError, download, type Transfer } from '../catalog/download';
import { statedId, statedName } from '../pack/manifest';
import { type PackKind, withPack, withScratchFolder } from '../pack/open';
import type { Pack } from '../pack/read';
import { standardForm } from '../pack/standard';
import { isPetId, type Pet } from '../pet';
import { type Earlier, earlierVersionOf, freeIdFor } from './identity';
import { isHatched, ORIGIN_FILE, originText, readOrigin } from './origin';
import { replacedFolder, withPetsLocked, writePack } from './shelf';
import { findPet } from './store';

export type Outcome =
  /** `takenId` is the id that the pack asked for, where another pet had it. */
  | { kind: 'added'; takenId?: string }
  | { kind: 'updated'; replacedName: string; keptIn: string; canRestore: boolean }
  | { kind: 'unchanged' };

export interface Installed extends Pet {
  outcome: Outcome;
}

export function installFromPath(machine: Machine, source: string, kind?: PackKind): Promise<Installed> {
  return withPack(source, kind, (pack) => addOrUpdate(machine, pack, false));
}

export async function installFromCatalog(
  machine: Machine,
  id: string,
  transfer: Transfer = {},
  catalog = new Catalog(machine, transfer.signal),
): Promise<Installed> {
  // A catalog that others share goes on loading for them.
  const { zip, displayName } = await unlessCancelled(catalog.find(id), transfer.signal);
  const bytes = await download(machine, 'zip', zip, transfer);
  return withScratchFolder(async (folder) => {
    const file = path.join(folder, `${id}.zip`);
    await writeFile(file, bytes);
    return withPack(file, 'zip', (pack) => {
      const { fields } = pack.manifest;
      const stated = statedId(fields);
      if (isPetId(stated) && stated !== id)
        throw catalogError(t('The download holds another pet than "{0}". Report it to the catalog.', id));
      const manifest = { ...pack.manifest, id, displayName: statedName(fields) || displayName };
      return addOrUpdate(machine, { ...pack, manifest }, true, transfer.signal);
    });
  });
}

/** Brings back the version that an update replaced, as a pet of its own. */
export function restoreReplaced(machine: Machine, id: string): Promise<Pet> {
  const folder = replacedFolder(machine, id);
  const packId = readOrigin({ id, source: 'installed', folder })?.packId ?? id;
  return withPack(folder, 'folder', (pack) =>
    withPetsLocked(machine, async () => {
      const manifest = { ...pack.manifest, id: freeIdFor(machine, pack) };
      await writePack(
        machine,
        { ...pack, manifest },
        { [ORIGIN_FILE]: originText({ packId, fromCatalog: false }) },
      );
      return installedPet(machine, manifest.id);
    }),
  );
}

function addOrUpdate(
  machine: Machine,
  pack: Pack,
  fromCatalog: boolean,
  signal?: AbortSignal,
): Promise<Installed> {
  return withPetsLocked(machine, async () => {
    const { id: wantedId, displayName, fields } = pack.manifest;
    const earlier = earlierVersionOf(machine, pack, fromCatalog);
    const id = earlier?.id ?? freeIdFor(machine, pack);
    const name = statedName(fields) || earlier?.manifest?.displayName || displayName;
    const placed = { ...pack, manifest: { ...pack.manifest, id, displayName: name } };
    const origin = originText({ packId: earlier?.origin?.packId ?? wantedId, fromCatalog });
    if (earlier && isUnchanged(earlier, placed)) {
      if (fromCatalog) await writeFile(path.join(earlier.folder, ORIGIN_FILE), origin, { mode: 0o600 });
      return { ...installedPet(machine, id), outcome: { kind: 'unchanged' } };
    }
    await writePack(machine, placed, { [ORIGIN_FILE]: origin }, () => stopIfCancelled(signal));
    const replacedName = earlier?.manifest?.displayName ?? id;
    const outcome: Outcome = earlier
      ? { kind: 'updated', replacedName, keptIn: replacedFolder(machine, id), canRestore: earlier.isWhole }
      : { kind: 'added', takenId: id === wantedId ? undefined : wantedId };
    return { ...installedPet(machine, id), outcome };
  });
}

/** A hatched pet's export is that pet, and must not cost it its recipe. */
function isUnchanged(earlier: Earlier, pack: Pack): boolean {
  const fields: unknown = JSON.parse(standardForm(pack).manifestText);
  return earlier.hasSameSheet && (isHatched(earlier) || isDeepStrictEqual(fields, earlier.manifest?.fields));
}

function installedPet(machine: Machine, id: string): Pet {
  const pet = findPet(machine, id);
  if (!pet)
    throw new PetError('install_failed', t('The pet was removed while it was being installed. Try again.'));
  return pet;
}

/** What an install did, for the user. */
export function describeInstall({ id, displayName, outcome }: Installed): string {
  if (outcome.kind === 'unchanged') return t('{0} is already installed. Nothing was changed.', displayName);
  if (outcome.kind === 'updated')
    return t('{0} is updated. It replaced the installed "{1}".', displayName, outcome.replacedName);
  return outcome.takenId
    ? t('{0} is installed as "{1}", since another pet has the id "{2}".', displayName, id, outcome.takenId)
    : t('{0} is installed.', displayName);
}
