import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { hookGroups, instructionsBlock, mcpServer, SERVER_NAME } from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, SetupContext } from '../../setup/entries';
import { allowTools } from './allowed-tools';
import { hooksObstacle, serverObstacle } from './switches';

/** Not `PreCompress`, which fires before every request. */
const EVENTS = [
  'SessionStart',
  'BeforeAgent',
  'BeforeTool',
  'Notification',
  'AfterTool',
  'AfterAgent',
  'SessionEnd',
];

/** Any tool but ours, and those that are over in a moment: their ends alone show the same. */
const SLOW_TOOLS = `^(?!(?:read_file|list_directory|glob|grep_search|write_todos|update_topic)$|mcp_${SERVER_NAME}_)`;

const RUNNERS: HookRunners = {
  posix: [{ shell: 'bash', payload: 'stdin' }],
  windows: [
    { shell: 'powershell', payload: 'stdin', suffix: '; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }' },
  ],
};

function configFolder(machine: Machine): string {
  return path.join(machine.env.GEMINI_CLI_HOME || machine.userHome, '.gemini');
}

function settings({ machine, project }: SetupContext): FileSpec {
  return {
    file: path.join(project ? path.join(project, '.gemini') : configFolder(machine), 'settings.json'),
    jsonc: 'comments',
  };
}

function mcp(context: SetupContext): Entry[] {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Gemini expands it.
  return [mcpServer(context, settings(context), { home: '${HOME}' })];
}

function hooks(context: SetupContext): Entry[] {
  const runners = runnersOn(context.machine, RUNNERS);
  const command = hookCommand(context, { agent: 'gemini', runners, expandsVariables: true });
  const earlierLine = hookCommand(context, { agent: 'gemini', runners, isHurried: true });
  const hook = { name: SERVER_NAME, command, timeout: hookSeconds(context.machine, 5) * 1000 };
  return [
    {
      kind: 'hooks',
      target: settings(context),
      events: { ...hookGroups(EVENTS, hook), ...hookGroups(['BeforeTool'], hook, SLOW_TOOLS) },
      earlier: {
        events: hookGroups(EVENTS, { ...hook, command: earlierLine, timeout: 5000 }),
        prompt: { line: earlierLine, runners },
      },
      prompt: { line: command, runners },
    },
  ];
}

export const geminiSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  nextStep: () => t('Restart Gemini CLI, and trust the folder if it asks: elsewhere it runs no hooks.'),
  parts: [
    {
      id: 'mcp',
      entries: mcp,
      obstacle: (context, read) => serverObstacle(context, read, configFolder(context.machine)),
    },
    {
      id: 'instructions',
      entries: ({ machine, project }) => [
        instructionsBlock(path.join(project ?? configFolder(machine), 'GEMINI.md')),
      ],
    },
    {
      id: 'hooks',
      entries: hooks,
      obstacle: (context, read) => hooksObstacle(context, read, configFolder(context.machine)),
    },
    {
      id: 'allow-tools',
      optIn: true,
      entries: (context) => allowTools(configFolder(context.machine), settings(context)),
    },
  ],
};
