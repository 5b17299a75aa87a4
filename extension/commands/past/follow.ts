import { type Disposable, type Uri, window, workspace } from 'vscode';
import { Alarm } from '../../../pets/base/alarm';
import { SECOND } from '../../../pets/base/clock';
import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { realPathOf } from '../../../pets/base/real-path';
import { deleteReviews } from '../../review/stored';
import { asNotice } from '../../views/escape';
import { openRealFiles } from '../../views/review/tabs';
import type { WindowServices } from '../../window/services';
import { mayOfferReview, offerReview } from './review-offer';

const WAS_ON_KEY = 'reviewWasOn.v1';

/** The editor has room for only a few toasts at once, and an alert comes first. */
const OFFER_DELAY_MS = 3 * SECOND;

/** What a window does for turn review without being asked. */
export function followReview(services: WindowServices): Disposable[] {
  return [
    ...offerAfterFirstTurn(services),
    ...tellOfEdits(services),
    deleteWhenTurnedOff(services),
    openRealFiles(services.machine),
  ];
}

/** The hub does so too, but it cannot know of a setting that was changed while the editor was closed. */
function deleteWhenTurnedOff({ context, machine, model }: WindowServices): Disposable {
  let wasOn = context.globalState.get(WAS_ON_KEY) === true;
  const follow = async (): Promise<void> => {
    const isOn = model.settings['review.enabled'];
    if (isOn === wasOn) return;
    wasOn = isOn;
    try {
      if (!isOn) await deleteReviews(machine);
      await context.globalState.update(WAS_ON_KEY, isOn);
    } catch (error) {
      const text = t('What turn review has stored could not be deleted. {0}', errorMessage(error));
      await window.showErrorMessage(asNotice(text), t('OK'));
    }
  };
  void follow();
  return model.changed.on(follow);
}

function offerAfterFirstTurn(services: WindowServices): Disposable[] {
  const { model } = services;
  // A branch shows that the session is in a repository.
  const isGoodMoment = (): boolean =>
    window.state.focused &&
    workspace.isTrusted &&
    !model.settings.paused &&
    !model.view.snoozedUntil &&
    model.waiting.length === 0 &&
    model.listed.some(({ state, branch }) => state === 'success' && branch) &&
    mayOfferReview(services);
  const offering = new Alarm(() => isGoodMoment() && void offerReview(services));
  return [offering, model.changed.on(() => isGoodMoment() && offering.ensureIn(OFFER_DELAY_MS))];
}

function tellOfEdits({ model, link }: WindowServices): Disposable[] {
  const tell = (uris: readonly Uri[]): void => {
    if (!model.settings['review.enabled']) return;
    const files = uris.filter(({ scheme }) => scheme === 'file').map(({ fsPath }) => realPathOf(fsPath));
    if (files.length > 0) link.send({ type: 'edited', files });
  };
  return [
    workspace.onDidSaveTextDocument(({ uri }) => tell([uri])),
    workspace.onDidSaveNotebookDocument(({ uri }) => tell([uri])),
    workspace.onDidCreateFiles(({ files }) => tell(files)),
    workspace.onDidDeleteFiles(({ files }) => tell(files)),
    workspace.onDidRenameFiles(({ files }) => tell(files.flatMap(({ oldUri, newUri }) => [oldUri, newUri]))),
  ];
}
