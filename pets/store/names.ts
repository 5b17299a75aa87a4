import { t } from '../base/l10n';
import { plainText, printable } from '../base/plain-text';
import type { Pet } from '../pet';

export const MAX_PET_NAME_LENGTH = 24;

/** Why this cannot be a pet's name, if it cannot. */
export function nameProblem(name: string): string | undefined {
  const length = [...name.trim()].length;
  if (length > 0 && length <= MAX_PET_NAME_LENGTH && printable(name.trim()) === name.trim()) return undefined;
  return t('A name has 1 to {0} characters on one line, with no control characters.', MAX_PET_NAME_LENGTH);
}

/** The name that the user gave takes the place of the pack's own. */
export function withGivenName(pet: Pet, { petNames }: { petNames: Record<string, string> }): Pet {
  const given = Object.hasOwn(petNames, pet.id) ? petNames[pet.id] : undefined;
  const displayName = plainText(given ?? '', MAX_PET_NAME_LENGTH);
  return displayName ? { ...pet, displayName, isNamed: true } : pet;
}
