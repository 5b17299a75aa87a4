import { ThemeIcon, window } from 'vscode';
import { findAgent } from '../../../agents/registry';
import { t } from '../../../pets/base/l10n';
import { attachCommand } from '../../../pets/base/tmux';
import type { NotReached } from '../../hub/protocol';
import { asLabel, asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { notReachedText } from '../../views/sessions/text';
import type { Row } from '../../window/model';
import type { WindowServices } from '../../window/services';
import { LATER_STEP } from '../later-step';
import { attachLaunch, type Launch } from './launch';
import { openTerminal } from './open-terminal';
import { panelOpener } from './panel';

/** Runs in the window where the user asked for a jump that did not land. */
export async function explainOrOffer(services: WindowServices, notice: NotReached): Promise<void> {
  const { model, sessionsTree } = services;
  // The user expects to be at that agent, so their next key must not answer another's dialog.
  await sessionsTree.focus(notice.session);
  const row = model.row(notice.session);
  if (!row) return inform(t('That session has ended.'));
  const text = notReachedText(row, notice);
  const attachment = attachmentOf(services, row, notice);
  if (attachment) return offerToAttach(services, row, attachment, text);
  const openChat = findAgent(row.agent)?.panel?.showsAnySession && (await panelOpener(row));
  if (!openChat) return inform(text);
  if (await window.showInformationMessage(asNotice(text), t('Open Chat'))) await openChat();
}

function attachmentOf(
  { machine, model }: WindowServices,
  row: Row,
  { pane, job }: NotReached,
): Launch | undefined {
  const command = pane && attachCommand(machine, pane);
  if (command) return { command };
  return job && attachLaunch({ machine, agentCommands: model.settings.agentCommands }, row.agent, job);
}

/** A list rather than a toast, so that the keyboard alone gets there. */
async function offerToAttach(
  services: WindowServices,
  row: Row,
  launch: Launch,
  text: string,
): Promise<void> {
  const offer = {
    label: t('Attach in a New Terminal'),
    iconPath: new ThemeIcon('terminal'),
    detail: asLabel(text),
  };
  if (!(await window.showQuickPick([offer], { ...LATER_STEP, placeHolder: t('Press Enter to attach') })))
    return;
  const terminal = openTerminal(services, row.label, launch);
  if (await terminal.processId) services.link.send({ type: 'mark-read', session: row.key });
}
