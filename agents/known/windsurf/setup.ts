import path from 'node:path';
import { fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { type Machine, windowsAppData, xdgConfigHome } from '../../../pets/base/machine';
import { hookCommand, hookSeconds } from '../../launcher/hook-lines';
import { type HookRunners, runnersOn } from '../../launcher/hook-runner';
import { hookGroups, mcpServer, ruleFile } from '../../setup/common-entries';
import type { AgentSetup, Entry, HooksEntry, PromptHook, SetupContext } from '../../setup/entries';

/** Only exit code 2 from a `pre_` hook blocks anything, and our command always exits 0. */
const CASCADE_EVENTS = [
  'pre_user_prompt',
  'post_write_code',
  'pre_run_command',
  'post_run_command',
  'post_cascade_response',
];

const DEVIN_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PermissionRequest',
  'PostToolUse',
  'Stop',
  'SessionEnd',
];

const RUNNERS: HookRunners = {
  posix: [
    { program: 'Cascade', shell: 'bash', payload: 'stdin' },
    { program: 'Devin', shell: 'bash', payload: 'stdin' },
  ],
  windows: [
    { program: 'Cascade', shell: 'powershell', payload: 'stdin' },
    { program: 'Devin', shell: 'bash', payload: 'stdin' },
  ],
};

function cascadeFolder(machine: Machine): string {
  return path.join(machine.userHome, '.codeium', 'windsurf');
}

function devinFolder(machine: Machine): string {
  return path.join(machine.platform === 'win32' ? windowsAppData(machine) : xdgConfigHome(machine), 'devin');
}

function isOldWindsurf({ machine, exists }: SetupContext): boolean {
  return !exists(devinFolder(machine)) && exists(path.join(cascadeFolder(machine), 'mcp_config.json'));
}

/** Devin also imports Windsurf's file, so ours stays in just one of the two: Devin's, once that exists. */
function mcp(context: SetupContext): Entry[] {
  const { machine, project } = context;
  const server = (folder: string): Entry =>
    mcpServer(context, { file: path.join(folder, 'mcp_config.json') });
  if (project) return [server(path.join(project, '.devin'))];
  return isOldWindsurf(context)
    ? [server(cascadeFolder(machine))]
    : [server(devinFolder(machine)), { ...server(cascadeFolder(machine)), unwanted: true }];
}

function rules({ project = '' }: SetupContext): Entry[] {
  const frontMatter =
    'trigger: model_decision\ndescription: When and how to update the OpenPets pet through its MCP tools.';
  return [ruleFile(path.join(project, '.windsurf', 'rules', 'openpets.md'), frontMatter)];
}

function hookOf(context: SetupContext, program: string, isHurried = false): PromptHook {
  const runners = runnersOn(context.machine, RUNNERS).filter((runner) => runner.program === program);
  return { line: hookCommand(context, { agent: 'windsurf', runners, isHurried }), runners };
}

function hooks(context: SetupContext): Entry[] {
  const { machine, project } = context;
  const cascadeHooks = (prompt: PromptHook): Pick<HooksEntry, 'events' | 'prompt'> => {
    const hook = {
      [machine.platform === 'win32' ? 'powershell' : 'command']: prompt.line,
      show_output: false,
    };
    return { events: Object.fromEntries(CASCADE_EVENTS.map((event) => [event, hook])), prompt };
  };
  const inFolder = (folder: string, unwanted = false): Entry => ({
    kind: 'hooks',
    target: { file: path.join(folder, 'hooks.json') },
    ...cascadeHooks(hookOf(context, 'Cascade')),
    earlier: cascadeHooks(hookOf(context, 'Cascade', true)),
    unwanted,
  });
  if (!project) return [inFolder(cascadeFolder(machine)), devinHooks(context)];
  // Cascade reads `.windsurf/hooks.json` only while `.devin/hooks.json` has no hooks.
  const [newer, older] = [path.join(project, '.devin'), path.join(project, '.windsurf')];
  const lists = Object.values(fieldsOf(context.readConfig(path.join(newer, 'hooks.json'))?.hooks));
  const cascade = lists.flat().length > 0 ? [inFolder(newer), inFolder(older, true)] : [inFolder(older)];
  return [...cascade, devinHooks(context)];
}

function devinHooks(context: SetupContext): Entry {
  const { machine, project } = context;
  const prompt = hookOf(context, 'Devin');
  const events = hookGroups(DEVIN_EVENTS, { command: prompt.line, timeout: hookSeconds(machine, 5) });
  if (project)
    return {
      kind: 'hooks',
      target: { file: path.join(project, '.devin', 'hooks.v1.json') },
      events,
      prompt,
      atRoot: true,
    };
  return {
    kind: 'hooks',
    target: { file: path.join(devinFolder(machine), 'config.json'), jsonc: true },
    events,
    prompt,
    unwanted: isOldWindsurf(context),
  };
}

export const windsurfSetup: AgentSetup = {
  hookRunners: RUNNERS,
  configFolder: cascadeFolder,
  nextStep: () => t('Restart Windsurf or Devin, then start a new conversation.'),
  parts: [
    { id: 'mcp', entries: mcp },
    { id: 'rules', scope: 'project', entries: rules },
    { id: 'hooks', entries: hooks },
  ],
};
