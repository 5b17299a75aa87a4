import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunner, type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { markersNamed, mcpServer, ruleFile } from '../../setup/common-entries';
import type { AgentSetup, Entry, FileSpec, HooksEntry, ServerEntry, SetupContext } from '../../setup/entries';

/** Never a permission hook such as `preToolUse`: any stray output from the shell would block the tool. */
const PASSIVE_EVENTS = [
  'sessionStart',
  'beforeSubmitPrompt',
  'postToolUse',
  'postToolUseFailure',
  'stop',
  'sessionEnd',
];

const IN_THE_EDITOR: HookRunner = { program: 'editor', shell: 'user', payload: 'stdin' };

const RUNNERS: HookRunners = {
  posix: [IN_THE_EDITOR, { program: 'CLI', shell: 'bash', payload: 'here-document' }],
  windows: [{ shell: 'powershell', payload: 'piped-file' }],
};

function configFolder(machine: Machine): string {
  return path.join(machine.userHome, '.cursor');
}

type Location = Pick<SetupContext, 'machine' | 'project'>;

function folderOf({ machine, project }: Location): string {
  return project ? path.join(project, '.cursor') : configFolder(machine);
}

function fileNamed(context: Location, name: string): FileSpec {
  return { file: path.join(folderOf(context), name), maxBytes: 256 * 1024, jsonc: 'comments' };
}

export const mcpFile = (location: Location): FileSpec => fileNamed(location, 'mcp.json');

function mcp(context: SetupContext): Entry[] {
  const serverIn = (home: string): ServerEntry =>
    mcpServer(context, mcpFile(context), { home, extra: { type: 'stdio' } });
  // biome-ignore lint/suspicious/noTemplateCurlyInString: Cursor expands both, but its CLI only the first.
  return [{ ...serverIn('${env:HOME}'), earlier: serverIn('${userHome}').value }];
}

function rules(context: SetupContext): Entry[] {
  const frontMatter = 'description: When and how to update the OpenPets pet through its MCP tools.';
  return [
    ruleFile(
      path.join(folderOf(context), 'rules', 'openpets.mdc'),
      frontMatter,
      markersNamed('OPENPETS:CURSOR_RULES'),
    ),
  ];
}

function hooks(context: SetupContext): Entry[] {
  const { machine } = context;
  const hookFor = (runners: HookRunner[]): Pick<HooksEntry, 'events' | 'prompt'> => {
    const line = hookCommand(context, { agent: 'cursor', reply: '{}', runners });
    const hook = { command: line, timeout: hookSeconds(machine, 5) };
    return {
      events: Object.fromEntries(PASSIVE_EVENTS.map((event) => [event, hook])),
      prompt: { line, runners },
    };
  };
  return [
    {
      kind: 'hooks',
      target: fileNamed(context, 'hooks.json'),
      ...hookFor(runnersOn(machine, RUNNERS)),
      // That line served only the editor, and never on Windows.
      earlier: machine.platform === 'win32' ? undefined : hookFor([IN_THE_EDITOR]),
      requires: { version: 1 },
    },
  ];
}

export const cursorSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder,
  nextStep: () => t('Start a new chat in Cursor. If the tools are missing, reload its window.'),
  parts: [
    { id: 'mcp', entries: mcp },
    { id: 'rules', scope: 'project', optIn: true, entries: rules },
    { id: 'hooks', optIn: true, entries: hooks },
  ],
};
