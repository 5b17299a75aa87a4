import { readFile } from 'node:fs/promises';
import { WEBP } from 'image-size/types/webp';
import { t } from '../base/l10n';
import { damagedSheetError } from './image';
import { packError } from './manifest';
import { inspectPng } from './png';
import { inspectWebp } from './webp';

/** Reads the whole of an image that `measureImage` took, so it is for importing and not for listing. */
export async function requirePixels(file: string): Promise<void> {
  const bytes = await readFile(file);
  const content = WEBP.validate(bytes) ? await inspectWebp(bytes) : await inspectPng(bytes);
  if (content === 'damaged') throw damagedSheetError();
  if (content === 'blank')
    throw packError(
      t('The sprite sheet is blank: every pixel is transparent. Export it again with the pet on it.'),
    );
}
