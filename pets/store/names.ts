import { plainText } from '../base/plain-text';
import type { Pet } from '../pet';
import type { Preferences } from './preferences';

export const MAX_PET_NAME_LENGTH = 24;

/** The name that the user gave takes the place of the pack's own. */
export function withGivenName(pet: Pet, { petNames }: Preferences): Pet {
  const given = Object.hasOwn(petNames, pet.id) ? petNames[pet.id] : undefined;
  const displayName = plainText(given ?? '', MAX_PET_NAME_LENGTH);
  return displayName ? { ...pet, displayName, isNamed: true } : pet;
}
