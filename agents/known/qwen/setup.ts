import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import {
  allowedTools,
  hookGroups,
  instructionsBlock,
  mcpServer,
  SERVER_NAME,
} from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, SetupContext } from '../../setup/entries';
import { configFolder, PROJECT_FOLDER } from './files';
import { hooksObstacle, serverObstacle } from './switches';

const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PermissionRequest',
  'PostToolUse',
  'PostToolUseFailure',
  'PostToolBatch',
  'SubagentStart',
  'SubagentStop',
  'PreCompact',
  'Stop',
  'StopFailure',
  'SessionEnd',
];

/** Any tool but ours, and those that are over in a moment: their ends alone show the same. */
const SLOW_TOOLS = `^(?!(?:read_file|list_directory|glob|grep_search|todo_write)$|mcp__${SERVER_NAME}__)`;

/** Left to choose on Windows, it takes cmd, Git Bash or PowerShell by the terminal that it was started in. */
const RUNNERS: HookRunners = {
  posix: [{ shell: 'bash', payload: 'stdin' }],
  windows: [{ shell: 'powershell', payload: 'stdin' }],
};

function settings({ machine, project }: SetupContext): FileSpec {
  return {
    file: path.join(project ? path.join(project, PROJECT_FOLDER) : configFolder(machine), 'settings.json'),
    jsonc: 'comments',
    // Qwen rewrites a file that has none.
    seed: { $version: 4 },
  };
}

function mcp(context: SetupContext): Entry[] {
  // Without alwaysLoadTools the model must search for the tools first.
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Qwen expands it.
  return [mcpServer(context, settings(context), { home: '${HOME}', extra: { alwaysLoadTools: true } })];
}

function hooks(context: SetupContext): Entry[] {
  const { machine } = context;
  const runners = runnersOn(machine, RUNNERS);
  const command = hookCommand(context, { agent: 'qwen', runners, expandsVariables: true });
  const hook = {
    name: SERVER_NAME,
    command,
    // Earlier versions know only milliseconds, and later ones read 1000 or more as such.
    timeout: hookSeconds(machine, 5) * 1000,
    ...(machine.platform === 'win32' && { shell: 'powershell' }),
  };
  return [
    {
      kind: 'hooks',
      target: settings(context),
      events: {
        ...hookGroups(EVENTS, hook),
        ...hookGroups(['PreToolUse'], hook, SLOW_TOOLS),
        ...hookGroups(['Notification'], hook, 'permission_prompt|idle_prompt|elicitation_dialog'),
      },
      prompt: { line: command, runners },
    },
  ];
}

export const qwenSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  nextStep: () => t('Restart Qwen Code, and approve the "openpets" server if it asks.'),
  parts: [
    { id: 'mcp', entries: mcp, obstacle: serverObstacle },
    {
      id: 'instructions',
      entries: ({ machine, project }) => [
        instructionsBlock(path.join(project ?? configFolder(machine), 'QWEN.md')),
      ],
    },
    { id: 'hooks', entries: hooks, obstacle: hooksObstacle },
    {
      id: 'allow-tools',
      optIn: true,
      entries: (context) => [
        allowedTools(settings(context), ['permissions', 'allow'], `mcp__${SERVER_NAME}__`),
      ],
    },
  ],
};
