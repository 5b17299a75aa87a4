import { type Disposable, StatusBarAlignment, type StatusBarItem, ThemeColor, window } from 'vscode';
import { timeOfDay } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import type { WindowModel } from '../window/model';
import type { PetViews } from './stage/pet-views';
import { statusLine } from './status-line';
import { snoozeText } from './wording';

export function showStatusBar(model: WindowModel, petViews: PetViews): Disposable[] {
  const item = window.createStatusBarItem('openpets.pet', StatusBarAlignment.Right, 100);
  item.name = 'OpenPets';
  let shown = '';
  const draw = (): void => {
    const line = statusLine(model, petViews.isVisible, Date.now());
    const command = model.waiting.length > 0 ? 'openpets.goToWaitingAgent' : 'openpets.showPet';
    if (shown === JSON.stringify([line, command])) return;
    shown = JSON.stringify([line, command]);
    item.text = `$(openpets-${line.face}) ${line.text}`;
    item.tooltip = line.tooltip;
    item.command = command;
    item.backgroundColor = line.isWarning ? new ThemeColor('statusBarItem.warningBackground') : undefined;
    item.accessibilityInformation = { label: `OpenPets: ${line.text}`, role: 'button' };
  };
  draw();
  item.show();
  return [item, model.changed.on(draw), petViews.visibilityChanged.on(draw), ...showSnooze(model)];
}

/** An item of its own, so that a click on it leads to ending the snooze. It is only made when first needed. */
function showSnooze(model: WindowModel): Disposable[] {
  let item: StatusBarItem | undefined;
  let shown: number | undefined;
  const draw = (): void => {
    const { snoozedUntil } = model.view;
    if (snoozedUntil === shown) return;
    shown = snoozedUntil;
    item?.hide();
    if (!snoozedUntil) return;
    item ??= window.createStatusBarItem('openpets.snooze', StatusBarAlignment.Right, 99.9);
    item.name = t('OpenPets Snooze');
    item.text = `$(bell-slash) ${t('until {0}', timeOfDay(snoozedUntil))}`;
    item.tooltip = snoozeText(snoozedUntil);
    item.command = 'openpets.snoozeAlerts';
    item.accessibilityInformation = { label: `OpenPets: ${snoozeText(snoozedUntil)}`, role: 'button' };
    item.show();
  };
  return [model.changed.on(draw), { dispose: () => item?.dispose() }];
}
