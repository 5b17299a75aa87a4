import { Uri, window } from 'vscode';
import { AGENTS } from '../../../agents/registry';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { isSamePath } from '../../../pets/base/paths';
import { DEFAULT_PET_ALIAS, type Pet } from '../../../pets/pet';
import { choicesIn, givePet, type PetOwner } from '../../../pets/store/choices';
import { installFromPath, removePet } from '../../../pets/store/install';
import { readPreferences } from '../../../pets/store/preferences';
import { allPets, findPet } from '../../../pets/store/store';
import { asLabel, asNotice } from '../../views/escape';
import { ownerName } from '../../views/setup-wording';
import { projectFolders } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import { choosePets, pickPet } from '../pick-pet';

/** The pet that a command's argument names; without one, the user's pick among those that `fit`. */
async function petFor(
  { machine }: WindowServices,
  argument: unknown,
  title: string,
  fits: (pet: Pet) => boolean,
): Promise<Pet | undefined> {
  const id =
    typeof argument === 'string'
      ? argument
      : (await pickPet((await allPets(machine)).filter(fits), title))?.id;
  const pet = id === undefined ? undefined : findPet(machine, id);
  if (id !== undefined && !pet)
    throw new PetError(
      'pet_not_installed',
      t('That pet is not installed. The gallery shows those that are.'),
    );
  return pet;
}

export async function makeDefault(services: WindowServices, argument: unknown): Promise<void> {
  const pet = await petFor(services, argument, t('Choose Pet'), ({ problem }) => !problem);
  if (pet?.problem) throw new PetError('pet_broken', pet.problem);
  if (pet) await choosePets(services, (preferences) => Object.assign(preferences, { defaultPet: pet.id }));
}

export async function assign(services: WindowServices, id: string): Promise<void> {
  const choices = choicesIn(readPreferences(services.machine)).filter(({ pet }) => pet !== DEFAULT_PET_ALIAS);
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
    return { owner, label: asLabel(label), picked: now === id, description: now };
  });
  const chosen = await window.showQuickPick(targets, {
    title: t('Whose pet is "{0}"?', id),
    canPickMany: true,
  });
  if (!chosen) return;
  await choosePets(services, (preferences) => {
    for (const target of targets.filter((other) => other.picked !== chosen.includes(other)))
      givePet(preferences, target.owner, target.picked ? undefined : id);
  });
}

/** A file dialog cannot offer folders and files at once on every system, so a folder is chosen by its pet.json. */
export async function importPack(services: WindowServices, argument: unknown): Promise<Pet | undefined> {
  const options = {
    title: t("Choose a pack's zip, or the pet.json in its folder"),
    filters: { [t('Pet pack')]: ['zip', 'json'] },
  };
  const source =
    typeof argument === 'string'
      ? Uri.file(argument)
      : argument instanceof Uri
        ? argument
        : (await window.showOpenDialog(options))?.[0];
  if (!source) return undefined;
  const pet = await installFromPath(services.machine, source.fsPath);
  services.link.send({ type: 'pets-changed' });
  return pet;
}

export async function offerAsDefault(services: WindowServices, { id, displayName }: Pet): Promise<void> {
  if (await window.showInformationMessage(asNotice(t('{0} is installed.', displayName)), t('Make It My Pet')))
    await makeDefault(services, id);
}

export async function remove(services: WindowServices, argument: unknown): Promise<void> {
  const pet = await petFor(services, argument, t('Remove Pet'), ({ source }) => source === 'installed');
  if (!pet) return;
  const detail = t('Its files are deleted from your OpenPets folder.');
  if (
    !(await window.showWarningMessage(
      asNotice(t('Remove {0}?', pet.displayName)),
      { modal: true, detail },
      t('Remove'),
    ))
  )
    return;
  await removePet(services.machine, pet.id);
  services.link.send({ type: 'pets-changed' });
}
