import { l10n, type WebviewPanel, window } from 'vscode';
import { SECOND } from '../../../pets/clock';
import { MOTIONS, SIZES } from '../../views/settings';
import { type Workbench, writeSetting } from '../../workbench';
import type { PetCommands } from '..';
import { demoPlayer } from './demo';
import { floatPet } from './float';
import { createGallery } from './gallery';
import { importPack, makeDefault, offerAsDefault, remove } from './packs';

export function startPetCommands(workbench: Workbench): PetCommands {
  const { model, petViews } = workbench;
  let gallery: WebviewPanel | undefined;
  return {
    showPet: () => petViews.show(),
    openPetInTab: () => petViews.openTab(),
    floatPet: () => floatPet(petViews),
    playDemo: demoPlayer(workbench),
    togglePause: () => writeSetting('paused', !model.settings.paused),
    async toggleSpeech() {
      const speech = !model.settings.speech;
      await writeSetting('speech', speech);
      window.setStatusBarMessage(
        speech ? l10n.t('The pet speaks again.') : l10n.t('The pet stays quiet.'),
        3 * SECOND,
      );
    },
    async setSize() {
      const size = await choose(
        l10n.t('Size of the pet'),
        SIZES,
        [l10n.t('Small'), l10n.t('Medium'), l10n.t('Large')],
        model.settings.size,
      );
      if (size) await writeSetting('size', size);
    },
    async setMotion() {
      const labels = [l10n.t('Follow the system'), l10n.t('Always animate'), l10n.t('Still pictures')];
      const motion = await choose(l10n.t('Motion of the pet'), MOTIONS, labels, model.settings.motion);
      if (motion) await writeSetting('motion', motion);
    },
    openGallery() {
      if (gallery) return gallery.reveal();
      gallery = createGallery(workbench);
      gallery.onDidDispose(() => {
        gallery = undefined;
      });
    },
    choosePet: (argument) => makeDefault(workbench, argument),
    removePet: (argument) => remove(workbench, argument),
    async importPet(argument) {
      const pet = await importPack(workbench, argument);
      if (pet) void offerAsDefault(workbench, pet);
    },
  };
}

async function choose<T>(title: string, values: T[], labels: string[], current: T): Promise<T | undefined> {
  const items = values.map((value, index) => ({
    value,
    label: labels[index] ?? '',
    description: value === current ? l10n.t('current') : '',
  }));
  return (await window.showQuickPick(items, { title }))?.value;
}
