import { t } from '../base/l10n';
import { petIdRule } from '../pet';
import { MAX_MANIFEST_BYTES, packError, statedId } from './manifest';
import type { Pack } from './read';

/** The pack as it is stored, with every field filled in. Throws for a pack that can be read but not stored. */
export function standardForm({ manifest, image }: Pack): { manifestText: string; spritesheetPath: string } {
  const { id, displayName, description, fields } = manifest;
  // Any other id can be mended, but this one was meant to reach outside the pets' folder.
  if (/^[/\\]|\.\.[/\\]/.test(statedId(fields) ?? ''))
    throw packError(t('The "id" in pet.json is not valid. {0}', petIdRule()));
  const spritesheetPath = /\.png$/i.test(image) ? 'spritesheet.png' : 'spritesheet.webp';
  const manifestText = JSON.stringify({ ...fields, id, displayName, description, spritesheetPath });
  if (Buffer.byteLength(manifestText) > MAX_MANIFEST_BYTES)
    throw packError(
      t('pet.json would be larger than 128 KiB once it is installed with every field filled in. Trim it.'),
    );
  return { manifestText, spritesheetPath };
}
