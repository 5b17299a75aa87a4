import { window } from 'vscode';
import { SECOND } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import { type WindowServices, writeSetting } from '../../window/services';
import { MOTIONS, SIZES } from '../../window/settings';
import type { Handlers } from '../handlers';
import { demoPlayer } from './demo';
import { floatPet } from './float';
import { openGallery } from './gallery';
import { importPack } from './import';
import { makeDefault, remove } from './packs';

export function petCommands(services: WindowServices): Handlers {
  const { model, petViews } = services;
  return {
    showPet: () => petViews.show(),
    openPetInTab: () => petViews.openTab(),
    floatPet: () => floatPet(petViews),
    playDemo: demoPlayer(services),
    togglePause: () => writeSetting('paused', !model.settings.paused),
    async toggleSpeech() {
      const speech = !model.settings.speech;
      await writeSetting('speech', speech);
      window.setStatusBarMessage(speech ? t('The pet speaks again.') : t('The pet stays quiet.'), 3 * SECOND);
    },
    async setSize() {
      const size = await choose(
        t('Size of the pet'),
        SIZES,
        [t('Small'), t('Medium'), t('Large')],
        model.settings.size,
      );
      if (size) await writeSetting('size', size);
    },
    async setMotion() {
      const labels = [t('Follow the system'), t('Always animate'), t('Still pictures')];
      const motion = await choose(t('Motion of the pet'), MOTIONS, labels, model.settings.motion);
      if (motion) await writeSetting('motion', motion);
    },
    openGallery: () => openGallery(services),
    choosePet: (argument) => makeDefault(services, argument),
    removePet: (argument) => remove(services, argument),
    importPet: (argument) => importPack(services, argument),
  };
}

async function choose<T>(title: string, values: T[], labels: string[], current: T): Promise<T | undefined> {
  const items = values.map((value, index) => ({
    value,
    label: labels[index] ?? '',
    description: value === current ? t('current') : '',
  }));
  return (await window.showQuickPick(items, { title }))?.value;
}
