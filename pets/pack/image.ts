import { statSync } from 'node:fs';
import { PNG } from 'image-size/types/png';
import { WEBP } from 'image-size/types/webp';
import { t } from '../base/l10n';
import { readRange } from '../base/small-file';
import { packError } from './manifest';

export const MAX_SHEET_BYTES = 100 * 1024 * 1024;

/** A v2 sheet at double scale fits; decoded, it takes 56 MB. */
const MAX_PIXELS = 16_000_000;
const MAX_SIDE = 8192;
const SAMPLE_BYTES = 256;

export interface ImageSize {
  width: number;
  height: number;
}

export type ImageContent = 'picture' | 'blank' | 'damaged';

/** Reads only the two ends of the file, so that listing hundreds of pets stays quick. */
export function measureImage(file: string): ImageSize {
  const bytes = statSync(file).size;
  if (bytes > MAX_SHEET_BYTES)
    throw packError(t('The sprite sheet is larger than 100 MiB. Export a smaller one.'));
  const head = readRange(file, 0, SAMPLE_BYTES);
  const tail = readRange(file, Math.max(0, bytes - SAMPLE_BYTES), bytes);
  if (head.includes('git-lfs')) {
    throw packError(
      t('The sprite sheet is a Git LFS pointer, not an image. Run "git lfs pull" or download the real file.'),
    );
  }
  const isPng = head.toString('latin1', 1, 4) === 'PNG';
  if (!isPng && !WEBP.validate(head))
    throw packError(t('The sprite sheet is not a PNG or WebP image. Export it as one.'));

  const size = sizeOf(isPng ? PNG : WEBP, head);
  if (size && (size.width * size.height > MAX_PIXELS || Math.max(size.width, size.height) > MAX_SIDE)) {
    throw packError(
      t(
        'The sprite sheet is {0} x {1}, over the limit of 16 megapixels and {2} a side. Scale it down.',
        size.width,
        size.height,
        MAX_SIDE,
      ),
    );
  }
  const isWhole = isPng ? tail.includes('IEND') : bytes >= head.readUInt32LE(4) + 8;
  if (!size || !isWhole) throw damagedSheetError();
  return size;
}

export function damagedSheetError(): Error {
  return packError(t('The sprite sheet is truncated or damaged. Download or export it again.'));
}

function sizeOf(format: typeof PNG, head: Buffer): ImageSize | undefined {
  try {
    const { width, height } = format.calculate(head);
    return width > 0 && height > 0 ? { width, height } : undefined;
  } catch {
    return undefined;
  }
}
