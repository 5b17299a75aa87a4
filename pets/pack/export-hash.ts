import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Fields } from '../base/json';
import type { Pack } from './read';

/**
 * Ties an export to the sheet that it was made from, since it may have another name, sheet and fields than its pet.
 * Any edit to the export breaks the tie, so an edited one is judged like any other pack.
 */
export function exportHashOf(fields: Fields, sheet: Buffer, sourceFile: string): string {
  return createHash('sha256')
    .update(JSON.stringify({ ...fields, exportHash: undefined }))
    .update(sheet)
    .update(readFileSync(sourceFile))
    .digest('hex')
    .slice(0, 32);
}

export function isExportOf({ manifest: { fields }, image }: Pack, id: string, sourceFile: string): boolean {
  return fields.id === id && fields.exportHash === exportHashOf(fields, readFileSync(image), sourceFile);
}
