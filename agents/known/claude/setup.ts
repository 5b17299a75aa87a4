import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import {
  allowedTools,
  instructionsBlock,
  markersNamed,
  mcpServer,
  SERVER_NAME,
} from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { findRepository, type Repository } from '../../setup/repository';
import { listsAnyOf } from '../../setup/switches';
import { configFolder, PLAN_KEYS, stateFile } from './files';
import { hooksEntry, RUNNERS } from './hooks-entry';
import { modPart } from './mod-entries';
import { hooksSwitch } from './switches';

function settings({ machine, project }: SetupContext): FileSpec {
  return {
    file: project
      ? path.join(project, '.claude', 'settings.local.json')
      : path.join(configFolder(machine), 'settings.json'),
  };
}

/** Claude compares keys exactly. On Windows most shells give it `C:/`, and its panel in the editor `c:/`. */
function projectKeys(folder: string): string[] {
  const key = folder.split(path.sep).join('/');
  const [drive] = /^[a-z]:/i.exec(key) ?? [];
  return drive ? [drive.toUpperCase(), drive.toLowerCase()].map((letter) => letter + key.slice(2)) : [key];
}

const filedUnder = (folder: string, repository?: Repository): string =>
  repository?.bare ?? repository?.main ?? folder;

/** Where `/mcp` lists the servers that the user switched off in a project. */
const disabledServers = (folder: string): string[][] =>
  projectKeys(filedUnder(folder, findRepository(folder))).map((key) => [
    'projects',
    key,
    'disabledMcpServers',
  ]);

/** Claude files a project's own servers under its repository's main checkout, and reads no other key. */
function mcp(context: SetupContext): Entry[] {
  const { machine, project, repository, formerRepository, folders } = context;
  const read = project ? projectKeys(filedUnder(project, repository)) : [];
  const unread = project
    ? [filedUnder(project, formerRepository), repository?.checkout ?? project, project]
    : [];
  const keys = new Set([...read, ...unread.flatMap(projectKeys)]);
  const roots = project ? [...keys].map((key) => ['projects', key, 'mcpServers']) : [['mcpServers']];
  const target: FileSpec = {
    file: stateFile(machine),
    maxBytes: 128 * 1024 * 1024,
    ownerLocks: true,
    paths: [...roots.map((root) => [...root, SERVER_NAME]), ...folders.flatMap(disabledServers), PLAN_KEYS],
  };
  // Without alwaysLoad the model sees only the tools' names.
  const extra = { type: 'stdio', alwaysLoad: true };
  return roots.map((root, index) => ({
    // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude expands it.
    ...mcpServer(context, target, { root, extra, home: '${HOME}' }),
    unwanted: project !== undefined && index >= read.length,
  }));
}

function serverSwitch({ machine, folders }: SetupContext, read: ReadSetting): Obstacle | undefined {
  for (const folder of folders) {
    const list = disabledServers(folder)
      .map((keys) => read(stateFile(machine), ...keys))
      .find((found) => listsAnyOf(found, SERVER_NAME));
    if (list)
      return {
        file: list.file,
        line: list.line,
        problem: t('It is switched off for {0}. Enable it there with /mcp.', folder),
      };
  }
  return undefined;
}

function instructions({ machine, project }: SetupContext): Entry[] {
  if (project) return [instructionsBlock(path.join(project, '.claude', 'rules', 'openpets.md'))];
  const folder = configFolder(machine);
  return [
    instructionsBlock(path.join(folder, 'openpets.md')),
    {
      kind: 'block',
      target: { file: path.join(folder, 'CLAUDE.md') },
      markers: markersNamed('OPENPETS:IMPORT'),
      body: machine.env.CLAUDE_CONFIG_DIR ? '@openpets.md' : '@~/.claude/openpets.md',
      signature: 'openpets.md',
    },
  ];
}

function allowTools(context: SetupContext): Entry[] {
  return [allowedTools(settings(context), ['permissions', 'allow'], `mcp__${SERVER_NAME}__`)];
}

export const claudeSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  needsVersion: true,
  nextStep: () => t('Restart Claude Code if it is running, then give it a prompt.'),
  parts: [
    { id: 'mcp', entries: mcp, obstacle: serverSwitch },
    { id: 'instructions', entries: instructions },
    modPart,
    {
      id: 'hooks',
      entries: (context) => [hooksEntry(context, settings(context))],
      obstacle: hooksSwitch,
    },
    { id: 'allow-tools', optIn: true, entries: allowTools },
  ],
};
