import { commands, window } from 'vscode';
import { t } from '../../pets/base/l10n';
import type { Row, WindowModel } from '../window/model';
import { outdatedText, severityOf } from './alert-text';
import { asNotice } from './escape';
import { inform } from './notices';

export async function toast(model: WindowModel, row: Row, text: string): Promise<void> {
  const [go, snooze] = [t('Go to Agent'), t('Snooze…')];
  const choice = await window[`show${severityOf(row)}Message`](asNotice(text), go, snooze);
  if (choice === snooze) await commands.executeCommand('openpets.snoozeAlerts');
  if (choice !== go) return;
  const current = model.row(row.key);
  const outdated = model.problem ?? outdatedText(row, current);
  if (outdated) inform(outdated);
  if (current) await commands.executeCommand('openpets.revealSession', row.key);
}
