import { mkdirSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { type Fields, fieldsOf } from '../base/json';
import { readJsonFile } from '../base/json-file';
import { type Machine, openPetsHome } from '../base/machine';
import { isPetId } from '../pet';

const FORMAT_VERSION = 1;
const MAX_BYTES = 1024 * 1024;

/** Kept in our home rather than in editor settings, so that every editor and the CLI agree. */
export interface Preferences {
  defaultPet?: string;
  /** By agent id. */
  agentPets: Record<string, string>;
  /** By workspace folder. */
  workspacePets: Record<string, string>;
  /** Mirrors the editor's setting, so that the CLI and the socket honour it too. */
  catalogOff?: boolean;
}

function preferencesFile(machine: Machine): string {
  return path.join(openPetsHome(machine), 'preferences.json');
}

function readFields(machine: Machine): Fields {
  return fieldsOf(readJsonFile(preferencesFile(machine), MAX_BYTES));
}

function petsByKey(value: unknown): Record<string, string> {
  const entries = Object.entries(fieldsOf(value));
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => isPetId(entry[1])));
}

export function readPreferences(machine: Machine): Preferences {
  const { defaultPet, agentPets, workspacePets, catalogOff } = readFields(machine);
  return {
    defaultPet: isPetId(defaultPet) ? defaultPet : undefined,
    agentPets: petsByKey(agentPets),
    workspacePets: petsByKey(workspacePets),
    catalogOff: catalogOff === true || undefined,
  };
}

/** Fields that a later release added are carried over. */
export function updatePreferences(machine: Machine, change: (preferences: Preferences) => void): void {
  const preferences = readPreferences(machine);
  change(preferences);
  const fields = { version: FORMAT_VERSION, ...readFields(machine), ...preferences };
  mkdirSync(openPetsHome(machine), { recursive: true, mode: 0o700 });
  writeFileAtomic.sync(preferencesFile(machine), `${JSON.stringify(fields, null, 2)}\n`, { mode: 0o600 });
}
