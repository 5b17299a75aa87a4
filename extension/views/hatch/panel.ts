import { commands, Uri, type WebviewPanel, window, workspace } from 'vscode';
import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { parseRecipe } from '../../../pets/hatch/recipe';
import type { FromHatch, ToHatch } from '../../../webview/hatch/messages';
import { readSettings, type WindowServices } from '../../window/services';
import { asNotice } from '../escape';
import { tellPetsChanged } from '../pets-changed';
import { SingleTab } from '../single-tab';
import { WebviewPage } from '../webview-page';
import { Hatchery, hatchedText, type Outcome } from './hatchery';
import { hatchText } from './text';

const tab = new SingleTab('openpets.hatch');

export function showHatchPanel(services: WindowServices): Promise<void> {
  return tab.show(t('Hatch a Pet'), (panel) => adoptHatchPanel(services, panel));
}

/** Also for the panel that the editor brings back after a reload. */
export function adoptHatchPanel(services: WindowServices, panel: WebviewPanel): void {
  const { context, machine, model } = services;
  const { webview } = panel;
  tab.adopt(panel);
  panel.iconPath = Uri.joinPath(context.extensionUri, 'dist', 'media', 'icon.png');
  new WebviewPage(webview, context.extensionUri, machine, 'hatch', t('Hatch a Pet'));
  const hatchery = new Hatchery(services);
  const show = (): void => {
    const { motion } = readSettings();
    void webview.postMessage({
      type: 'page',
      text: hatchText(),
      motion,
      attempt: hatchery.attempt,
    } satisfies ToHatch);
  };

  const handle = async (message: FromHatch): Promise<unknown> => {
    switch (message.type) {
      case 'ready':
        return show();
      case 'make-default':
        return commands.executeCommand('openpets.choosePet', hatchery.petId);
      case 'export':
        return commands.executeCommand('openpets.exportPet', hatchery.petId);
      case 'hatch': {
        const outcome = await hatchery.hatch(parseRecipe(message.recipe));
        if (!outcome) return undefined;
        tellPetsChanged(services);
        const isShown = tab.current === panel && panel.visible && hatchery.attempt?.recipe === outcome.recipe;
        return isShown || notify(outcome);
      }
    }
  };
  const owned = [
    hatchery.changed.on(show),
    model.petsChanged.on(show),
    workspace.onDidChangeConfiguration((change) => change.affectsConfiguration('openpets.motion') && show()),
    webview.onDidReceiveMessage((message: FromHatch) =>
      handle(message).catch((error: unknown) => window.showErrorMessage(asNotice(errorMessage(error)))),
    ),
  ];
  panel.onDidDispose(() => {
    for (const resource of owned) resource.dispose();
  });
}

/** For a result that the page cannot show. */
async function notify({ hatched, problem = '' }: Outcome): Promise<void> {
  if (!hatched) await window.showErrorMessage(asNotice(problem), t('OK'));
  else if (await window.showInformationMessage(asNotice(hatchedText(hatched)), t('Set as default')))
    await commands.executeCommand('openpets.choosePet', hatched.pet.id);
}
