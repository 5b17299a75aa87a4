import { l10n, window } from 'vscode';
import { asNotice } from './escape';

/** A toast without a button is cut off after one line, so a longer message gets one. */
export function inform(text: string): void {
  void window.showInformationMessage(asNotice(text), ...(text.length > 50 ? [l10n.t('OK')] : []));
}
