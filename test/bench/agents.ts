import { Lab } from '../real-agents/lab';
import { claude, codex, copilot, gemini } from '../real-agents/programs';
import { allOf, provideAgents, provideTmux } from '../support/provision';
import { HeadlessWindow } from '../support/window';
import { medians, report, reportRatio, required, timeOf } from './measure';

const TOOL_CALLS = 50;
const ROUNDS = 5;

async function measureOverhead(newHome, provided) {
  const [plain, connected] = [
    await Lab.start(newHome(), provided, claude),
    await Lab.start(newHome(), provided, claude),
  ];
  await connected.scratch.configure('claude', '--global');
  const kinds = [];
  (await HeadlessWindow.open(connected.scratch)).onEachEvent(({ kind }) => kinds.push(kind));
  const turn = (lab) => () =>
    lab.headless(
      lab.model.script(...Array.from({ length: TOOL_CALLS }, (_, index) => claude.shell(`echo ${index}`))),
    );
  const ms = await medians({ plain: turn(plain), connected: turn(connected) }, ROUNDS);
  reportRatio(`Claude Code, ${TOOL_CALLS} tool calls, connected against not`, ms.connected, ms.plain);
  report('Added per tool call', (ms.connected - ms.plain) / TOOL_CALLS, 'ms');
  report(
    'Tool events lost',
    ROUNDS * TOOL_CALLS * 2 - kinds.filter((kind) => kind.startsWith('tool-')).length,
    '',
    0,
  );
}

async function measureCorrections(home, provided, agent) {
  const lab = await Lab.start(home, provided, agent);
  await home.configure(agent.id, '--global');
  const window = await HeadlessWindow.open(home);
  const terminal = await lab.interactive();
  const ask = async (command) => {
    await terminal.submit(lab.model.script((agent.shellWithApproval ?? agent.shell)(command)));
    await Promise.all([window.untilState('waiting'), terminal.untilDialog(agent.approvalPrompt)]);
  };
  const after = (key, state) => terminal.press(key).then(() => timeOf(() => window.untilState(state)));
  await ask('touch a; sleep 60');
  const times = [await after('Enter', 'running'), await after(agent === copilot ? 'C-c' : 'Escape', 'idle')];
  await ask('touch b');
  times.push(await after('Escape', 'idle'));
  report(
    `${agent.name}: right after approval, Esc, denial`,
    Math.max(...times),
    'ms',
    2000,
    times.map(Math.round).join(', '),
  );
  process.kill(-terminal.pid, 'SIGKILL');
  report(
    `${agent.name}: row gone after kill -9`,
    await timeOf(() => window.untilState('gone')),
    'ms',
    10_000,
  );
}

export async function benchAgents(newHome) {
  const provided = required(allOf(provideAgents(), provideTmux()));
  await measureOverhead(newHome, provided);
  for (const agent of [claude, codex, gemini, copilot]) await measureCorrections(newHome(), provided, agent);
}
