import path from 'node:path';
import { fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { isInside, type Machine } from '../../../pets/base/machine';
import { hookCommand } from '../../launcher/commands';
import {
  allowedTools,
  hookGroups,
  instructionsBlock,
  mcpServer,
  SERVER_NAME,
} from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, SetupContext } from '../../setup/entries';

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

function configFolder(machine: Machine): string {
  return path.join(machine.env.GEMINI_CLI_HOME || machine.userHome, '.gemini');
}

function settings({ machine, project }: SetupContext): FileSpec {
  return {
    file: path.join(project ? path.join(project, '.gemini') : configFolder(machine), 'settings.json'),
    jsonc: true,
  };
}

function mcp(context: SetupContext): Entry[] {
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Gemini expands it.
  return [mcpServer(context, settings(context), { home: '${HOME}' })];
}

function hooks(context: SetupContext): Entry[] {
  const hook = { name: SERVER_NAME, command: hookCommand(context, { agent: 'gemini' }), timeout: 5000 };
  return [
    {
      kind: 'hooks',
      target: settings(context),
      events: hookGroups(EVENTS, hook),
      promptCommand: hook.command,
    },
  ];
}

/** In a folder that is not trusted, even the user's global hooks and servers are off. The longest rule decides. */
function untrustedFolder({ machine, project, openFolders, readConfig }: SetupContext): string | undefined {
  const security = fieldsOf(readConfig(path.join(configFolder(machine), 'settings.json'))?.security);
  if (fieldsOf(security.folderTrust).enabled === false) return undefined;
  const rules = Object.entries(
    readConfig(path.join(configFolder(machine), 'trustedFolders.json')) ?? {},
  ).sort(([a], [b]) => b.length - a.length);
  const levelOf = (folder: string): unknown =>
    rules.find(([rule, level]) =>
      isInside(level === 'TRUST_PARENT' ? path.dirname(rule) : rule, folder),
    )?.[1];
  const untrusted = (project ? [project] : openFolders).find(
    (folder) => (levelOf(folder) ?? 'DO_NOT_TRUST') === 'DO_NOT_TRUST',
  );
  return (
    untrusted &&
    t(
      '{0} is an untrusted folder for Gemini, which runs no hooks or MCP servers there. Start Gemini in it, and trust it when asked or with /permissions.',
      untrusted,
    )
  );
}

function hooksCaveat(context: SetupContext): string | undefined {
  const isOff = fieldsOf(context.readConfig(settings(context).file)?.hooksConfig).enabled === false;
  return isOff
    ? t('Hooks are switched off. Remove "enabled": false from "hooksConfig" in the settings file.')
    : untrustedFolder(context);
}

export const geminiSetup: AgentSetup = {
  configFolder,
  nextStep: () => t('Restart Gemini CLI, and trust the folder if it asks: elsewhere it runs no hooks.'),
  parts: [
    { id: 'mcp', entries: mcp, caveat: untrustedFolder },
    {
      id: 'instructions',
      entries: ({ machine, project }) => [
        instructionsBlock(path.join(project ?? configFolder(machine), 'GEMINI.md')),
      ],
    },
    { id: 'hooks', entries: hooks, caveat: hooksCaveat },
    {
      id: 'allow-tools',
      optIn: true,
      entries: (context) => [allowedTools(settings(context), ['tools', 'allowed'], `mcp_${SERVER_NAME}_`)],
    },
  ],
};
