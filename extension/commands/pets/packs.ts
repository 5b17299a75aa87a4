import path from 'node:path';
import { Uri, window } from 'vscode';
import { AGENTS } from '../../../agents/registry';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { Pet } from '../../../pets/pet';
import { installFromPath, removePet } from '../../../pets/store/install';
import { readPreferences } from '../../../pets/store/preferences';
import { allPets, findPet } from '../../../pets/store/store';
import { asLabel, asNotice } from '../../views/escape';
import { projectFolders } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import { assignPet, choosePets, pickPet } from '../pick-pet';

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
  if (pet) choosePets(services, (preferences) => Object.assign(preferences, { defaultPet: pet.id }));
}

export async function assign(services: WindowServices, id: string): Promise<void> {
  const current = readPreferences(services.machine);
  const targets = [
    ...projectFolders().map((key) => ({
      key,
      list: 'workspacePets' as const,
      label: asLabel(t('This workspace: {0}', path.basename(key))),
    })),
    ...AGENTS.map(({ id: key, label }) => ({ key, list: 'agentPets' as const, label })),
  ].map((target) => ({
    ...target,
    picked: current[target.list][target.key] === id,
    description: current[target.list][target.key],
  }));
  const chosen = await window.showQuickPick(targets, {
    title: t('Whose pet is "{0}"?', id),
    canPickMany: true,
  });
  if (!chosen) return;
  choosePets(services, (preferences) => {
    for (const target of targets) {
      if (target.picked || chosen.includes(target))
        assignPet(preferences[target.list], target.key, chosen.includes(target) ? id : undefined);
    }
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
