import { l10n, type WebviewPanel, window } from 'vscode';
import { SECOND } from '../../../pets/base/clock';
import { createGallery } from '../../views/gallery/panel';
import { type WindowServices, writeSetting } from '../../window/services';
import { MOTIONS, SIZES } from '../../window/settings';
import type { PetCommands } from '..';
import { demoPlayer } from './demo';
import { floatPet } from './float';
import { assign, importPack, makeDefault, offerAsDefault, remove } from './packs';

export function startPetCommands(services: WindowServices): PetCommands {
  const { model, petViews } = services;
  let gallery: WebviewPanel | undefined;
  return {
    showPet: () => petViews.show(),
    openPetInTab: () => petViews.openTab(),
    floatPet: () => floatPet(petViews),
    playDemo: demoPlayer(services),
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
      gallery = createGallery(services, {
        importPack: async () => (await importPack(services, undefined))?.id,
        makeDefault: (id) => makeDefault(services, id),
        assign: (id) => assign(services, id),
        remove: (id) => remove(services, id),
      });
      gallery.onDidDispose(() => {
        gallery = undefined;
      });
    },
    choosePet: (argument) => makeDefault(services, argument),
    removePet: (argument) => remove(services, argument),
    async importPet(argument) {
      const pet = await importPack(services, argument);
      if (pet) void offerAsDefault(services, pet);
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
