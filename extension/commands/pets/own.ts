import path from 'node:path';
import { Uri, window } from 'vscode';
import { t } from '../../../pets/base/l10n';
import { exportedId, exportPet } from '../../../pets/pack/export';
import type { Pet } from '../../../pets/pet';
import { namePet } from '../../../pets/store/name-pet';
import { nameProblem } from '../../../pets/store/names';
import { asNotice } from '../../views/escape';
import { showHatchPanel } from '../../views/hatch/panel';
import { inform } from '../../views/notices';
import { tellPetsChanged } from '../../views/pets-changed';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';
import { LATER_STEP } from '../later-step';
import { petFor } from './pick';

export function ownPetCommands(services: WindowServices): Handlers {
  const { machine } = services;
  return {
    hatchPet: () => showHatchPanel(services),
    async namePet(argument) {
      const pet = await petFor(services, argument, t('Name Pet'));
      const name = pet && (await askName(pet));
      if (!pet || name === undefined) return;
      const outcome = await namePet(machine, pet.id, name);
      tellPetsChanged(services);
      inform(outcome);
    },
    async exportPet(argument) {
      const pet = await petFor(services, argument, t('Export Pet'));
      if (pet) await saveZip(services, pet);
    },
  };
}

function askName({ displayName, isNamed }: Pet): Thenable<string | undefined> {
  return window.showInputBox({
    ...LATER_STEP,
    title: t('A name for {0}', displayName),
    prompt: isNamed ? t('It shows on stage. Leave it empty to take the name back.') : t('It shows on stage.'),
    value: isNamed ? displayName : '',
    validateInput: (name) => (name.trim() ? nameProblem(name) : undefined),
  });
}

async function saveZip(services: WindowServices, pet: Pet): Promise<void> {
  const target = await window.showSaveDialog({
    title: t('Export {0}', pet.displayName),
    defaultUri: Uri.file(path.join(services.machine.userHome, `${exportedId(pet)}.zip`)),
    filters: { [t('Pet pack')]: ['zip'] },
  });
  if (!target) return;
  // The dialog has asked before it names a file that exists.
  const exporting = exportPet(services, pet, target.fsPath, true);
  window.setStatusBarMessage(asNotice(t('Exporting {0}…', pet.displayName)), exporting);
  await exporting;
  inform(t('Exported {0} to {1}.', pet.displayName, target.fsPath));
}
