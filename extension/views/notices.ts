import { window } from 'vscode';
import { t } from '../../pets/base/l10n';
import { asNotice } from './escape';

/** A toast without a button is cut off after one line, so a longer message gets one. */
export function inform(text: string): void {
  void window.showInformationMessage(asNotice(text), ...(text.length > 50 ? [t('OK')] : []));
}
