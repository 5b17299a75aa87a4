import { existsSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { readJsonFile } from '../base/json-file';
import { HATCHED_FILES } from '../pet';
import type { StoredPet } from './locate';

/** Kept beside an installed pack, so that its next version finds it. Pets of 0.1.0 and of other apps have none. */

export const ORIGIN_FILE = 'origin.json';

const shape = z.object({
  /** The id that the pack asked for, which another pet may have had. */
  packId: z.string(),
  fromCatalog: z.boolean(),
});

export type Origin = z.output<typeof shape>;

export function originText({ packId, fromCatalog }: Origin): string {
  return JSON.stringify({ version: 1, packId, fromCatalog });
}

export function readOrigin({ source, folder }: StoredPet): Origin | undefined {
  if (source !== 'installed') return undefined;
  return shape.safeParse(readJsonFile(path.join(folder, ORIGIN_FILE), 4096)).data;
}

export function isHatched({ source, folder }: StoredPet): boolean {
  return source === 'installed' && existsSync(path.join(folder, HATCHED_FILES.recipe));
}
