import { type WebviewPanel, window } from 'vscode';
import { t } from '../../../pets/base/l10n';
import { asNotice } from '../../views/escape';
import { type DownloadResult, Downloads } from '../../views/gallery/downloads';
import { drawGallery } from '../../views/gallery/panel';
import { GALLERY_TYPE } from '../../views/gallery/restore';
import { SingleTab } from '../../views/single-tab';
import type { WindowServices } from '../../window/services';
import { announce, importPack } from './import';
import { assign } from './packs';

/** A window has one gallery, and its downloads go on when that is closed. */
const tab = new SingleTab(GALLERY_TYPE);
let downloads: Downloads | undefined;

export function openGallery(services: WindowServices): Promise<void> {
  return tab.show(t('Pet Gallery'), (panel) => adoptGallery(services, panel));
}

export function adoptGallery(services: WindowServices, panel: WebviewPanel): void {
  tab.adopt(panel);
  downloads ??= new Downloads(services.machine, (result) => void tell(services, result));
  drawGallery(services, panel, downloads, {
    importPack: async () => (await importPack(services, undefined))?.id,
    assign: (id) => assign(services, id),
  });
}

async function tell(services: WindowServices, result: DownloadResult): Promise<void> {
  if (result.kind !== 'failed')
    return announce(
      services,
      result.pet,
      result.kind === 'too-late' ? [t('It was too late to cancel.')] : [],
    );
  const text = t('{0} was not installed. {1}', result.name, result.problem);
  if (await window.showErrorMessage(asNotice(text), result.retry ? t('Try again') : t('OK')))
    await result.retry?.();
}
