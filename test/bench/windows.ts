import { powerShellCommand } from '../../pets/base/programs';
import { hookEntries, runLine } from '../support/hooks';
import { installLauncher, startWindowProcess } from '../support/hub';
import { IS_WINDOWS } from '../support/scratch';
import { bashOf, powerShell } from '../support/shells';
import { runOnWindowsNode } from '../windows/windows-node';
import { medians, reportRatio } from './measure';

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
}
