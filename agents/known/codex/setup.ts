import path from 'node:path';
import { fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { hookCommand, MANAGED_FLAG, mcpCommand } from '../../launcher/commands';
import { hookGroups, instructionsBlock, SERVER_NAME } from '../../setup/common-entries';
import type { AgentSetup, Entry, SetupContext } from '../../setup/entries';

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

function configFolder(machine: Machine): string {
  return machine.env.CODEX_HOME || path.join(machine.userHome, '.codex');
}

function fileNamed({ machine, project }: SetupContext, name: string): string {
  return path.join(project ? path.join(project, '.codex') : configFolder(machine), name);
}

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

function hooks(context: SetupContext): Entry[] {
  const hook = { command: hookCommand(context, { agent: 'codex' }), timeout: 3 };
  return [
    {
      kind: 'hooks',
      target: { file: fileNamed(context, 'hooks.json') },
      events: hookGroups(EVENTS, hook),
      promptCommand: hook.command,
    },
  ];
}

/** Codex files its trust under each hook's file, event and position. */
function hooksCaveat(context: SetupContext): string | undefined {
  const file = fileNamed(context, 'hooks.json');
  const config = context.readConfig(path.join(configFolder(context.machine), 'config.toml')) ?? {};
  if (fieldsOf(config.features).hooks === false)
    return t('Hooks are switched off. Remove "hooks = false" from [features] in config.toml.');
  const groupsByEvent = fieldsOf(context.readConfig(file)?.hooks);
  const isTrusted = (event: string): boolean => {
    const position = [groupsByEvent[event]]
      .flat()
      .findIndex((group) => JSON.stringify(group ?? '').includes(MANAGED_FLAG));
    const key = `${file}:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:${position}:0`;
    const state = fieldsOf(fieldsOf(fieldsOf(config.hooks).state)[key]);
    return state.trusted_hash !== undefined && state.enabled !== false;
  };
  return EVENTS.every(isTrusted)
    ? undefined
    : t('The hooks are untrusted, so Codex skips them. Run /hooks in Codex and trust them.');
}

export const codexSetup: AgentSetup = {
  configFolder,
  nextStep: () =>
    t('Restart Codex, and trust the new hooks when it asks, or with /hooks. Until then it skips them.'),
  parts: [
    { id: 'mcp', entries: mcp },
    { id: 'instructions', entries: instructions },
    { id: 'hooks', entries: hooks, caveat: hooksCaveat },
  ],
};
