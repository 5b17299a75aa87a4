import path from 'node:path';
import { fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { systemFolder } from '../../../pets/base/machine';
import { isInside } from '../../../pets/base/paths';
import { SERVER_NAME } from '../../setup/common-entries';
import type { Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { decidingSetting, inAnyFolder, listsAnyOf, switchedOff } from '../../setup/switches';

const POLICY_FOLDERS = {
  linux: '/etc/gemini-cli',
  darwin: '/Library/Application Support/GeminiCli',
  win32: 'C:\\ProgramData\\gemini-cli',
};

/** Gemini's settings files for one folder, highest precedence first. */
interface Layers {
  files: string[];
  policies: string[];
}

function inAnyLayers(
  context: SetupContext,
  configFolder: string,
  find: (layers: Layers) => Obstacle | undefined,
): Obstacle | undefined {
  const { env } = context.machine;
  const system =
    env.GEMINI_CLI_SYSTEM_SETTINGS_PATH ||
    path.join(systemFolder(context.machine, POLICY_FOLDERS), 'settings.json');
  const defaults =
    env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || path.join(path.dirname(system), 'system-defaults.json');
  return inAnyFolder(context, (folder) => {
    const own = folder ? [path.join(folder, '.gemini', 'settings.json')] : [];
    return find({
      files: [system, ...own, path.join(configFolder, 'settings.json'), defaults],
      policies: [system, defaults],
    });
  });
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
  const off = inAnyLayers(context, configFolder, (layers) => {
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
  const off = inAnyLayers(context, configFolder, (layers) => {
    const allowed = decidingSetting(read, layers.files, 'mcp', 'allowed');
    if (!allowed || [allowed.value].flat().length === 0 || listsAnyOf(allowed, SERVER_NAME))
      return listedIn(layers, read, 'mcp', 'excluded');
    const problem = t(
      'Only the servers in "mcp.allowed" run. Add "{0}" to it, or ask your administrator to.',
      SERVER_NAME,
    );
    return { file: allowed.file, line: allowed.line, problem };
  });
  return off ?? untrustedFolder(context, read, configFolder);
}

/** In a folder that is not trusted, even the user's global hooks and servers are off. The longest rule decides. */
function untrustedFolder(
  { folders }: SetupContext,
  read: ReadSetting,
  configFolder: string,
): Obstacle | undefined {
  if (read(path.join(configFolder, 'settings.json'), 'security', 'folderTrust', 'enabled').value === false)
    return undefined;
  const { file, value } = read(path.join(configFolder, 'trustedFolders.json'));
  const rules = Object.entries(fieldsOf(value)).sort(([a], [b]) => b.length - a.length);
  const levelOf = (folder: string): unknown =>
    rules.find(([rule, level]) =>
      isInside(level === 'TRUST_PARENT' ? path.dirname(rule) : rule, folder),
    )?.[1];
  const untrusted = folders.find((folder) => (levelOf(folder) ?? 'DO_NOT_TRUST') === 'DO_NOT_TRUST');
  if (!untrusted) return undefined;
  const problem = t(
    '{0} is an untrusted folder for Gemini, which runs no hooks or MCP servers there. Start Gemini in it, and trust it when asked or with /permissions.',
    untrusted,
  );
  return { file, problem, awaitsTrust: true };
}
