import path from 'node:path';
import { type Machine, pathsOf, systemFolder } from '../../../pets/base/machine';
import type { SetupContext } from '../../setup/entries';

/** Where Claude keeps its settings. */

const POLICY_FOLDERS = {
  linux: '/etc/claude-code',
  darwin: '/Library/Application Support/ClaudeCode',
  win32: 'C:\\Program Files\\ClaudeCode',
};

export function configFolder(machine: Machine): string {
  return machine.env.CLAUDE_CONFIG_DIR || pathsOf(machine).join(machine.userHome, '.claude');
}

export function stateFile({ env, userHome }: Machine): string {
  return path.join(env.CLAUDE_CONFIG_DIR || userHome, '.claude.json');
}

/** In `stateFile`. */
export const PLAN_KEYS = ['oauthAccount', 'organizationType'];

export const policyFolder = (machine: Machine): string => systemFolder(machine, POLICY_FOLDERS);

/** Highest precedence first. That is the copy of a policy from the organisation's server. */
export function policyFiles({ machine, filesIn }: SetupContext): string[] {
  const dropIns = filesIn(path.join(policyFolder(machine), 'managed-settings.d'));
  return [
    path.join(configFolder(machine), 'remote-settings.json'),
    ...dropIns.filter((file) => file.endsWith('.json')).reverse(),
    path.join(policyFolder(machine), 'managed-settings.json'),
  ];
}

/** The user's own, for a session in this folder. Highest precedence first. */
export function settingsFiles(machine: Machine, folder: string | undefined): string[] {
  const own = folder
    ? ['settings.local.json', 'settings.json'].map((name) => path.join(folder, '.claude', name))
    : [];
  return [...own, path.join(configFolder(machine), 'settings.json')];
}
