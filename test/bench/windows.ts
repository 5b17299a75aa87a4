import path from 'node:path';
import { CACHE } from '../../extension/dev/folders';
import { powerShellCommand } from '../../pets/base/programs';
import { FakeModel } from '../real-agents/fake-model';
import { claude } from '../real-agents/programs';
import { countHooks, hookEntries, runLine } from '../support/hooks';
import { installLauncher, startWindowProcess } from '../support/hub';
import { IS_WINDOWS } from '../support/scratch';
import { bashOf, powerShell } from '../support/shells';
import { runOnWindowsNode } from '../windows/windows-node';
import { medians, report, reportRatio } from './measure';
import { medianTurns, timedTurn } from './turns';

async function claudeIn(home, ...flags) {
  const model = await FakeModel.start(home);
  Object.assign(home.env, claude.prepare(home, model.url));
  const program = path.join(
    CACHE,
    'agents',
    'node_modules',
    '@anthropic-ai',
    'claude-code-win32-x64',
    'claude.exe',
  );
  if (flags.length > 0) {
    await home.configure('claude', '--command', program, ...flags);
    await startWindowProcess(home);
  }
  const file = home.write(path.join(home.project, 'a.txt'), 'a');
  return {
    agent: claude,
    scratch: home,
    model,
    file,
    headless: (prompt) => home.run(program, claude.headless(prompt)),
  };
}

async function measureClaude(newHome) {
  const home = newHome();
  const labs = { plain: await claudeIn(newHome()), mod: await claudeIn(home, '--global') };
  const read = ({ file }) => claude.read(file);
  const { mod, node } = await medianTurns(labs, 3, 30, read);
  reportRatio('Added to a tool call of Claude Code', mod.call, node);
  const hooksRun = countHooks(home);
  await timedTurn(labs.mod, 1, () => read(labs.mod));
  const ofOneCall = hooksRun();
  await timedTurn(labs.mod, 51, () => read(labs.mod));
  report('Hooks that 50 more tool calls start', hooksRun() - 2 * ofOneCall, '', 0);
}

/** Elsewhere, it starts itself again under Wine. */
export async function benchWindows(newHome) {
  if (!IS_WINDOWS) return runOnWindowsNode(['--import', 'tsx', 'test/bench/main.ts', 'windows']);
  const [home, closed] = [newHome(), newHome()];
  for (const each of [home, closed]) await installLauncher(each);
  await startWindowProcess(home);
  let sessions = 0;
  const hookOf = (where, agent, shellName, nextSession = () => 's') => {
    const [{ prompt }] = hookEntries(agent, where.machine);
    const runner = prompt.runners.find(({ shell }) => shell === shellName);
    const shell = shellName === 'bash' ? bashOf(where) : powerShell.powerShell;
    const payload = () =>
      JSON.stringify({ hook_event_name: 'PreToolUse', session_id: nextSession(), tool_name: 'Read' });
    return () => runLine(where, runner, prompt.line, payload(), { shell });
  };
  const [program, ...args] = powerShellCommand(home.machine, 'exit 0');
  const candidates = {
    'PowerShell alone, with nothing to do': () => home.run(program, args),
    'Hook, through Git Bash': hookOf(home, 'claude', 'bash'),
    'Hook, through PowerShell': hookOf(home, 'codex', 'powershell'),
    'Hook, through PowerShell, editor closed': hookOf(closed, 'codex', 'powershell'),
    "A session's first hook, which waits to be traced": hookOf(
      home,
      'codex',
      'powershell',
      () => `new-${++sessions}`,
    ),
  };
  const { node, ...ms } = await medians(
    { node: () => home.run(process.execPath, ['-e', '0']), ...candidates },
    15,
  );
  for (const [what, time] of Object.entries(ms)) reportRatio(what, time, node);
  await measureClaude(newHome);
}
