import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import { compareVersions } from '../../../pets/base/version';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { instructionsBlock, mcpServer } from '../../setup/common-entries';
import type { AgentSetup, Entry, SetupContext } from '../../setup/entries';
import { configFile, configFolder, FOLDER_NAME } from './files';
import { refusedHook, toolsSwitch, untrustedProject } from './switches';

/** One event that Kimi does not know voids all hooks, and in early versions the whole file. Every version has these. */
const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PermissionResult',
  'PostToolUse',
  'PostToolUseFailure',
  'Stop',
  'StopFailure',
  'SessionEnd',
];
const INTERRUPT_SINCE = '0.20.0';

const RUNNERS: HookRunners = {
  posix: [{ shell: 'sh', payload: 'stdin' }],
  windows: [{ shell: 'cmd', payload: 'stdin' }],
};

function fileNamed({ machine, project }: SetupContext, name: string): string {
  return path.join(project ? path.join(project, FOLDER_NAME) : configFolder(machine), name);
}

/** Kimi reads no hooks from a project, so every setup shares those in the user's config. */
function hooks(context: SetupContext): Entry[] {
  const { machine } = context;
  // Kimi Code went from 0.x to 2.0. A `kimi` of version 1 is the earlier program in Python, which has its own folder.
  const version = context.version?.startsWith('1.') ? undefined : context.version;
  const runners = runnersOn(machine, RUNNERS);
  const command = hookCommand({ ...context, project: undefined, pet: undefined }, { agent: 'kimi', runners });
  const hookFor = (event: string) => ({ event, command, timeout: hookSeconds(machine, 3) });
  const hasInterrupt = version !== undefined && compareVersions(version, INTERRUPT_SINCE) >= 0;
  return [
    {
      kind: 'table-list',
      target: { file: configFile(machine) },
      path: ['hooks'],
      key: 'event',
      tables: [...EVENTS, ...(hasInterrupt ? ['Interrupt'] : [])].map(hookFor),
      // Whoever added it knew the version.
      kept: version ? [] : [hookFor('Interrupt')],
      prompt: { line: command, runners },
    },
  ];
}

export const kimiSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  needsVersion: true,
  nextStep: () => t('Restart Kimi Code if it is running, then give it a prompt.'),
  parts: [
    {
      id: 'mcp',
      entries: (context) => [mcpServer(context, { file: fileNamed(context, 'mcp.json') })],
      obstacle: (context, read) => toolsSwitch(context, read) ?? untrustedProject(context),
    },
    { id: 'instructions', entries: (context) => [instructionsBlock(fileNamed(context, 'AGENTS.md'))] },
    // No part allows our tools, since Kimi never loads its permission rules.
    { id: 'hooks', entries: hooks, obstacle: refusedHook },
  ],
};
