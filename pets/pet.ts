import { t } from './base/l10n';
import { type Sheet, STANDARD_SHEET } from './sheet';

export type PetSource = 'built-in' | 'installed' | 'codex' | 'desktop';

export interface Pet {
  id: string;
  displayName: string;
  /** The user gave it that name, so the stage shows it. */
  isNamed?: boolean;
  description: string;
  source: PetSource;
  sheet: Sheet;
  /** Absent for a built-in pet, whose art each window takes from its own copy of the extension. */
  image?: string;
  /** A hatched pet also has its sheet as a vector, and a sleeping pose. */
  drawings?: { vector: string; asleep: string };
  /** Why the pack cannot be shown. */
  problem?: string;
}

/** What hatching keeps beside the pack. An import never copies these, so they are always our own. */
export const HATCHED_FILES = {
  recipe: 'recipe.json',
  /** The recipe as it was drawn, since the other is there to be edited. */
  drawn: 'drawn.json',
  vector: 'sheet.svg',
  asleep: 'asleep.svg',
} as const;

/** Reserved by the protocol: it means "the default pet". */
export const DEFAULT_PET_ALIAS = 'builtin';

export const petIdRule = (): string =>
  t('A pet id has 1 to 64 small letters, digits, "-" or "_", and starts with a letter or digit.');

export function isPetId(value: unknown): value is string {
  return typeof value === 'string' && /^[a-z0-9][a-z0-9_-]{0,63}$/.test(value);
}

const builtIn = (id: string, displayName: string, describe: () => string): Pet => ({
  id,
  displayName,
  get description() {
    return describe();
  },
  source: 'built-in',
  sheet: STANDARD_SHEET,
});

export const FIRST_PET = builtIn('miso', 'Miso', () =>
  t('An eager tangerine fox kit, mostly ears and tail.'),
);

export const BUILT_IN_PETS: Pet[] = [
  FIRST_PET,
  builtIn('puddle', 'Puddle', () => t('A dreamy pink axolotl with frilly gills and a lily pad for a hat.')),
  builtIn('bolt', 'Bolt', () =>
    t('An earnest little teal robot with a screen for a face and a springy antenna.'),
  ),
];
