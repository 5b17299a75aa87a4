import { commands, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { FromGallery, ToGallery } from '../../../webview/gallery/messages';
import type { WindowServices } from '../../window/services';
import { asNotice } from '../escape';
import { WebviewPage } from '../webview-page';
import { Browsing } from './browsing';
import { installedPetsMessage } from './installed-pets';

/** What the gallery's buttons do, each given a pet's id. An import gives the new pet's. */
interface GalleryActions {
  importPack(): Promise<string | undefined>;
  makeDefault(id: string): Promise<void>;
  assign(id: string): Promise<void>;
  remove(id: string): Promise<void>;
}

export function createGallery(services: WindowServices, actions: GalleryActions): WebviewPanel {
  const { context, machine, model, link } = services;
  const title = t('Pet Gallery');
  const panel = window.createWebviewPanel('openpets.gallery', title, ViewColumn.Active);
  const { webview } = panel;
  panel.iconPath = Uri.joinPath(context.extensionUri, 'dist', 'media', 'icon.png');
  const page = new WebviewPage(webview, context.extensionUri, machine, 'gallery', title);
  const post = (message: ToGallery): void => void webview.postMessage(message);
  const showInstalled = async (select?: string): Promise<void> =>
    post(await installedPetsMessage(services, page, select));
  const browsing = new Browsing(machine, post);

  const handle = async (message: FromGallery): Promise<unknown> => {
    switch (message.type) {
      case 'ready':
        return showInstalled();
      case 'import':
        return showInstalled(await actions.importPack());
      case 'hatch':
        return commands.executeCommand('openpets.hatchPet');
      case 'name':
        return commands.executeCommand('openpets.namePet', message.id);
      case 'export':
        return commands.executeCommand('openpets.exportPet', message.id);
      case 'make-default':
        return actions.makeDefault(message.id);
      case 'assign':
        return actions.assign(message.id);
      case 'remove':
        return actions.remove(message.id);
      case 'search':
        return browsing.search(message.query);
      case 'card':
        return browsing.describe(message.id);
      case 'install':
        return (await browsing.install(message.id)) && link.send({ type: 'pets-changed' });
      case 'cancel':
        return browsing.cancel(message.id);
    }
  };
  const owned = [
    browsing,
    model.petsChanged.on(() => void showInstalled()),
    webview.onDidReceiveMessage((message: FromGallery) =>
      handle(message).catch((error: unknown) => window.showErrorMessage(asNotice(errorMessage(error)))),
    ),
  ];
  panel.onDidDispose(() => {
    for (const resource of owned) resource.dispose();
  });
  return panel;
}
