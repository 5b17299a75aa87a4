import { errorMessage, PetError } from '../base/errors';
import { type Fields, isFields, textOf } from '../base/json';
import { t } from '../base/l10n';
import { lineAt, plainText } from '../base/plain-text';
import { readSavedText } from '../base/text-encoding';
import { isPetId } from '../pet';
import { idFrom, slugOf } from './ids';

export const MAX_MANIFEST_BYTES = 128 * 1024;
/** Writing a manifest out takes a stack frame for each level. */
const MAX_DEPTH = 64;

export interface Manifest {
  id: string;
  displayName: string;
  description: string;
  /** As written, with forward slashes. Absent when the pack relies on the default name. */
  sheetPath?: string;
  fields: Fields;
}

export function packError(message: string): PetError {
  return new PetError('invalid_pack', message);
}

/** `fallbackName` is the folder's or archive's name, for the many packs that state no id. */
export function parseManifest(bytes: Buffer, fallbackName: string): Manifest {
  const fields = parseFields(readSavedText(bytes).text);
  if (isTooDeep(fields))
    throw packError(t('pet.json is nested more than {0} levels deep. Remove the nested field.', MAX_DEPTH));
  const name = statedName(fields);
  const id = idOf(fields, fallbackName);
  return {
    id,
    displayName: name || standInName(fields, fallbackName, id),
    description: plainText(fields.description, 500),
    sheetPath: (textOf(fields.spritesheetPath) ?? textOf(fields.spritesheet))?.trim().replaceAll('\\', '/'),
    fields,
  };
}

function parseFields(text: string): Fields {
  try {
    const fields: unknown = JSON.parse(text);
    if (isFields(fields)) return fields;
  } catch (error) {
    // The parser names the position of most mistakes.
    const position = /at position (\d+)/.exec(errorMessage(error))?.[1];
    const line = position && lineAt(text, Number(position));
    if (line)
      throw packError(
        t('pet.json has a mistake in line {0}. Look for a comment, a stray comma or a stray quote.', line),
      );
  }
  throw packError(
    t(
      'pet.json is not a JSON object. Check that it is not empty, and has no comment, stray comma or stray quote.',
    ),
  );
}

function isTooDeep(fields: Fields): boolean {
  let level: object[] = [fields];
  for (let depth = 0; depth < MAX_DEPTH && level.length > 0; depth += 1) {
    level = level
      .flatMap((parent): unknown[] => Object.values(parent))
      .filter((value) => typeof value === 'object' && value !== null);
  }
  return level.length > 0;
}

/** It need not be a valid id. */
export function statedId({ id }: Fields): string | undefined {
  return textOf(typeof id === 'number' ? String(id) : textOf(id)?.trim().toLowerCase());
}

export function statedName(fields: Fields): string {
  return plainText(fields.displayName, 80) || plainText(fields.name, 80);
}

function idOf(fields: Fields, fallbackName: string): string {
  const [stated, name] = [statedId(fields), statedName(fields)];
  if (stated) return isPetId(stated) ? stated : idFrom(stated);
  return [fallbackName, name].map(slugOf).find(isPetId) ?? idFrom(name || fallbackName);
}

/** A pack without a name goes by its id, as written: `My Pet` and `小猫` read better than what is made from them. */
function standInName(fields: Fields, fallbackName: string, id: string): string {
  const written = textOf(fields.id) ?? (slugOf(fallbackName) === id ? id : fallbackName);
  return plainText(written, 80) || id;
}
