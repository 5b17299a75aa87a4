import { setTimeout as sleep } from 'node:timers/promises';
import { commands, type Terminal, window } from 'vscode';
import { findAgent } from '../../agents/registry';
import { HOUR, MINUTE, SECOND } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { plainText } from '../../pets/base/plain-text';
import { asLabel } from '../views/escape';
import { inform } from '../views/notices';
import { snoozeText, stateText, whoOf } from '../views/wording';
import type { Row } from '../window/model';
import { FOCUS_WINDOW_COMMAND } from '../window/report';
import type { WindowServices } from '../window/services';
import type { Handlers } from './handlers';
import { nextToVisit, stillVisiting, type Visit } from './next-to-visit';

/** For this long after a reload, the editor may still be reconnecting its terminals. */
const TERMINAL_RESTORE_MS = 20 * SECOND;
/** A busy machine takes longer, which is worth waiting for when the agent is known to descend from this editor. */
const SLOW_RESTORE_MS = 90 * SECOND;

export function sessionCommands({ model, link, terminals, editorUse }: WindowServices): Handlers {
  let lastVisit: Visit | undefined;
  const goTo = (row: Row): void => {
    lastVisit = { row, at: Date.now() };
    // The hub marks it read, and passes it on to the session's own window, which may be this one.
    link.send({ type: 'reveal', session: row.key });
    if (row.elsewhere?.canRaise !== false) return;
    const text = t(
      '{0} is in the window "{1}". Its terminal is ready there, but this editor cannot bring a window forward.',
      whoOf(row),
      plainText(row.elsewhere.name, 60),
    );
    inform(text);
  };
  const withRow =
    (act: (row: Row) => void) =>
    async (key: unknown): Promise<void> => {
      const row = typeof key === 'string' ? model.row(key) : await pickRow(model.rows);
      if (row) act(row);
      else if (typeof key === 'string') inform(model.problem ?? t('That session has ended.'));
    };

  return {
    goToWaitingAgent() {
      const signs = { activeTerminal: terminals.activePid, editorUsedAt: editorUse.lastAt };
      const row = nextToVisit(model.rows, stillVisiting(lastVisit, model.rows, signs, Date.now()));
      if (row) goTo(row);
      else if (model.problem) inform(model.problem);
      else window.setStatusBarMessage(t('No agent is waiting.'), 3 * SECOND);
    },
    revealSession: withRow(goTo),
    dismissSession: withRow(({ key, state }) => link.send({ type: 'dismiss', session: key, state })),
    markAllRead() {
      for (const { key, unread } of model.listed) if (unread) link.send({ type: 'mark-read', session: key });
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
    label: asLabel(whoOf(row)),
    description: stateText(row, Date.now()),
  }));
  const placeHolder = rows.length > 0 ? t('Which session?') : t('No agent is running.');
  return (await window.showQuickPick(items, { placeHolder }))?.row;
}

/** Runs in the window that the session belongs to. */
export async function showAgent({ model, terminals }: WindowServices, row: Row): Promise<void> {
  const findTerminal = (): Terminal | undefined => terminals.find(model.row(row.key)?.place?.terminal);
  const mayHaveOne = row.process !== undefined && !row.process.host;
  const lineage = row.process?.lineage ?? [];
  const runsInThisEditor = lineage.includes(process.pid);
  const restoreMs =
    lineage.includes(process.ppid) && !runsInThisEditor ? SLOW_RESTORE_MS : TERMINAL_RESTORE_MS;
  while (mayHaveOne && !findTerminal() && process.uptime() * SECOND < restoreMs) await sleep(100);
  const terminal = findTerminal();
  if (terminal) terminals.show(terminal);
  const available = await commands.getCommands(true);
  if (!window.state.focused && available.includes(FOCUS_WINDOW_COMMAND))
    await commands.executeCommand(FOCUS_WINDOW_COMMAND);
  if (terminal) return;

  const { agent, id, process: agentProcess } = row;
  const panelCommand = findAgent(agent)?.panelCommand ?? '';
  if (runsInThisEditor && available.includes(panelCommand)) {
    await commands.executeCommand(panelCommand, id);
    return;
  }
  const where = agentProcess?.host
    ? t(
        '{0} runs in {1}, as process {2}. Switch to it there.',
        whoOf(row),
        agentProcess.host,
        agentProcess.pid,
      )
    : runsInThisEditor || !agentProcess || agentProcess.shared
      ? t("{0} has no terminal here. Look in the agent's own panel or app.", whoOf(row))
      : t(
          '{0} runs outside this editor, as process {1}. Switch to its terminal.',
          whoOf(row),
          agentProcess.pid,
        );
  inform(where);
}
