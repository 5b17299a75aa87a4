import { commands, env, extensions, Uri } from 'vscode';
import { findAgent } from '../../../agents/registry';
import type { Row } from '../../window/model';

/** What opens the session in its agent's own panel. Undefined when it is not in one that this window has. */
export async function panelOpener(row: Row): Promise<(() => Thenable<unknown>) | undefined> {
  const { panel, homeEditor } = findAgent(row.agent) ?? {};
  const { process: agent, hasEnded } = row;
  // Cursor has several extension hosts in a window, and on Windows no process of its chats is known.
  const mayBeHere = !agent || agent.shared || agent.lineage.includes(process.ppid);
  const isHere = agent?.lineage.includes(process.pid) || (homeEditor && mayBeHere);
  const way = isHere && !hasEnded ? panel?.open(row.id) : undefined;
  if (!way) return undefined;
  if ('command' in way) {
    const isAvailable = (await commands.getCommands(true)).includes(way.command);
    return isAvailable ? () => commands.executeCommand(way.command, ...way.args) : undefined;
  }
  const address = Uri.from({ scheme: env.uriScheme, authority: way.extension, path: way.path });
  return extensions.getExtension(way.extension) && (() => commands.executeCommand('vscode.open', address));
}
