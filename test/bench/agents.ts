import { Lab } from '../real-agents/lab';
import { claude, codex, copilot, gemini, PROGRAMS, qwen } from '../real-agents/programs';
import { startWindowProcess } from '../support/hub';
import { allOf, provideAgents, provideTmux } from '../support/provision';
import { HeadlessWindow } from '../support/window';
import { report, required, timeOf } from './measure';
import { medianTurns } from './turns';

const TOOL_CALLS = 20;
const ROUNDS = 5;

async function measureCalls(newHome, provided, agent) {
  const labs = {};
  for (const name of ['plain', 'connected']) labs[name] = await Lab.start(newHome(), provided, agent);
  await labs.connected.scratch.configure(agent.id, '--global');
  await startWindowProcess(labs.connected.scratch);
  const kinds = {
    command: (_, index) => agent.shell(`echo ${index}`),
    // Gemini CLI takes the same call five times over for a loop.
    ...(agent.read && {
      read: ({ scratch }, index) => agent.read(scratch.write(`${scratch.project}/${index}.txt`, 'x')),
    }),
  };
  for (const [kind, stepOf] of Object.entries(kinds)) {
    const { plain, connected } = await medianTurns(labs, ROUNDS, TOOL_CALLS, stepOf);
    report(
      `${agent.name}: added to a ${kind}`,
      connected.call,
      'ms',
      undefined,
      `to ${plain.call.toFixed(1)}`,
    );
  }
}

async function measureCorrections(home, provided, agent) {
  const lab = await Lab.start(home, provided, agent);
  await home.configure(agent.id, '--global');
  const window = await HeadlessWindow.open(home);
  const terminal = await lab.interactive();
  const ask = async (command) => {
    await terminal.submit(lab.model.script(lab.asking(command)));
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
  const isWanted = ({ name }) => name.startsWith(process.env.BENCH_ONLY ?? '');
  for (const agent of PROGRAMS.filter((program) => program !== claude).filter(isWanted))
    await measureCalls(newHome, provided, agent);
  for (const agent of [claude, codex, gemini, copilot, qwen].filter(isWanted))
    await measureCorrections(newHome(), provided, agent);
}
