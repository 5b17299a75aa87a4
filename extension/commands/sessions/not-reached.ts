import { ThemeIcon, window } from 'vscode';
import { findAgent } from '../../../agents/registry';
import { locateAgent } from '../../../agents/setup/detect';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import type { Command } from '../../../pets/base/programs';
import { attachCommand } from '../../../pets/base/tmux';
import type { NotReached } from '../../hub/protocol';
import { asLabel, asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { notReachedText } from '../../views/session-text';
import type { Row } from '../../window/model';
import type { WindowServices } from '../../window/services';
import { LATER_STEP } from '../later-step';
import { panelOpener } from './panel';

interface Attachment {
  command: Command;
  env?: Record<string, string>;
}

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
): Attachment | undefined {
  const command = pane && attachCommand(machine, pane);
  if (command) return { command };
  const agent = findAgent(row.agent);
  if (!job || !agent?.background) return undefined;
  const { args, env } = agent.background.attach(job.id, job.statusPath, machine.userHome);
  const { program } = locateAgent(machine, agent, model.settings.agentCommands[agent.id]);
  if (program) return { command: [program, ...args], env };
  throw new PetError(
    'no_program',
    t(
      '{0} runs in the background, but "{1}" is not on PATH here. Run "{2}" in a terminal, or set "openpets.agentCommands".',
      row.label,
      agent.command,
      [agent.command, ...args].join(' '),
    ),
  );
}

/** A list rather than a toast, so that the keyboard alone gets there. */
async function offerToAttach(
  { link }: WindowServices,
  row: Row,
  { command, env }: Attachment,
  text: string,
): Promise<void> {
  const offer = {
    label: t('Attach in a New Terminal'),
    iconPath: new ThemeIcon('terminal'),
    detail: asLabel(text),
  };
  if (!(await window.showQuickPick([offer], { ...LATER_STEP, placeHolder: t('Press Enter to attach') })))
    return;
  const [shellPath, ...shellArgs] = command;
  // No shell is involved, so names stay text. tmux refuses to attach from what looks like one of its own panes.
  const terminal = window.createTerminal({
    name: asLabel(row.label),
    shellPath,
    shellArgs,
    env: { ...env, TMUX: null },
  });
  terminal.show();
  if (await terminal.processId) link.send({ type: 'mark-read', session: row.key });
}
