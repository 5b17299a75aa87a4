import { window, workspace } from 'vscode';
import { AGENTS } from '../../../agents/registry';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { isSamePath } from '../../../pets/base/paths';
import { recipeText } from '../../../pets/hatch/drawn';
import { DEFAULT_PET_ALIAS } from '../../../pets/pet';
import { choicesIn, givePet, type PetOwner } from '../../../pets/store/choices';
import { readPreferences } from '../../../pets/store/preferences';
import { consequencesOf, planRemoval, removePet } from '../../../pets/store/remove';
import { findPet, resolvePet } from '../../../pets/store/store';
import { ownerName } from '../../views/agents/text';
import { asLabel, asNotice } from '../../views/escape';
import { tellPetsChanged } from '../../views/pets-changed';
import { projectFolders } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import { LATER_STEP } from '../later-step';
import { choosePets, petFor } from './pick';

export async function makeDefault(services: WindowServices, argument: unknown): Promise<void> {
  const pet = await petFor(services, argument, t('Choose Pet'), ({ problem }) => !problem);
  if (pet?.problem) throw new PetError('pet_broken', pet.problem);
  if (pet) await choosePets(services, (preferences) => Object.assign(preferences, { defaultPet: pet.id }));
}

export async function assign(services: WindowServices, id: string): Promise<void> {
  const choices = choicesIn(readPreferences(services.machine)).filter(({ pet }) => pet !== DEFAULT_PET_ALIAS);
  const nameOf = (pet: string): string => findPet(services.machine, pet)?.displayName ?? pet;
  const owners: PetOwner[] = [
    ...projectFolders().map((folder) => ({ folder })),
    ...AGENTS.map((agent) => ({ agent: agent.id })),
    ...choices.filter(({ agent, folder, pet }) => agent && folder && pet === id),
  ];
  const targets = owners.map((owner) => {
    const now = choices.find(
      ({ agent, folder }) => agent === owner.agent && isSamePath(folder, owner.folder),
    )?.pet;
    const label = owner.agent ? ownerName(owner) : t('This workspace: {0}', ownerName(owner));
    return { owner, label: asLabel(label), picked: now === id, description: now && asLabel(nameOf(now)) };
  });
  const chosen = await window.showQuickPick(targets, {
    ...LATER_STEP,
    title: asLabel(t('Whose pet is {0}?', nameOf(id))),
    canPickMany: true,
  });
  if (!chosen) return;
  await choosePets(services, (preferences) => {
    for (const target of targets.filter((other) => other.picked !== chosen.includes(other)))
      givePet(preferences, target.owner, target.picked ? undefined : id);
  });
}

export async function remove(services: WindowServices, argument: unknown): Promise<void> {
  const { machine, model } = services;
  const pet = await petFor(
    services,
    argument,
    t('Remove Pet'),
    ({ source }) => source === 'installed',
    t('There is no pet to remove. Only those that you hatched, imported or installed here can be removed.'),
  );
  if (!pet) return;
  const removal = planRemoval(machine, pet.id);
  const consequences = consequencesOf(removal, ownerName);
  // A `--pet` in an agent's own files is no choice of ours, and shows only in its sessions.
  if (consequences.length === 0 && model.rows.some((row) => row.pet === pet.id))
    consequences.push(
      t('{0} takes its place in the sessions that have it.', resolvePet(machine).pet.displayName),
    );
  const { recipe, hasKeptVersion } = removal;
  const detail = [
    ...consequences,
    t('Its files are deleted from your OpenPets folder.'),
    ...(hasKeptVersion ? [t('So is the earlier version that was kept of it.')] : []),
    ...(recipe
      ? [t('You hatched it, and an export has no recipe. To hatch it again later, save its recipe first.')]
      : []),
  ].join(' ');
  const question = asNotice(t('Remove {0}?', pet.displayName));
  const [confirm, showRecipe] = [t('Remove'), t('Show Recipe')];
  const offers = recipe ? [confirm, showRecipe] : [confirm];
  const choice = await window.showWarningMessage(question, { modal: true, detail }, ...offers);
  // An unsaved copy, since the file itself goes with the pet.
  if (recipe && choice === showRecipe)
    await window.showTextDocument(
      await workspace.openTextDocument({ language: 'json', content: recipeText(recipe) }),
    );
  if (choice !== confirm) return;
  await removePet(machine, pet.id);
  tellPetsChanged(services);
}
