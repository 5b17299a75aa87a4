import { type Disposable, type WebviewPanel, window } from 'vscode';

export const GALLERY_TYPE = 'openpets.gallery';

/** For activation. The gallery's own code first runs when there is a tab to bring back. */
export function restoreGallery(adopt: (panel: WebviewPanel) => Promise<void>): Disposable {
  return window.registerWebviewPanelSerializer(GALLERY_TYPE, { deserializeWebviewPanel: adopt });
}
