import { commands, Uri, window } from 'vscode';
import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { describeInstall, type Installed, installFromPath } from '../../../pets/store/install';
import { resolvePet } from '../../../pets/store/store';
import { asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { tellPetsChanged } from '../../views/pets-changed';
import type { WindowServices } from '../../window/services';

/** A file dialog cannot offer folders and files at once on every system, so a folder is chosen by its pet.json. */
export async function importPack(
  services: WindowServices,
  argument: unknown,
): Promise<Installed | undefined> {
  const options = {
    title: t("Choose a pack's zip, or the pet.json in its folder"),
    filters: { [t('Pet pack')]: ['zip', 'json'] },
  };
  const source =
    typeof argument === 'string'
      ? Uri.file(argument)
      : argument instanceof Uri
        ? argument
        : (await window.showOpenDialog(options))?.[0];
  if (!source) return undefined;
  const pet = await installFromPath(services.machine, source.fsPath);
  void announce(services, pet);
  return pet;
}

/** Says what an install did, after `preface`, and offers what the user may want next. */
export async function announce(
  services: WindowServices,
  pet: Installed,
  preface: string[] = [],
): Promise<void> {
  tellPetsChanged(services);
  const [makeDefault, keepBoth] = [t('Set as default'), t('Keep both')];
  const keptIn = pet.outcome.kind === 'updated' ? pet.outcome.keptIn : undefined;
  const offers = [
    ...(resolvePet(services.machine).pet.id === pet.id ? [] : [makeDefault]),
    ...(keptIn ? [keepBoth] : []),
  ];
  const text = [...preface, describeInstall(pet)].join(' ');
  if (offers.length === 0) return inform(text);
  const choice = await window.showInformationMessage(asNotice(text), ...offers);
  if (choice === makeDefault) await commands.executeCommand('openpets.choosePet', pet.id);
  else if (keptIn && choice === keepBoth) await bringBack(services, keptIn);
}

async function bringBack(services: WindowServices, keptIn: string): Promise<void> {
  try {
    const pet = await installFromPath(services.machine, keptIn);
    tellPetsChanged(services);
    inform(t('The earlier {0} is back, as "{1}".', pet.displayName, pet.id));
  } catch (error) {
    void window.showErrorMessage(asNotice(errorMessage(error)), t('OK'));
  }
}
