import { workspace } from 'vscode';
import type { WindowServices } from '../../window/services';
import { type PastSession, resumeLaunch } from './launch';
import { openTerminal } from './open-terminal';

export async function resumeSession(services: WindowServices, past: PastSession): Promise<void> {
  const { machine, model, terminals } = services;
  const { agentCommands } = model.settings;
  const launch = resumeLaunch({ machine, agentCommands }, past, workspace.isTrusted);
  await terminals.runsAgent(openTerminal(services, past.label, launch), past.agent, launch.cwd);
}
