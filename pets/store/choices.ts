import { isSamePath, longestHolding } from '../base/paths';
import { DEFAULT_PET_ALIAS } from '../pet';
import type { Preferences } from './preferences';

/** Who has which pet. The gallery, the palette and `openpets configure --pet` all come here. */

/** An agent, a workspace folder, or an agent in one folder. */
export type PetOwner = { agent: string; folder?: string } | { agent?: undefined; folder: string };

export type Choice = PetOwner & { pet: string };

export function choicesIn({ agentPets, workspacePets, projectPets }: Preferences): Choice[] {
  return [
    ...Object.entries(agentPets).map(([agent, pet]) => ({ agent, pet })),
    ...Object.entries(workspacePets).map(([folder, pet]) => ({ folder, pet })),
    ...Object.entries(projectPets).flatMap(([agent, pets]) =>
      Object.entries(pets).map(([folder, pet]) => ({ agent, folder, pet })),
    ),
  ];
}

/** The pet that the user chose for an agent at work in a folder. The narrowest choice wins. */
export function chosenPet(preferences: Preferences, agent: string, folder?: string): string | undefined {
  return petOfFolder(preferences, agent, folder) ?? preferences.agentPets[agent];
}

export function petOfFolder(
  { projectPets, workspacePets }: Preferences,
  agent: string,
  folder: string | undefined,
): string | undefined {
  const within = (pets: Record<string, string> = {}): string | undefined =>
    pets[longestHolding(Object.keys(pets), folder) ?? ''];
  return within(projectPets[agent]) ?? within(workspacePets);
}

/** Undefined takes the choice back. */
export function setChoice(preferences: Preferences, owner: PetOwner, pet: string | undefined): void {
  const set = (pets: Record<string, string>, key: string): void => {
    if (pet === undefined) delete pets[key];
    else pets[key] = pet;
  };
  const setFolder = (pets: Record<string, string>, folder: string): void => {
    for (const other of Object.keys(pets))
      if (other !== folder && isSamePath(other, folder)) delete pets[other];
    set(pets, folder);
  };
  const { agentPets, workspacePets, projectPets } = preferences;
  if (owner.agent === undefined) setFolder(workspacePets, owner.folder);
  else if (owner.folder === undefined) set(agentPets, owner.agent);
  else {
    const pets = projectPets[owner.agent] ?? {};
    setFolder(pets, owner.folder);
    projectPets[owner.agent] = pets;
  }
}

/**
 * A choice made in the editor shows at once: a pet replaces the owner's narrower choices, and taking one back chooses
 * the default, lest a `--pet` in the agent's files come to light again.
 */
export function givePet(preferences: Preferences, owner: PetOwner, pet: string | undefined): void {
  const narrower = choicesIn(preferences).filter(
    ({ agent, folder }) =>
      agent && folder && agent === (owner.agent ?? agent) && isSamePath(folder, owner.folder ?? folder),
  );
  if (pet) for (const choice of narrower) setChoice(preferences, choice, undefined);
  setChoice(preferences, owner, pet);
  if (!pet && owner.agent) preferences.agentPets[owner.agent] ??= DEFAULT_PET_ALIAS;
}
