import path from 'node:path';
import { type Machine, systemFolder } from '../../../pets/base/machine';
import type { SettingsPlaces } from '../../setup/gemini-layers';

/** Where Qwen keeps its settings. */

export const PROJECT_FOLDER = '.qwen';

const POLICY_FOLDERS = {
  linux: '/etc/qwen-code',
  darwin: '/Library/Application Support/QwenCode',
  win32: 'C:\\ProgramData\\qwen-code',
};

/** Qwen expands a `~` in the variable itself. */
export function configFolder({ env, userHome }: Machine): string {
  return env.QWEN_HOME?.replace(/^~(?=$|[\\/])/, () => userHome) || path.join(userHome, '.qwen');
}

export function settingsPlaces(machine: Machine): SettingsPlaces {
  const { QWEN_CODE_SYSTEM_SETTINGS_PATH: system, QWEN_CODE_SYSTEM_DEFAULTS_PATH: defaults } = machine.env;
  return {
    system: system || path.join(systemFolder(machine, POLICY_FOLDERS), 'settings.json'),
    defaults,
    configFolder: configFolder(machine),
    projectFolder: PROJECT_FOLDER,
  };
}
