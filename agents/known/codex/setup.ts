import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { mcpCommand } from '../../launcher/commands';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { hookGroups, instructionsBlock, SERVER_NAME } from '../../setup/common-entries';
import type { AgentSetup, Entry, Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { hooksSwitch, untrustedHooks, untrustedProject } from './switches';

/** Any change to these entries silently revokes the user's trust in them, so they must stay as they are. */
const EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'Interrupt',
  'SessionEnd',
];

const RUNNERS: HookRunners = {
  posix: [{ shell: 'user', payload: 'stdin' }],
  windows: [{ shell: 'powershell', payload: 'stdin' }],
};

/** Codex gives these no more than 3 s, and warns at each start of a hook that asks for more. */
const HURRIED_EVENTS = ['Interrupt', 'SessionEnd'];

function configFolder(machine: Machine): string {
  return machine.env.CODEX_HOME || path.join(machine.userHome, '.codex');
}

function fileNamed({ machine, project }: SetupContext, name: string): string {
  return path.join(project ? path.join(project, '.codex') : configFolder(machine), name);
}

const userConfig = ({ machine }: SetupContext): string => path.join(configFolder(machine), 'config.toml');

function mcp(context: SetupContext): Entry[] {
  return [
    {
      kind: 'table',
      target: { file: fileNamed(context, 'config.toml') },
      path: ['mcp_servers', SERVER_NAME],
      value: mcpCommand(context),
    },
  ];
}

function instructions({ machine, project, exists }: SetupContext): Entry[] {
  const file = path.join(project ?? configFolder(machine), 'AGENTS.md');
  // Other agents read CLAUDE.md only while there is no AGENTS.md. Codex also gets the text from our MCP server.
  const wouldHide = project !== undefined && !exists(file) && exists(path.join(project, 'CLAUDE.md'));
  return [{ ...instructionsBlock(file), unwanted: wouldHide }];
}

/** In a linked worktree, Codex reads a folder's hooks from the same folder of the main checkout. */
function hooksFile(context: SetupContext): string {
  const { repository } = context;
  const file = fileNamed(context, 'hooks.json');
  return repository ? path.join(repository.main, path.relative(repository.checkout, file)) : file;
}

function hooks(context: SetupContext): Entry[] {
  const runners = runnersOn(context.machine, RUNNERS);
  const command = hookCommand(context, { agent: 'codex', runners });
  const hurried = { command: hookCommand(context, { agent: 'codex', runners, isHurried: true }), timeout: 3 };
  const inFile = (file: string, within?: string): Entry => ({
    kind: 'hooks',
    target: { file, within },
    events: {
      ...hookGroups(EVENTS, { command, timeout: hookSeconds(context.machine, 3) }),
      ...hookGroups(HURRIED_EVENTS, hurried),
    },
    earlier: { events: hookGroups(EVENTS, hurried), prompt: { line: hurried.command, runners } },
    prompt: { line: command, runners },
  });
  const [read, own] = [hooksFile(context), fileNamed(context, 'hooks.json')];
  // The worktree gets its own too: Codex looks in the main checkout only for a folder that has a `.codex`.
  return read === own ? [inFile(own)] : [inFile(read, context.repository?.main), inFile(own)];
}

function hooksObstacle(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  const config = userConfig(context);
  return (
    hooksSwitch(context, read, config) ??
    untrustedProject(context, read, config) ??
    untrustedHooks(read, config, hooksFile(context))
  );
}

export const codexSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  nextStep: () =>
    t('Restart Codex, and trust the new hooks when it asks, or with /hooks. Until then it skips them.'),
  parts: [
    {
      id: 'mcp',
      entries: mcp,
      obstacle: (context, read) => untrustedProject(context, read, userConfig(context)),
    },
    { id: 'instructions', entries: instructions },
    { id: 'hooks', entries: hooks, obstacle: hooksObstacle },
  ],
};
