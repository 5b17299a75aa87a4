import path from 'node:path';
import { l10n } from 'vscode';
import { agentLabel } from '../../../agents/registry';
import type { Pet } from '../../../pets/pet';
import { readPreferences } from '../../../pets/store/preferences';
import { allPets, resolvePet } from '../../../pets/store/store';
import type { GalleryText, ToGallery } from '../../../webview/messages';
import type { WindowServices } from '../../window/services';
import type { WebviewPage } from '../webview-page';
import { reactionWords } from '../wording';

function galleryText(): GalleryText {
  return {
    installed: l10n.t('Installed'),
    browse: l10n.t('Browse'),
    search: l10n.t('Search pets'),
    import: l10n.t('Import…'),
    makeDefault: l10n.t('Set as default'),
    isDefault: l10n.t('Default'),
    assign: l10n.t('Assign…'),
    remove: l10n.t('Remove'),
    broken: l10n.t('Broken'),
    install: l10n.t('Install'),
    isInstalled: l10n.t('Installed'),
    cancel: l10n.t('Cancel'),
    retry: l10n.t('Try again'),
    loading: l10n.t('Loading the catalog from openpets.dev…'),
    noMatch: l10n.t('No pet matches.'),
    preview: l10n.t('Preview a reaction'),
    downloading: l10n.t('Downloading'),
  };
}

/** Everything that the Installed tab shows. */
export async function installedPetsMessage(
  { machine, model }: WindowServices,
  page: WebviewPage,
  select?: string,
): Promise<ToGallery> {
  const { agentPets, workspacePets } = readPreferences(machine);
  const defaultId = resolvePet(machine).pet.id;
  const origins = {
    'built-in': l10n.t('Built in'),
    installed: '',
    codex: l10n.t('From Codex'),
    desktop: l10n.t('From the OpenPets desktop app'),
  };
  const notesOn = ({ id, source }: Pet): string[] => {
    const owners = (choices: Record<string, string>): string[] =>
      Object.keys(choices).filter((key) => choices[key] === id);
    const names = [
      ...owners(agentPets).map(agentLabel),
      ...owners(workspacePets).map((folder) => path.basename(folder)),
    ];
    return [
      `--pet ${id}`,
      origins[source],
      names.length > 0 ? l10n.t('Assigned to {0}', names.join(', ')) : '',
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
