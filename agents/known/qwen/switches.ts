import path from 'node:path';
import { textOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { SERVER_NAME } from '../../setup/common-entries';
import type { Obstacle, ReadSetting, Setting, SetupContext } from '../../setup/entries';
import { inAnyLayers, type Layers, notAmongAllowed, untrustedAmong } from '../../setup/gemini-layers';
import { decidingSetting, switchedOff } from '../../setup/switches';
import { configFolder, settingsPlaces } from './files';

export function hooksObstacle(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  const off = inAnyLayers(context, settingsPlaces(context.machine), ({ files, policies }) => {
    const disabled = decidingSetting(read, files, 'disableAllHooks');
    return disabled?.value === true ? switchedOff(disabled, '"disableAllHooks"', policies) : undefined;
  });
  // The user's own hooks run in any folder.
  return off ?? sandbox(context, read) ?? (context.project ? untrustedFolder(context, read) : undefined);
}

export function serverObstacle(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  return (
    inAnyLayers(context, settingsPlaces(context.machine), (layers) => serverLists(layers, read)) ??
    sandbox(context, read) ??
    untrustedFolder(context, read) ??
    unapprovedServer(context, read)
  );
}

/** The lists of all files are joined. */
function serverLists({ files, policies }: Layers, read: ReadSetting): Obstacle | undefined {
  const listsOf = (name: string): Setting[] =>
    files.map((file) => read(file, 'mcp', name)).filter(({ value }) => Array.isArray(value));
  for (const list of listsOf('excluded')) {
    const pattern = ourPatternIn(list);
    if (pattern) return switchedOff(list, t('"{0}" from "{1}"', pattern, 'mcp.excluded'), policies);
  }
  const allowed = listsOf('allowed');
  return allowed[0] && !allowed.some(ourPatternIn) ? notAmongAllowed(allowed[0]) : undefined;
}

/** A pattern may have `*` and `?`. */
function ourPatternIn({ value }: Setting): string | undefined {
  const sourceOf = (pattern: string): string => pattern.replace(/\*+/g, '.*').replaceAll('?', '.');
  return [value]
    .flat()
    .flatMap((item) => textOf(item) ?? [])
    .find((item) => /^[a-z*?]{1,20}$/.test(item) && new RegExp(`^${sourceOf(item)}$`).test(SERVER_NAME));
}

/** For the settings that a project has no say in. */
function outsideProjects(
  context: SetupContext,
  find: (layers: Layers) => Obstacle | undefined,
): Obstacle | undefined {
  return inAnyLayers({ ...context, project: undefined, folders: [] }, settingsPlaces(context.machine), find);
}

function sandbox(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  return outsideProjects(context, ({ files }) => {
    const setting = decidingSetting(read, files, 'tools', 'executionSandbox');
    if (!setting?.value) return undefined;
    const problem = t('With "tools.executionSandbox", Qwen Code runs no hooks or MCP servers.');
    return { file: setting.file, line: setting.line, problem };
  });
}

function untrustedFolder(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  const { machine, folders } = context;
  return outsideProjects(context, ({ files }) => {
    if (decidingSetting(read, files, 'security', 'folderTrust', 'enabled')?.value !== true) return undefined;
    const rules = read(
      machine.env.QWEN_CODE_TRUSTED_FOLDERS_PATH || path.join(configFolder(machine), 'trustedFolders.json'),
    );
    const untrusted = untrustedAmong(folders, rules);
    if (!untrusted) return undefined;
    const problem = t(
      "{0} is an untrusted folder for Qwen Code, which runs no MCP servers and no project's hooks there. Start Qwen Code in it, and trust it when asked or with /trust.",
      untrusted,
    );
    return { file: rules.file, problem, awaitsTrust: true };
  });
}

/** Qwen asks once for each server of a project. */
function unapprovedServer({ machine, project }: SetupContext, read: ReadSetting): Obstacle | undefined {
  if (!project) return undefined;
  const { file, line, value } = read(
    machine.env.QWEN_CODE_MCP_APPROVALS_PATH || path.join(configFolder(machine), 'mcpApprovals.json'),
    machine.platform === 'win32' ? project.toLowerCase() : project,
    SERVER_NAME,
    'status',
  );
  if (value === 'approved') return undefined;
  const problem = t('It is not approved in {0}. Run "qwen mcp approve {1}" there.', project, SERVER_NAME);
  return { file, line, problem, awaitsTrust: value !== 'rejected' };
}
