import { Lab } from '../real-agents/lab';
import { claude, codex, copilot, gemini, PROGRAMS } from '../real-agents/programs';
import { installLauncher, startWindowProcess } from '../support/hub';
import { allOf, provideAgents, provideTmux } from '../support/provision';
import { buildReleased } from '../support/released';
import { HeadlessWindow } from '../support/window';
import { report, required, timeOf } from './measure';
import { medianTurns } from './turns';

const TOOL_CALLS = 20;
const ROUNDS = 9;

/** Against no setup, and against the entries and plugins of release 0.1.0. Both run today's launcher. */
async function measureCalls(newHome, provided, agent, released) {
  const labs = {};
  for (const name of ['plain', 'released', 'connected'])
    labs[name] = await Lab.start(newHome(), provided, agent);
  await labs.released.scratch.run(process.execPath, [
    released.cli,
    'configure',
    '--agent',
    agent.id,
    '--global',
    '--yes',
  ]);
  await installLauncher(labs.released.scratch);
  await labs.connected.scratch.configure(agent.id, '--global');
  for (const { scratch } of [labs.released, labs.connected]) await startWindowProcess(scratch);
  const kinds = {
    command: (_, index) => agent.shell(`echo ${index}`),
    // Gemini CLI takes the same call five times over for a loop.
    ...(agent.read && {
      read: ({ scratch }, index) => agent.read(scratch.write(`${scratch.project}/${index}.txt`, 'x')),
    }),
  };
  for (const [kind, stepOf] of Object.entries(kinds)) {
    const { plain, ...others } = await medianTurns(labs, ROUNDS, TOOL_CALLS, stepOf);
    const note = `to ${plain.call.toFixed(1)}; as set up by 0.1.0, ${others.released.call.toFixed(1)}`;
    report(`${agent.name}: added to a ${kind}`, others.connected.call, 'ms', undefined, note);
  }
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
  const released = buildReleased(newHome().root);
  const isWanted = ({ name }) => name.startsWith(process.env.BENCH_ONLY ?? '');
  for (const agent of PROGRAMS.filter((program) => program !== claude).filter(isWanted))
    await measureCalls(newHome, provided, agent, released);
  for (const agent of [claude, codex, gemini, copilot].filter(isWanted))
    await measureCorrections(newHome(), provided, agent);
}
