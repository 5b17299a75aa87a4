import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { errorCode, PetError } from '../base/errors';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import { isSamePath } from '../base/paths';
import { realPathOf } from '../base/real-path';
import { stopIfCancelled, unlessCancelled } from '../catalog/cancel';
import { Catalog } from '../catalog/catalog';
import { catalogError, download, type Transfer } from '../catalog/download';
import { packError, statedId, statedName } from '../pack/manifest';
import { type PackKind, withPack, withScratchFolder } from '../pack/open';
import type { Pack } from '../pack/read';
import { standardForm } from '../pack/standard';
import { isPetId, type Pet } from '../pet';
import { type Earlier, earlierVersionsOf, freeIdFor } from './identity';
import { isHatched, ORIGIN_FILE, originText, readOrigin } from './origin';
import { updatePreferences } from './preferences';
import { findPet } from './store';
import { isKept, replacedFolder, withPetsLocked, writePack } from './write';

export type Outcome =
  /** `takenId` is the id that the pack asked for, where another pet had it. */
  | { kind: 'added'; takenId?: string }
  /** `keptIn` is absent where the replaced version cannot be had back. */
  | { kind: 'updated'; replacedName: string; keptIn?: string }
  | { kind: 'unchanged' };

export interface Installed extends Pet {
  outcome: Outcome;
}

/** `kept` is a version that an update replaced. It comes back as a pet of its own, and updates none. */
type Source = 'file' | 'catalog' | 'kept';

export function installFromPath(machine: Machine, source: string, kind?: PackKind): Promise<Installed> {
  return withPack(source, kind, (pack) => {
    const { id } = pack.manifest;
    const folder = replacedFolder(machine, id);
    if (!isSamePath(realPathOf(folder), realPathOf(path.dirname(pack.image))))
      return addOrUpdate(machine, pack, 'file');
    const packId = readOrigin({ id, source: 'installed', folder })?.packId;
    const manifest = { ...pack.manifest, id: isPetId(packId) ? packId : id };
    return addOrUpdate(machine, { ...pack, manifest }, 'kept');
  });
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
      return addOrUpdate(machine, { ...pack, manifest }, 'catalog', transfer.signal);
    }).catch((error: unknown) => {
      // Such a message tells the pack's author what to change, which the user cannot do.
      if (errorCode(error) !== 'invalid_pack') throw error;
      throw packError(
        t('The catalog\'s pack for "{0}" is damaged or not valid. Report it to the catalog.', id),
      );
    });
  });
}

function addOrUpdate(machine: Machine, pack: Pack, source: Source, signal?: AbortSignal): Promise<Installed> {
  return withPetsLocked(machine, async () => {
    const fromCatalog = source === 'catalog';
    const versions = earlierVersionsOf(machine, pack, fromCatalog);
    const same = versions.find((version) => isUnchanged(version, pack));
    const earlier = same ?? (source === 'kept' ? undefined : versions[0]);
    const origin = originText({
      packId: earlier?.origin?.packId ?? pack.manifest.id,
      fromCatalog: fromCatalog || Boolean(earlier?.hasSameSheet && earlier.origin?.fromCatalog),
    });
    if (same) {
      if (fromCatalog) await writeFile(path.join(same.folder, ORIGIN_FILE), origin, { mode: 0o600 });
      return { ...installedPet(machine, same.id), outcome: { kind: 'unchanged' } };
    }
    const id = earlier?.id ?? freeIdFor(machine, pack);
    const outcome: Outcome = earlier
      ? updateOf(machine, earlier, pack)
      : { kind: 'added', takenId: id === pack.manifest.id ? undefined : pack.manifest.id };
    // A pet whose folder was deleted by hand has left its name behind.
    if (!findPet(machine, id)) await updatePreferences(machine, ({ petNames }) => delete petNames[id]);
    await writePack(machine, placed(pack, id, earlier), { [ORIGIN_FILE]: origin }, () =>
      stopIfCancelled(signal),
    );
    return { ...installedPet(machine, id), outcome };
  });
}

/** The pack under the id that it gets here. One without a name keeps that of its earlier version. */
function placed(pack: Pack, id: string, earlier: Earlier | undefined): Pack {
  const { manifest } = pack;
  const displayName = statedName(manifest.fields) || earlier?.manifest?.displayName || manifest.displayName;
  return { ...pack, manifest: { ...manifest, id, displayName } };
}

/** A pack with a hatched pet's sheet is that pet, and must not cost it its recipe. */
function isUnchanged(earlier: Earlier, pack: Pack): boolean {
  if (earlier.isExported) return true;
  const fields: unknown = JSON.parse(standardForm(placed(pack, earlier.id, earlier)).manifestText);
  return earlier.hasSameSheet && (isHatched(earlier) || isDeepStrictEqual(fields, earlier.manifest?.fields));
}

function updateOf(machine: Machine, { id, folder, manifest, isWhole }: Earlier, pack: Pack): Outcome {
  const keptIn = isWhole && isKept(machine, id, folder, pack.image) ? replacedFolder(machine, id) : undefined;
  return { kind: 'updated', replacedName: manifest?.displayName ?? id, keptIn };
}

function installedPet(machine: Machine, id: string): Pet {
  const pet = findPet(machine, id);
  if (!pet)
    throw new PetError('install_failed', t('The pet was removed while it was being installed. Try again.'));
  return pet;
}

/** A pet that the user named goes by that name, whatever its versions are called. */
export function describeReplaced({ displayName, isNamed }: Pet, replacedName: string): string {
  return isNamed || replacedName === displayName
    ? t('This version replaced the earlier one.')
    : t('This version replaced the earlier one, which was called "{0}".', replacedName);
}

/** What an install did, for the user. */
export function describeInstall(pet: Installed): string {
  const { id, displayName, outcome } = pet;
  if (outcome.kind === 'unchanged') return t('{0} is already installed. Nothing was changed.', displayName);
  if (outcome.kind === 'updated')
    return `${t('{0} is updated.', displayName)} ${describeReplaced(pet, outcome.replacedName)}`;
  return outcome.takenId
    ? t('{0} is installed as "{1}", since another pet has the id "{2}".', displayName, id, outcome.takenId)
    : t('{0} is installed.', displayName);
}
