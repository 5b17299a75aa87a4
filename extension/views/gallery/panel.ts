import { commands, Uri, type WebviewPanel, window } from 'vscode';
import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { FromGallery, ToGallery } from '../../../webview/gallery/messages';
import type { WindowServices } from '../../window/services';
import { asNotice } from '../escape';
import { WebviewPage } from '../webview-page';
import { Browsing } from './browsing';
import type { Downloads } from './downloads';
import { installedPetsMessage } from './installed-pets';

/** What those of the gallery's buttons do that are no commands. An import gives the new pet's id. */
interface GalleryActions {
  importPack(): Promise<string | undefined>;
  assign(id: string): Promise<void>;
}

const COMMANDS = { 'make-default': 'choosePet', name: 'namePet', export: 'exportPet', remove: 'removePet' };

/** Fills a new panel, or one that the editor has brought back. */
export function drawGallery(
  services: WindowServices,
  panel: WebviewPanel,
  downloads: Downloads,
  actions: GalleryActions,
): void {
  const { context, machine, model } = services;
  const { webview } = panel;
  panel.iconPath = Uri.joinPath(context.extensionUri, 'dist', 'media', 'icon.png');
  const page = new WebviewPage(webview, context.extensionUri, machine, 'gallery', t('Pet Gallery'));
  const browsing = new Browsing(machine);
  const post = (message: ToGallery): void => void webview.postMessage(message);
  const showDownloads = (): void => post({ type: 'downloads', states: [...downloads.states] });
  // One after another, or a slow listing could overwrite a later one.
  let listing: Promise<unknown> = Promise.resolve();
  const showInstalled = (select?: string): Promise<void> => {
    const shown = listing.then(async () => post(await installedPetsMessage(services, page, select)));
    listing = shown.catch(() => undefined);
    return shown;
  };
  let { motion } = model.settings;
  const followMotion = (): void => {
    if (motion !== model.settings.motion) void showInstalled();
    motion = model.settings.motion;
  };

  const handle = async (message: FromGallery): Promise<unknown> => {
    switch (message.type) {
      case 'ready':
        return showInstalled().then(showDownloads);
      case 'import':
        return showInstalled(await actions.importPack());
      case 'hatch':
        return commands.executeCommand('openpets.hatchPet');
      case 'assign':
        return actions.assign(message.id);
      case 'search':
        return post(await browsing.search(message.query));
      case 'card':
        return post(await browsing.describe(message.id));
      case 'install':
        return downloads.start(message, browsing.catalog);
      case 'cancel':
        return downloads.cancel(message.id);
      default:
        return commands.executeCommand(`openpets.${COMMANDS[message.type]}`, message.id);
    }
  };
  const owned = [
    browsing,
    downloads.changed.on(showDownloads),
    model.petsChanged.on(() => void showInstalled()),
    model.changed.on(followMotion),
    webview.onDidReceiveMessage((message: FromGallery) =>
      handle(message).catch((error: unknown) =>
        window.showErrorMessage(asNotice(errorMessage(error)), t('OK')),
      ),
    ),
  ];
  panel.onDidDispose(() => {
    for (const resource of owned) resource.dispose();
  });
}
