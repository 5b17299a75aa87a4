import { setTimeout as sleep } from 'node:timers/promises';
import { env, type Terminal, workspace } from 'vscode';
import { findAgent } from '../../../agents/registry';
import { SECOND } from '../../../pets/base/clock';
import { selectPane } from '../../../pets/base/tmux';
import type { NotReached, Reveal } from '../../hub/protocol';
import type { Row } from '../../window/model';
import { raiseWindow } from '../../window/raise';
import type { WindowServices } from '../../window/services';
import { panelOpener } from './panel';

/** For this long after a reload, the editor may still be reconnecting its terminals. */
const TERMINAL_RESTORE_MS = 20 * SECOND;
/** A busy machine takes longer, which is worth waiting for when the agent is known to descend from this editor. */
const SLOW_RESTORE_MS = 90 * SECOND;

/** Runs in the window that the hub has chosen. A session only counts as read once the user has it before them. */
export async function showSession(services: WindowServices, jump: Reveal): Promise<void> {
  const { model, link } = services;
  const { session, from = model.windowId } = jump;
  const isAskedHere = from === model.windowId;
  const giveUp = (cause?: Pick<NotReached, 'window'>): void => {
    const notice: NotReached = { type: 'not-reached', session, from, ...cause };
    if (isAskedHere) model.hear(notice);
    else link.send(notice);
  };
  const row = model.row(session);
  const isShown = row && (await bringUp(services, row, jump).catch(() => false));
  if (!isShown) return giveUp();
  if (isAskedHere || (await raiseWindow())) link.send({ type: 'mark-read', session });
  else giveUp({ window: workspace.name ?? env.appName });
}

async function bringUp(services: WindowServices, row: Row, jump: Reveal): Promise<boolean> {
  const { machine, model, terminals, sessionsTree } = services;
  const findTerminal = (): Terminal | undefined =>
    terminals.find(jump.terminal ?? model.row(row.key)?.place?.terminal);
  const openPanel = findTerminal() ? undefined : await panelOpener(row);
  if (openPanel) {
    if (findAgent(row.agent)?.panel?.showsAnySession) return false;
    await openPanel();
    return true;
  }
  const isAwaited = (): boolean => !findTerminal() && process.uptime() * SECOND < restoreMsOf(row);
  if (isAwaited()) await sessionsTree.focus(row.key);
  while (isAwaited()) await sleep(100);
  const terminal = findTerminal();
  if (!terminal || (jump.pane && !(await selectPane(machine, jump.pane)))) return false;
  terminals.show(terminal);
  return true;
}

function restoreMsOf({ process: agent, hasEnded }: Row): number {
  if (!agent || agent.host || agent.lineage.includes(process.pid)) return 0;
  return agent.lineage.includes(process.ppid) && !hasEnded ? SLOW_RESTORE_MS : TERMINAL_RESTORE_MS;
}
