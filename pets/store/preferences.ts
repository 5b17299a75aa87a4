import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import { applyEdits, modify } from 'jsonc-parser';
import * as z from 'zod/mini';
import { PetError } from '../base/errors';
import { fieldsOf, isFields, mapValues } from '../base/json';
import { t } from '../base/l10n';
import { withLock } from '../base/lock';
import { type Machine, openPetsHome } from '../base/machine';
import { type OwnFile, readOwnFile } from '../base/own-file';
import { requireOwnHome } from '../base/own-home';
import { problemAt } from '../base/plain-text';
import { replaceFile } from '../base/replace-file';
import { decodeText } from '../base/text-encoding';
import { isPetId } from '../pet';

const FORMAT_VERSION = 1;

const choices = z.record(z.string(), z.unknown());

/** A value that is no pet's id is passed over, and stays in the file. */
const shape = z.partial(
  z.object({
    petNames: choices,
    agentPets: choices,
    workspacePets: choices,
    projectPets: z.record(z.string(), choices),
  }),
);

/** Kept in our home rather than in editor settings, so that every editor and the CLI agree. */
export interface Preferences {
  defaultPet?: string;
  /** By agent id. */
  agentPets: Record<string, string>;
  /** By workspace folder. */
  workspacePets: Record<string, string>;
  /** By agent id, then by project folder. */
  projectPets: Record<string, Record<string, string>>;
  /** The names that the user gave, by pet id. */
  petNames: Record<string, string>;
  /** Mirrors the editor's setting, so that the CLI and the socket honour it too. */
  catalogOff?: boolean;
}

export function preferencesFile(machine: Machine): string {
  return path.join(openPetsHome(machine), 'preferences.json');
}

function readStored(machine: Machine): OwnFile {
  return readOwnFile(preferencesFile(machine), { version: FORMAT_VERSION, maxBytes: 1024 * 1024, shape });
}

function textsByKey(value: unknown, isValid: (text: string) => boolean = () => true): Record<string, string> {
  const entries = Object.entries(fieldsOf(value));
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === 'string' && isValid(entry[1])),
  );
}

const petsByKey = (value: unknown): Record<string, string> => textsByKey(value, isPetId);

function preferencesIn({ fields }: OwnFile): Preferences {
  return {
    defaultPet: isPetId(fields.defaultPet) ? fields.defaultPet : undefined,
    agentPets: petsByKey(fields.agentPets),
    workspacePets: petsByKey(fields.workspacePets),
    projectPets: mapValues(fieldsOf(fields.projectPets), petsByKey),
    petNames: textsByKey(fields.petNames),
    catalogOff: fields.catalogOff === true || undefined,
  };
}

/** Of a damaged file, the choices that can still be read. */
export function readPreferences(machine: Machine): Preferences {
  return preferencesIn(readStored(machine));
}

/** Why no choice can be saved, with the file, its line and the cure. */
export function preferencesProblem(machine: Machine): string | undefined {
  const { damage } = readStored(machine);
  return damage && problemAt(damage);
}

export function requireWritablePreferences(machine: Machine): void {
  requireOwnHome(machine);
  const problem = preferencesProblem(machine);
  if (problem) throw new PetError('unusable_preferences', `${problem} ${t('Nothing was changed.')}`);
}

/** Only the values that change are edited, so comments and what a later release added stay. */
export async function updatePreferences(
  machine: Machine,
  change: (preferences: Preferences) => void,
): Promise<void> {
  const editsOf = (stored: OwnFile): Edit[] => {
    const next = preferencesIn(stored);
    change(next);
    return differences(preferencesIn(stored), next, []);
  };
  if (editsOf(readStored(machine)).length === 0) return;
  requireWritablePreferences(machine);
  await mkdir(openPetsHome(machine), { recursive: true, mode: 0o700 });
  await withLock(preferencesFile(machine), async () => {
    const stored = readStored(machine);
    const version: Edit[] = stored.fields.version ? [] : [[['version'], FORMAT_VERSION]];
    const formattingOptions = { insertSpaces: true, tabSize: 2, insertFinalNewline: true };
    const text = [...version, ...editsOf(stored)].reduce(
      (edited, [keys, value]) => applyEdits(edited, modify(edited, keys, value, { formattingOptions })),
      decodeText(stored.bytes ?? Buffer.alloc(0)),
    );
    await replaceFile(stored.realPath, stored.bytes, Buffer.from(text));
  });
}

type Edit = [keys: string[], value: unknown];

function differences(before: unknown, after: unknown, keys: string[]): Edit[] {
  if (!isFields(before) && !isFields(after)) return before === after ? [] : [[keys, after]];
  // Maps, since a pet's id may be "constructor".
  const membersOf = (value: unknown): Map<string, unknown> => new Map(Object.entries(fieldsOf(value)));
  const [old, next] = [membersOf(before), membersOf(after)];
  return [...new Set([...old.keys(), ...next.keys()])].flatMap((key) =>
    differences(old.get(key), next.get(key), [...keys, key]),
  );
}
