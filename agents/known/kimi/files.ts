import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Machine, pathsOf } from '../../../pets/base/machine';

/** Where Kimi keeps its settings and sessions. */

export const FOLDER_NAME = '.kimi-code';

export function configFolder(machine: Machine): string {
  return machine.env.KIMI_CODE_HOME || pathsOf(machine).join(machine.userHome, FOLDER_NAME);
}

export const configFile = (machine: Machine): string => path.join(configFolder(machine), 'config.toml');

/** The name under which it files a folder's sessions, and the user's trust in it. */
export function workspaceKey(folder: string): string {
  const slashed = folder.replaceAll('\\', '/').replace(/\/$/, '');
  const trimmed = (text: string): string => text.replace(/^-+|-+$/g, '');
  const name = slashed.slice(slashed.lastIndexOf('/') + 1).toLowerCase();
  const slug = trimmed(trimmed(name.slice(0, 255).replace(/[^a-z\d._-]+/g, '-')).slice(0, 40));
  const hash = createHash('sha256').update(slashed).digest('hex').slice(0, 12);
  return `wd_${/^\.{0,2}$/.test(slug) ? 'workspace' : slug}_${hash}`;
}

/** That of the main agent. Each subagent has its own. */
export function sessionLog(home: string, folder: string, session: string): string {
  return path.join(home, 'sessions', workspaceKey(folder), session, 'agents', 'main', 'wire.jsonl');
}
