import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { t } from '../base/l10n';
import { isInside } from '../base/paths';
import { plainText } from '../base/plain-text';
import type { Sheet } from '../sheet';
import { sheetOf } from './geometry';
import { measureImage } from './image';
import { MAX_MANIFEST_BYTES, type Manifest, packError, parseManifest } from './manifest';

export interface Pack {
  manifest: Manifest;
  image: string;
  sheet: Sheet;
}

const DEFAULT_SHEET_NAMES = ['spritesheet.webp', 'spritesheet.png'] as const;

export function readManifest(folder: string, fallbackName = path.basename(folder)): Manifest {
  const manifestFile = fileInPack(folder, 'pet.json');
  if (statSync(manifestFile).size > MAX_MANIFEST_BYTES)
    throw packError(t('pet.json is larger than 128 KiB. Trim it.'));
  return parseManifest(readFileSync(manifestFile), fallbackName);
}

/** Throws an `invalid_pack` error that tells the pack's author what to change. */
export function readPack(folder: string, fallbackName?: string): Pack {
  const manifest = readManifest(folder, fallbackName);
  const defaultName = DEFAULT_SHEET_NAMES.find((name) => existsSync(path.join(folder, name)));
  const image = fileInPack(folder, manifest.sheetPath ?? defaultName ?? DEFAULT_SHEET_NAMES[0]);
  return { manifest, image, sheet: sheetOf(manifest.fields, measureImage(image)) };
}

function fileInPack(folder: string, name: string): string {
  const shown = `"${plainText(name, 80)}"`;
  const outside = packError(
    t("{0} leads outside the pack. Keep the file itself in the pack's folder.", shown),
  );
  const file = path.resolve(folder, name);
  if (path.win32.isAbsolute(name) || !isInside(folder, file)) throw outside;
  if (!existsSync(file))
    throw packError(t('The pack has no {0}. A pack is a folder with pet.json and a sprite sheet.', shown));
  if (!isInside(realpathSync.native(folder), realpathSync.native(file))) throw outside;
  if (!statSync(file).isFile()) throw packError(t('{0} is not a regular file. Replace it with one.', shown));
  return file;
}
