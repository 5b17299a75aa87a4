import { l10n, Uri, ViewColumn, type WebviewPanel, window } from 'vscode';
import { errorMessage } from '../../../pets/errors';
import type { FromGallery, ToGallery } from '../../../webview/messages';
import { WebviewPage } from '../../views/webview-page';
import { asNotice } from '../../views/wording';
import type { Workbench } from '../../workbench';
import { Browsing } from './browsing';
import { assign, importPack, makeDefault, remove } from './packs';
import { shelfOf } from './shelf';

export function createGallery(workbench: Workbench): WebviewPanel {
  const { context, machine, model, link } = workbench;
  const title = l10n.t('Pet Gallery');
  const panel = window.createWebviewPanel('openpets.gallery', title, ViewColumn.Active);
  const { webview } = panel;
  panel.iconPath = Uri.joinPath(context.extensionUri, 'dist', 'media', 'icon.png');
  const page = new WebviewPage(webview, context.extensionUri, machine, 'gallery', title);
  const post = (message: ToGallery): void => void webview.postMessage(message);
  const showShelf = async (select?: string): Promise<void> => post(await shelfOf(workbench, page, select));
  const browsing = new Browsing(machine, post);

  const handle = async (message: FromGallery): Promise<unknown> => {
    switch (message.type) {
      case 'ready':
        return showShelf();
      case 'import':
        return showShelf((await importPack(workbench, undefined))?.id);
      case 'make-default':
        return makeDefault(workbench, message.id);
      case 'assign':
        return assign(workbench, message.id);
      case 'remove':
        return remove(workbench, message.id);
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
    model.petsChanged.on(() => void showShelf()),
    webview.onDidReceiveMessage((message: FromGallery) =>
      handle(message).catch((error: unknown) => window.showErrorMessage(asNotice(errorMessage(error)))),
    ),
  ];
  panel.onDidDispose(() => {
    for (const resource of owned) resource.dispose();
  });
  return panel;
}
