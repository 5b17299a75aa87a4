import { type Terminal, window, workspace } from 'vscode';
import { sessionKey } from '../../../agents/sessions/session';
import type { WindowServices } from '../../window/services';
import { chosenName } from './chosen-name';
import { type PastSession, resumeLaunch } from './launch';
import { openTerminal } from './open-terminal';

/** By session key. Some agents say nothing until the next prompt, and two of them must not write one conversation. */
const notHeardFrom = new Map<string, Terminal>();

export async function resumeSession(services: WindowServices, past: PastSession): Promise<void> {
  const { machine, model, terminals } = services;
  const key = sessionKey(past.agent, past.session);
  const earlier = notHeardFrom.get(key);
  if (earlier) return terminals.show(earlier);
  const { agentCommands } = model.settings;
  const launch = resumeLaunch({ machine, agentCommands }, past, workspace.isTrusted);
  const terminal = openTerminal(services, past.label, launch);
  notHeardFrom.set(key, terminal);
  const forget = (): void => {
    notHeardFrom.delete(key);
    for (const listener of listeners) listener.dispose();
  };
  const listeners = [
    window.onDidCloseTerminal((closed) => closed === terminal && forget()),
    // From then on the terminal may move to another conversation.
    model.changed.on(() => terminals.find(model.row(key)?.place?.terminal) === terminal && forget()),
  ];
  terminals.lendName(terminal, chosenName(past));
  await terminals.runsAgent(terminal, past.agent, launch.cwd);
}
