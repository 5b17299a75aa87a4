import path from 'node:path';
import { fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { type Machine, xdgConfigHome } from '../../../pets/base/machine';
import { mcpCommand } from '../../launcher/commands';
import { instructionsBlock, pluginFile, SERVER_NAME } from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, ItemsEntry, ServerEntry, SetupContext } from '../../setup/entries';

/** OpenCode adds this to any file it loads, so a file of our making starts with it and can still be removed whole. */
const SEED = { $schema: 'https://opencode.ai/config.json' };

/** On Windows too, this is `~/.config` and not AppData. */
function configFolder(machine: Machine): string {
  return machine.env.OPENCODE_CONFIG_DIR || path.join(xdgConfigHome(machine), 'opencode');
}

function folderOf({ machine, project }: SetupContext): string {
  return project ? path.join(project, '.opencode') : configFolder(machine);
}

/** The files that exist, highest precedence first; else the one to create. */
function configFiles(context: SetupContext): FileSpec[] {
  const { machine, project, exists } = context;
  const names = [
    'opencode.jsonc',
    'opencode.json',
    ...(project || machine.env.OPENCODE_CONFIG_DIR ? [] : ['config.json']),
  ];
  const files = [folderOf(context), ...(project ? [project] : [])].flatMap((folder) =>
    names.map((name) => path.join(folder, name)),
  );
  const present = files.filter(exists);
  return (present.length > 0 ? present : files.slice(0, 1)).map((file) => ({
    file,
    jsonc: true,
    seed: SEED,
  }));
}

/** The entry goes in the highest file that `owns` it, else the highest; it is cleaned out of the others. */
function inOneFile(
  context: SetupContext,
  owns: (config: Record<string, unknown>) => boolean,
  entry: (target: FileSpec) => Entry,
): Entry[] {
  const targets = configFiles(context);
  const chosen = targets.find(({ file }) => owns(context.readConfig(file) ?? {})) ?? targets[0];
  return targets.map((target) => ({ ...entry(target), unwanted: target !== chosen }));
}

function mcp(context: SetupContext): Entry[] {
  const { command, args } = mcpCommand(context, '{env:HOME}');
  const server = (target: FileSpec): ServerEntry => ({
    kind: 'server',
    target,
    path: ['mcp', SERVER_NAME],
    value: { type: 'local', command: [command, ...args], enabled: true },
  });
  return inOneFile(context, (config) => SERVER_NAME in fieldsOf(config.mcp), server);
}

/** Among the global files a higher list replaces a lower one, so starting a new list could hide the user's. */
function instructions(context: SetupContext): Entry[] {
  const file = path.join(folderOf(context), 'openpets.md');
  const item = context.project ? '.opencode/openpets.md' : file;
  const listed = (target: FileSpec): ItemsEntry => ({
    kind: 'items',
    target,
    path: ['instructions'],
    items: [item],
  });
  return [instructionsBlock(file), ...inOneFile(context, (config) => 'instructions' in config, listed)];
}

export const openCodeSetup: AgentSetup = {
  configFolder,
  nextStep: () => t('Restart OpenCode. With version 2, first run "opencode service stop".'),
  parts: [
    { id: 'mcp', entries: mcp },
    { id: 'instructions', entries: instructions },
    {
      // A file in plugins/ loads in both versions with no config entry, so the user's own list is never touched.
      id: 'plugin',
      entries: (context) => [
        pluginFile(context, path.join(folderOf(context), 'plugins', 'openpets.js'), 'plugin-opencode.js'),
      ],
    },
  ],
};
