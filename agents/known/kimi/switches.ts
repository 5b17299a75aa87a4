import path from 'node:path';
import { fieldsOf, textOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { SERVER_NAME, TOOL_NAMES } from '../../setup/common-entries';
import type { Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { switchedOff } from '../../setup/switches';
import { configFile, configFolder, workspaceKey } from './files';

const HOOK_FIELDS = ['event', 'matcher', 'command', 'timeout'];
const MAX_HOOK_SECONDS = 600;

/** Events are not checked, since each version may know more of them. */
function isAccepted(hook: unknown): boolean {
  const { event, command, timeout = 1 } = fieldsOf(hook);
  return (
    Object.keys(fieldsOf(hook)).every((name) => HOOK_FIELDS.includes(name)) &&
    Boolean(textOf(event) && textOf(command)) &&
    Number.isInteger(timeout) &&
    Number(timeout) >= 1 &&
    Number(timeout) <= MAX_HOOK_SECONDS
  );
}

export function refusedHook({ machine }: SetupContext, read: ReadSetting): Obstacle | undefined {
  const { file, line, value } = read(configFile(machine), 'hooks');
  const index = Array.isArray(value) ? value.findIndex((hook) => !isAccepted(hook)) : -1;
  const problem = t(
    'Kimi Code runs no hook while one is invalid. Correct hook number {0}; "kimi doctor" says how.',
    index + 1,
  );
  return index === -1 ? undefined : { file, line, problem };
}

/** Only a pattern that starts with `mcp__` counts for a server's tools. Of its wildcards, only a last `*` is read here. */
function covers(list: unknown[], tool: string): boolean {
  return list.some((item) => {
    const pattern = textOf(item) ?? '';
    return pattern === tool || (/^mcp__.*\*$/.test(pattern) && tool.startsWith(pattern.slice(0, -1)));
  });
}

export function toolsSwitch({ machine }: SetupContext, read: ReadSetting): Obstacle | undefined {
  const setting = read(configFile(machine), 'tools', 'disabled');
  const { value } = setting;
  return Array.isArray(value) && TOOL_NAMES.every((tool) => covers(value, `mcp__${SERVER_NAME}__${tool}`))
    ? switchedOff(setting, t('our tools from "disabled"'))
    : undefined;
}

export function untrustedProject({ machine, project, exists }: SetupContext): Obstacle | undefined {
  if (!project) return undefined;
  const folder = path.join(configFolder(machine), 'workspace-trust');
  // On Windows it files a folder in lower case, but once did not.
  const spellings = machine.platform === 'win32' ? [project.toLowerCase(), project] : [project];
  if (spellings.some((spelling) => exists(path.join(folder, workspaceKey(spelling))))) return undefined;
  const problem = t(
    '{0} is an untrusted folder for Kimi Code, which ignores its servers. Start Kimi Code in it, and trust it when asked.',
    project,
  );
  return { file: folder, problem, awaitsTrust: true };
}
