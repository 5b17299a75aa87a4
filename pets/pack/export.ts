import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import writeFileAtomic from 'write-file-atomic';
import { ZipFile } from 'yazl';
import { PetError, systemCause } from '../base/errors';
import { onceReleased } from '../base/held-open';
import { type Fields, textOf } from '../base/json';
import { t } from '../base/l10n';
import { plainText } from '../base/plain-text';
import { convertInThread, type DrawingEnv } from '../drawing/in-thread';
import type { Pet } from '../pet';
import { ANIMATION_NAMES, lookCell, type Sheet, STANDARD_SHEET } from '../sheet';
import { locatePet } from '../store/locate';
import { petFolders } from '../store/store';
import { exportHashOf } from './export-hash';
import { requirePixels } from './pixels';
import { readManifest } from './read';
import { isStillWebpWithAlpha } from './webp';

/** The desktop app takes a zip of 50 MiB. Only padding makes a standard sheet nearly that large. */
const MAX_COPIED_BYTES = 49 * 1024 * 1024;
/** Other apps ignore these, but the pack's author should stay with it. */
const CREDITS = ['author', 'license', 'source', 'sourceUrl', 'xHandle'];

const refusal = (message: string): PetError => new PetError('export_failed', message);

/** Under its own id, a built-in pet could not be imported here, and in Codex's folder it would hide the original. */
export function exportedId({ id, source }: Pet): string {
  return source === 'built-in' ? `${id}-openpets` : id;
}

function isStandardGrid({ columns, rows, cellWidth, cellHeight, animations }: Sheet): boolean {
  return (
    !animations &&
    columns === STANDARD_SHEET.columns &&
    cellWidth === STANDARD_SHEET.cellWidth &&
    cellHeight === STANDARD_SHEET.cellHeight &&
    [ANIMATION_NAMES.length, STANDARD_SHEET.rows].includes(rows)
  );
}

async function standardImage(bundles: string, pet: Pet): Promise<Buffer> {
  const file = pet.image ?? path.join(bundles, 'pets', pet.id, 'spritesheet.webp');
  if (pet.image) await requirePixels(pet.image);
  const image = await readFile(file);
  if (isStandardGrid(pet.sheet) && isStillWebpWithAlpha(image) && image.length <= MAX_COPIED_BYTES)
    return image;
  const converted = await convertInThread(bundles, image, pet.sheet);
  if (converted) return Buffer.from(converted);
  throw refusal(
    t(
      '"{0}" cannot be exported: its sprite sheet is an animation or has empty frames, and other apps need one still image. Save it as one, and import it again.',
      pet.id,
    ),
  );
}

/** Other apps count UTF-16 units, and we count characters. */
function within(text: string, units: number): string {
  return text.slice(0, units).replace(/[\uD800-\uDBFF]$/, '');
}

function creditsOf({ machine }: DrawingEnv, { id }: Pet): Fields {
  const stored = locatePet(petFolders(machine), id);
  const fields = stored ? readManifest(stored.folder).fields : {};
  return Object.fromEntries(CREDITS.map((key) => [key, textOf(plainText(fields[key], 500))]));
}

async function zipOf(env: DrawingEnv, pet: Pet): Promise<Buffer> {
  const image = await standardImage(env.bundles, pet);
  const fields = {
    id: exportedId(pet),
    displayName: within(pet.displayName, 80),
    description: within(pet.description || pet.displayName, 500),
    spritesheetPath: 'spritesheet.webp',
    // The desktop app refuses a 1.
    spriteVersionNumber: lookCell(pet.sheet, 0) === undefined ? undefined : 2,
    ...creditsOf(env, pet),
  };
  const manifest = { ...fields, exportHash: pet.image && exportHashOf(fields, image, pet.image) };
  const zip = new ZipFile();
  // One date in every time zone, so that the same pet gives the same bytes.
  const options = { mtime: new Date(2000, 0, 1), forceDosTimestamp: true, mode: 0o100644, compress: false };
  zip.addBuffer(Buffer.from(`${JSON.stringify(manifest, null, 2)}\n`), 'pet.json', options);
  zip.addBuffer(image, manifest.spritesheetPath, options);
  zip.end();
  return buffer(zip.outputStream);
}

async function requireFree(file: string, mayReplace: boolean): Promise<void> {
  const stats = await stat(file).catch(() => undefined);
  if (stats && !stats.isFile())
    throw refusal(t('{0} is a folder or a device. Give the name of a file, such as pet.zip.', file));
  if (stats && !mayReplace)
    throw refusal(t('{0} exists, and was left as it is. Choose another name, or add --force.', file));
}

/** Writes, whole or not at all, a zip that Codex and the OpenPets desktop app accept. */
export async function exportPet(env: DrawingEnv, pet: Pet, file: string, mayReplace: boolean): Promise<void> {
  if (pet.problem) throw refusal(t('"{0}" is broken, so it cannot be exported. {1}', pet.id, pet.problem));
  const zip = await zipOf(env, pet);
  await requireFree(file, mayReplace);
  await onceReleased(() => writeFileAtomic(file, zip)).catch((error: unknown) => {
    // The error itself names the temporary file.
    throw refusal(t('Could not write {0}. {1}', file, systemCause(error)));
  });
}
