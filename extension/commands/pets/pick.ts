import { type QuickPickOptions, window } from 'vscode';
import { t } from '../../../pets/base/l10n';
import { DEFAULT_PET_ALIAS, type Pet } from '../../../pets/pet';
import { type Preferences, updatePreferences } from '../../../pets/store/preferences';
import { allPets, requirePet, resolvePet } from '../../../pets/store/store';
import { asLabel } from '../../views/escape';
import { inform } from '../../views/notices';
import { tellPetsChanged } from '../../views/pets-changed';
import type { WindowServices } from '../../window/services';

export interface PickOptions extends Pick<QuickPickOptions, 'ignoreFocusOut'> {
  /** The id to mark as the present choice, which may be the alias of the default pet. */
  current?: string;
  offersDefault?: boolean;
  /** Said in place of a list with nothing in it. */
  whenEmpty?: string;
}

/** Undefined when cancelled; `{ id: undefined }` for "the default pet", where that is offered. */
export async function pickPet(
  pets: Pet[],
  title: string,
  { current, offersDefault, whenEmpty, ignoreFocusOut }: PickOptions = {},
): Promise<{ id?: string } | undefined> {
  const mark = (id: string): string[] => (id === current ? [`$(check) ${t('current')}`] : []);
  const theDefault = { id: undefined, label: t('The default pet'), description: mark(DEFAULT_PET_ALIAS)[0] };
  const items = [
    ...(offersDefault ? [theDefault] : []),
    ...pets.map(({ id, displayName, description, problem }) => ({
      id,
      label: asLabel(displayName),
      description: [id, ...mark(id)].join('  '),
      detail: asLabel(problem ?? description),
    })),
  ];
  if (items.length > 0)
    return window.showQuickPick(items, { title, matchOnDescription: true, ignoreFocusOut });
  inform(whenEmpty ?? t('There is no pet to choose. Hatch, import or install one in the gallery.'));
  return undefined;
}

/** The pet that a command's argument names; without one, the user's pick among the pets that `fit`. */
export async function petFor(
  { machine }: WindowServices,
  argument: unknown,
  title: string,
  fits: (pet: Pet) => boolean = () => true,
  whenEmpty?: string,
): Promise<Pet | undefined> {
  if (typeof argument === 'string') return requirePet(machine, argument);
  const current = resolvePet(machine).pet.id;
  const picked = await pickPet((await allPets(machine)).filter(fits), title, { current, whenEmpty });
  return picked?.id === undefined ? undefined : requirePet(machine, picked.id);
}

export async function choosePets(
  services: WindowServices,
  change: (preferences: Preferences) => void,
): Promise<void> {
  await updatePreferences(services.machine, change);
  tellPetsChanged(services);
}
