import { plainText } from '../../pets/base/plain-text';

export const MAX_NAME_LENGTH = 60;

/** A session's name as it is kept and shown. */
export function cleanName(name: string | undefined): string {
  return plainText(name, MAX_NAME_LENGTH).trimEnd();
}
