import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import { type Machine, pathsOf } from '../../../pets/base/machine';
import { compareVersions } from '../../../pets/base/version';
import { hookCommand } from '../../launcher/commands';
import {
  allowedTools,
  hookGroups,
  instructionsBlock,
  markersNamed,
  mcpServer,
  SERVER_NAME,
} from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, JsonObject, SetupContext } from '../../setup/entries';

/** The first version known to accept each event. An unknown name in the settings opens a warning at start-up. */
const EVENTS_SINCE = {
  SessionStart: '1.0.62',
  UserPromptSubmit: '1.0.54',
  PreToolUse: '1.0.38',
  PermissionRequest: '2.0.45',
  Notification: '1.0.38',
  PostToolUse: '1.0.38',
  PostToolUseFailure: '2.1.0',
  PostToolBatch: '2.1.300',
  SubagentStart: '2.0.43',
  SubagentStop: '1.0.41',
  PreCompact: '1.0.48',
  Stop: '1.0.38',
  StopFailure: '2.1.78',
  Interrupt: '2.1.337',
  SessionEnd: '1.0.85',
};

/** Assumed when the program cannot be asked. */
const SAFE_OLD_VERSION = '2.1.78';

function configFolder(machine: Machine): string {
  return machine.env.CLAUDE_CONFIG_DIR || pathsOf(machine).join(machine.userHome, '.claude');
}

function settings({ machine, project }: SetupContext): FileSpec {
  return {
    file: project
      ? path.join(project, '.claude', 'settings.local.json')
      : path.join(configFolder(machine), 'settings.json'),
  };
}

/** Claude files a project's own servers under its repository's root. */
function projectKey({ exists }: SetupContext, project: string): string {
  let folder = project;
  while (!exists(path.join(folder, '.git')) && folder !== path.dirname(folder)) folder = path.dirname(folder);
  return (exists(path.join(folder, '.git')) ? folder : project).split(path.sep).join('/');
}

function mcp(context: SetupContext): Entry[] {
  const { machine, project } = context;
  const file = path.join(machine.env.CLAUDE_CONFIG_DIR || machine.userHome, '.claude.json');
  return [
    mcpServer(
      context,
      { file, maxBytes: 256 * 1024 * 1024, ownerLocks: true },
      {
        root: project ? ['projects', projectKey(context, project), 'mcpServers'] : ['mcpServers'],
        // biome-ignore lint/suspicious/noTemplateCurlyInString: Claude expands it.
        home: '${HOME}',
        // Without alwaysLoad the model sees only the tools' names.
        extra: { type: 'stdio', alwaysLoad: true },
      },
    ),
  ];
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

function hooks(context: SetupContext): Entry[] {
  const events = Object.entries(EVENTS_SINCE)
    .filter(([, since]) => compareVersions(context.version ?? SAFE_OLD_VERSION, since) >= 0)
    .map(([event]) => event);
  const shell: JsonObject = context.machine.platform === 'win32' ? { shell: 'powershell' } : {};
  const hook = { command: hookCommand(context, { agent: 'claude' }), timeout: 3, ...shell };
  return [
    {
      kind: 'hooks',
      target: settings(context),
      events: hookGroups(events, hook),
      promptCommand: hook.command,
    },
  ];
}

function allowTools(context: SetupContext): Entry[] {
  return [allowedTools(settings(context), ['permissions', 'allow'], `mcp__${SERVER_NAME}__`)];
}

export const claudeSetup: AgentSetup = {
  configFolder,
  needsVersion: true,
  nextStep: () => t('Restart Claude Code if it is running, then give it a prompt.'),
  parts: [
    { id: 'mcp', entries: mcp },
    { id: 'instructions', entries: instructions },
    {
      id: 'hooks',
      entries: hooks,
      caveat: (context) =>
        context.readConfig(settings(context).file)?.disableAllHooks === true
          ? t('Hooks are switched off. Remove "disableAllHooks" from the settings file.')
          : undefined,
    },
    { id: 'allow-tools', optIn: true, entries: allowTools },
  ],
};
