import { setImmediate } from 'node:timers/promises';
import { commands, env, ProgressLocation, UIKind, window } from 'vscode';
import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import type { Row } from '../../window/model';
import { hostOf } from '../../window/push-target';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';
import { askTarget } from './ask-target';
import { pushFor } from './message';
import { sendPush } from './send';

export function pushCommands(services: WindowServices): Handlers {
  return {
    setPushAddress: () => setAddress(services),
    sendTestPush: () => sendTest(services),
    async removePushAddress() {
      await services.pushAddress.write(undefined);
      inform(t('No push address is set now.'));
    },
  };
}

export async function pushWait(services: WindowServices, row: Row): Promise<void> {
  const { pushAddress, model, log } = services;
  try {
    const target = await pushAddress.read();
    // A window that was busy has newer views still to read.
    await setImmediate();
    const push = pushFor(row, model.row(row.key));
    if (!target || !push) return;
    await sendPush(target, push);
    log.info(`A wait was pushed to ${hostOf(target)}.`);
  } catch (error) {
    // It names no session, so that the editor folds a run of these into one.
    showFailure(services, t('An agent waited for you, but the push failed. {0}', errorMessage(error)));
  }
}

async function setAddress({ pushAddress, model }: WindowServices): Promise<void> {
  const target = await askTarget();
  if (!target) return;
  await pushAddress.write(target);
  const sentences = [
    t(
      'A wait that goes unseen for {0} seconds is now sent to {1}.',
      model.settings['alerts.pushAfterSeconds'],
      hostOf(target),
    ),
    /^http:/i.test(target.url) && t('With http it travels unencrypted.'),
    env.uiKind === UIKind.Web && t('Your other open tabs can send it once you reload them.'),
  ];
  const text = asNotice(sentences.filter(Boolean).join(' '));
  void follow(window.showInformationMessage(text, t('Send Test')), 'openpets.sendTestPush');
}

async function sendTest(services: WindowServices): Promise<void> {
  try {
    const target = await services.pushAddress.read();
    if (!target) {
      const notice = window.showInformationMessage(t('There is no push address to test.'), t('Set Address…'));
      return void follow(notice, 'openpets.setPushAddress');
    }
    const progress = { location: ProgressLocation.Window, title: t('Sending a test push') };
    await window.withProgress(progress, () => sendPush(target, { reason: 'test' }));
    inform(t('{0} accepted the test. Check that it has reached you.', hostOf(target)));
  } catch (error) {
    showFailure(services, t('The test push failed. {0}', errorMessage(error)));
  }
}

/** An error with a button stays on screen until it is closed, so it is still there when the user is back. */
function showFailure({ log }: WindowServices, text: string): void {
  log.error(text);
  void follow(window.showErrorMessage(asNotice(text), t('Set Address…')), 'openpets.setPushAddress');
}

async function follow(button: Thenable<string | undefined>, command: string): Promise<void> {
  if (await button) await commands.executeCommand(command);
}
