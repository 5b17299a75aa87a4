import { existsSync } from 'node:fs';
import { commands, Uri, window, workspace } from 'vscode';
import { cleanName } from '../../../agents/sessions/clean-name';
import { HOUR, MINUTE, SECOND } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import { realPathOf } from '../../../pets/base/real-path';
import { asLabel, asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { nameProblem, summaryOf } from '../../views/sessions/text';
import { nameFirst, snoozeText, whoOf } from '../../views/wording';
import type { Row } from '../../window/model';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';
import { LATER_STEP } from '../later-step';
import { nextToVisit, stillVisiting, type Visit } from './next-to-visit';

export function sessionCommands({ model, link, terminals, editorUse }: WindowServices): Handlers {
  let lastVisit: Visit | undefined;
  const goTo = (row: Row): void => {
    lastVisit = { row, at: Date.now() };
    // The hub passes it on to the window that can show it, which may be this one.
    link.send({ type: 'reveal', session: row.key, from: model.windowId });
  };
  const withRow =
    (act: (row: Row) => unknown) =>
    async (key: unknown): Promise<void> => {
      const row = typeof key === 'string' ? model.row(key) : await pickRow(model.rows);
      if (row) await act(row);
      else if (typeof key === 'string') inform(model.problem ?? t('That session has ended.'));
    };
  const rename = async (row: Row): Promise<void> => {
    const name = await window.showInputBox({
      ...LATER_STEP,
      title: t('Rename the session'),
      prompt: t('Leave it empty for the automatic name.'),
      value: row.label,
      validateInput(typed) {
        const problem = nameProblem(typed, row.key, model.rows);
        return problem && asNotice(problem);
      },
    });
    if (name === undefined || cleanName(name) === row.label) return;
    if (!model.row(row.key)) inform(model.problem ?? t('That session has ended.'));
    else if (!model.view.keepsNames)
      inform(t('Another window runs an older OpenPets, which cannot keep names. Reload it, then try again.'));
    else link.send({ type: 'rename', session: row.key, name });
  };

  return {
    goToWaitingAgent() {
      const signs = {
        activeTerminal: terminals.activePid,
        terminalUsedAt: terminals.activeUsedAt,
        editorUsedAt: editorUse.lastAt,
      };
      const row = nextToVisit(model.rows, stillVisiting(lastVisit, model.rows, signs, Date.now()));
      if (row) goTo(row);
      else if (model.problem) inform(model.problem);
      else window.setStatusBarMessage(t('No agent is waiting.'), 3 * SECOND);
    },
    revealSession: withRow(goTo),
    renameSession: withRow(rename),
    openSessionFolder: withRow(openFolder),
    markSessionRead: withRow(({ key }) => link.send({ type: 'mark-read', session: key })),
    dismissSession: withRow(({ key, state }) => link.send({ type: 'dismiss', session: key, state })),
    markAllRead() {
      for (const { key, unread, isSaidUnread } of model.listed)
        if (unread || isSaidUnread) link.send({ type: 'mark-read', session: key });
    },
    async snoozeAlerts() {
      const { snoozedUntil } = model.view;
      const choice = await window.showQuickPick(
        [
          ...(snoozedUntil ? [{ label: t('End the snooze'), ms: 0 }] : []),
          { label: t('15 minutes'), ms: 15 * MINUTE },
          { label: t('1 hour'), ms: HOUR },
          { label: t('8 hours'), ms: 8 * HOUR },
        ],
        {
          title: t('Snooze alerts in every window'),
          placeHolder: snoozedUntil ? snoozeText(snoozedUntil) : undefined,
        },
      );
      if (choice) link.send({ type: 'snooze', until: Date.now() + choice.ms });
    },
  };
}

async function pickRow(rows: Row[]): Promise<Row | undefined> {
  const items = rows.map((row) => ({
    row,
    label: asLabel(nameFirst(row)),
    description: asLabel(summaryOf(row, Date.now())),
  }));
  const placeHolder = rows.length > 0 ? t('Which session?') : t('There is no session.');
  return (await window.showQuickPick(items, { placeHolder }))?.row;
}

async function openFolder(row: Row): Promise<void> {
  const { cwd } = row;
  if (!cwd) return inform(t('{0} has not said which folder it works in.', whoOf(row)));
  if (!existsSync(cwd)) return inform(t('The folder {0} is no longer there.', cwd));
  const open = workspace.workspaceFolders?.find(({ uri }) => realPathOf(uri.fsPath) === realPathOf(cwd));
  if (open) await commands.executeCommand('revealInExplorer', open.uri);
  else await commands.executeCommand('vscode.openFolder', Uri.file(cwd), { forceNewWindow: true });
}
