import { type Disposable, StatusBarAlignment, ThemeColor, window } from 'vscode';
import type { WindowModel } from '../window/model';
import type { PetViews } from './pet-views';
import { statusLine } from './status-line';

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
  return [item, model.changed.on(draw), petViews.visibilityChanged.on(draw)];
}
