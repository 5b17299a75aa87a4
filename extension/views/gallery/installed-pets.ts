import { t } from '../../../pets/base/l10n';
import type { Pet } from '../../../pets/pet';
import { choicesIn } from '../../../pets/store/choices';
import { readPreferences } from '../../../pets/store/preferences';
import { allPets, resolvePet } from '../../../pets/store/store';
import type { GalleryText, ToGallery } from '../../../webview/gallery/messages';
import type { WindowServices } from '../../window/services';
import { ownerName } from '../agents/text';
import type { WebviewPage } from '../webview-page';
import { reactionWords } from '../wording';

function galleryText(): GalleryText {
  return {
    installed: t('Installed'),
    browse: t('Browse'),
    search: t('Search pets'),
    import: t('Import…'),
    hatch: t('Hatch a Pet'),
    name: t('Name…'),
    export: t('Export…'),
    makeDefault: t('Set as default'),
    isDefault: t('Default'),
    isTheDefault: t('Your default pet'),
    assign: t('Assign…'),
    remove: t('Remove…'),
    broken: t('Broken'),
    install: t('Install'),
    isInstalled: t('Installed'),
    cancel: t('Cancel'),
    retry: t('Try again'),
    loading: t('Loading the catalog from openpets.dev…'),
    noMatch: t('No pet matches.'),
    noInstalledMatch: t('None of your pets matches. The Browse tab searches the catalog.'),
    noPictures: t('Some pictures could not be loaded.'),
    failed: t('Failed'),
    preview: t('Preview a reaction'),
    downloading: t('Downloading'),
  };
}

/** Everything that the Installed tab shows. */
export async function installedPetsMessage(
  { machine, model }: WindowServices,
  page: WebviewPage,
  select?: string,
): Promise<ToGallery> {
  const choices = choicesIn(readPreferences(machine));
  const defaultId = resolvePet(machine).pet.id;
  const origins = {
    'built-in': t('Built in'),
    installed: '',
    codex: t('From Codex'),
    desktop: t('From the OpenPets desktop app'),
  };
  const notesOn = ({ id, source }: Pet): string[] => {
    const names = choices.filter(({ pet }) => pet === id).map(ownerName);
    return [
      `--pet ${id}`,
      origins[source],
      names.length > 0 ? t('Assigned to {0}', names.join(', ')) : '',
    ].filter(Boolean);
  };
  const pets = (await allPets(machine)).map((pet) => ({
    art: page.artOf(pet, model.petsGeneration),
    description: pet.description,
    notes: notesOn(pet),
    problem: pet.problem,
    isDefault: pet.id === defaultId,
    removable: pet.source === 'installed',
  }));
  return {
    type: 'pets',
    pets,
    text: galleryText(),
    reactions: reactionWords(),
    props: page.props,
    motion: model.settings.motion,
    select,
  };
}
