import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { mcpServer, ruleFile } from '../../setup/common-entries';
import type { AgentSetup, Entry, HooksEntry, Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { decidingSetting, inAnyFolder, switchedOff } from '../../setup/switches';

/** Never `permissionRequest`, whose output can deny a tool. */
const EVENTS = [
  'sessionStart',
  'userPromptSubmitted',
  'preToolUse',
  'notification',
  'postToolUse',
  'postToolUseFailure',
  'agentStop',
  'sessionEnd',
];

/** Any tool but ours, and those that are over in a moment: their ends alone show the same. Copilot matches the whole name. */
const SLOW_TOOLS = '(?!(?:view|glob|grep|report_intent)$|openpets-).*';

/** It could also start a program with no shell, but then nothing would guard against a launcher that is gone. */
const RUNNERS: HookRunners = {
  posix: [{ shell: 'bash', payload: 'stdin' }],
  windows: [{ shell: 'powershell', payload: 'stdin' }],
};

function configFolder(machine: Machine): string {
  return machine.env.COPILOT_HOME || path.join(machine.userHome, '.copilot');
}

function folderOf({ machine, project }: SetupContext): string {
  return project ? path.join(project, '.github') : configFolder(machine);
}

/** A project's `.mcp.json` hides its `.github/mcp.json`, so ours goes into the one that is read. */
function mcp(context: SetupContext): Entry[] {
  const { project, exists } = context;
  const server = (file: string): Entry =>
    mcpServer(context, { file }, { extra: { type: 'stdio', tools: ['*'] } });
  if (!project) return [server(path.join(folderOf(context), 'mcp-config.json'))];
  const [shared, own] = [path.join(project, '.mcp.json'), path.join(folderOf(context), 'mcp.json')];
  return exists(shared) ? [server(shared), { ...server(own), unwanted: true }] : [server(own)];
}

const hooksFile = (context: SetupContext): string => path.join(folderOf(context), 'hooks', 'openpets.json');

/** One file of our own serves the CLI and both of VS Code's harnesses. */
function hooks(context: SetupContext): Entry[] {
  const shell = context.machine.platform === 'win32' ? 'powershell' : 'bash';
  const runners = runnersOn(context.machine, RUNNERS);
  const hooksWithin = (timeoutSec: number, isHurried = false): Pick<HooksEntry, 'events' | 'prompt'> => {
    const lineOf = (event: string): string =>
      hookCommand(context, { agent: 'copilot', event, runners, isHurried });
    return {
      events: Object.fromEntries(
        EVENTS.map((event) => [event, { type: 'command', [shell]: lineOf(event), timeoutSec }]),
      ),
      prompt: { line: lineOf('userPromptSubmitted'), runners },
    };
  };
  const { events, prompt } = hooksWithin(hookSeconds(context.machine, 3));
  return [
    {
      kind: 'hooks',
      target: { file: hooksFile(context) },
      events: { ...events, preToolUse: { ...events.preToolUse, matcher: SLOW_TOOLS } },
      prompt,
      earlier: hooksWithin(3, true),
      requires: { version: 1 },
    },
  ];
}

/** In a project Copilot also reads Claude Code's settings. */
const PROJECT_SETTINGS = ['.github/copilot', '.claude'].flatMap((folder) =>
  ['settings.local.json', 'settings.json'].map((name) => `${folder}/${name}`),
);

function hooksSwitch(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  return inAnyFolder(context, (folder) => {
    const files = [
      hooksFile(context),
      ...(folder ? PROJECT_SETTINGS.map((name) => path.join(folder, name)) : []),
      ...['settings.json', 'config.json'].map((name) => path.join(configFolder(context.machine), name)),
    ];
    const setting = decidingSetting(read, files, 'disableAllHooks');
    return setting?.value === true ? switchedOff(setting, '"disableAllHooks"') : undefined;
  });
}

export const copilotSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  nextStep: () =>
    t(
      'Restart Copilot CLI, or start a new chat in VS Code. A project setup loads once you trust the folder.',
    ),
  parts: [
    { id: 'mcp', entries: mcp },
    {
      id: 'instructions',
      entries: (context) => [
        ruleFile(path.join(folderOf(context), 'instructions', 'openpets.instructions.md'), 'applyTo: "**"'),
      ],
    },
    { id: 'hooks', entries: hooks, obstacle: hooksSwitch },
  ],
};
