import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import { systemFolder } from '../../../pets/base/machine';
import { SERVER_NAME } from '../../setup/common-entries';
import type { Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import {
  inAnyLayers,
  type Layers,
  notAmongAllowed,
  type SettingsPlaces,
  untrustedAmong,
} from '../../setup/gemini-layers';
import { decidingSetting, listsAnyOf, switchedOff } from '../../setup/switches';

const POLICY_FOLDERS = {
  linux: '/etc/gemini-cli',
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

function placesOf({ machine }: SetupContext, configFolder: string): SettingsPlaces {
  const { GEMINI_CLI_SYSTEM_SETTINGS_PATH: system, GEMINI_CLI_SYSTEM_DEFAULTS_PATH: defaults } = machine.env;
  return {
    system: system || path.join(systemFolder(machine, POLICY_FOLDERS), 'settings.json'),
    defaults,
    configFolder,
    projectFolder: '.gemini',
  };
}

/** The lists of all files are joined. */
function listedIn({ files, policies }: Layers, read: ReadSetting, ...keys: string[]): Obstacle | undefined {
  const setting = files.map((file) => read(file, ...keys)).find((list) => listsAnyOf(list, SERVER_NAME));
  return setting && switchedOff(setting, t('"{0}" from "{1}"', SERVER_NAME, keys.join('.')), policies);
}

export function hooksObstacle(
  context: SetupContext,
  read: ReadSetting,
  configFolder: string,
): Obstacle | undefined {
  const off = inAnyLayers(context, placesOf(context, configFolder), (layers) => {
    const enabled = decidingSetting(read, layers.files, 'hooksConfig', 'enabled');
    return enabled?.value === false
      ? switchedOff(enabled, t('"enabled": false from "hooksConfig"'), layers.policies)
      : listedIn(layers, read, 'hooksConfig', 'disabled');
  });
  return off ?? untrustedFolder(context, read, configFolder);
}

export function serverObstacle(
  context: SetupContext,
  read: ReadSetting,
  configFolder: string,
): Obstacle | undefined {
  const enabled = read(path.join(configFolder, 'mcp-server-enablement.json'), SERVER_NAME, 'enabled');
  if (enabled.value === false) return switchedOff(enabled, `"${SERVER_NAME}"`);
  const off = inAnyLayers(context, placesOf(context, configFolder), (layers) => {
    const allowed = decidingSetting(read, layers.files, 'mcp', 'allowed');
    if (!allowed || [allowed.value].flat().length === 0 || listsAnyOf(allowed, SERVER_NAME))
      return listedIn(layers, read, 'mcp', 'excluded');
    return notAmongAllowed(allowed);
  });
  return off ?? untrustedFolder(context, read, configFolder);
}

/** In a folder that is not trusted, even the user's global hooks and servers are off. */
function untrustedFolder(
  { folders }: SetupContext,
  read: ReadSetting,
  configFolder: string,
): Obstacle | undefined {
  if (read(path.join(configFolder, 'settings.json'), 'security', 'folderTrust', 'enabled').value === false)
    return undefined;
  const rules = read(path.join(configFolder, 'trustedFolders.json'));
  const untrusted = untrustedAmong(folders, rules);
  if (!untrusted) return undefined;
  const problem = t(
    '{0} is an untrusted folder for Gemini, which runs no hooks or MCP servers there. Start Gemini in it, and trust it when asked or with /permissions.',
    untrusted,
  );
  return { file: rules.file, problem, awaitsTrust: true };
}
