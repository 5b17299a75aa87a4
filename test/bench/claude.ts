import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Lab, Tmux } from '../real-agents/lab';
import { claude } from '../real-agents/programs';
import { startWindowProcess } from '../support/hub';
import { allOf, provideAgents, provideTmux } from '../support/provision';
import { sleep } from '../support/scratch';
import { HeadlessWindow } from '../support/window';
import { median, report, reportRatio, required } from './measure';
import { medianTurns, timedTurn } from './turns';

const IDLE_SECONDS = 30;
const TICKS_PER_SECOND = 100;

const read = (lab) => claude.read(lab.sum);

async function measureCalls({ plain, open, closed, hooks }) {
  for (const [kind, stepOf] of Object.entries({
    read,
    command: (_, index) => claude.shell(`echo ${index}`),
  })) {
    const turns = await medianTurns({ plain, open, closed }, 15, 50, stepOf);
    report(`A ${kind}, not connected`, turns.plain.call, 'ms');
    for (const name of ['open', 'closed'])
      reportRatio(`Added to a ${kind}, editor ${name}`, turns[name].call, turns.node, 0.2);
  }
  const withHooks = await medianTurns({ plain, hooks }, 3, 50, read);
  reportRatio('Added to a read with no mod, editor open', withHooks.hooks.call, withHooks.node);
  for (const lab of [plain, open]) await lab.headless(lab.model.script());
  const sizeOf = ({ model }) => model.requests.findLast((request) => request.includes('"tools"')).length;
  report('Added to a request', sizeOf(open) - sizeOf(plain), 'chars', 1600);
}

/** The time until it draws its prompt. */
async function timeToPrompt({ scratch }) {
  const log = path.join(scratch.root, randomUUID());
  const terminal = new Tmux(scratch, ['sh', '-c', 'read -r _; exec claude']);
  terminal.tmux('pipe-pane', `cat >${log}`, ';', 'send-keys', 'Enter');
  const begun = performance.now();
  while (!(existsSync(log) && claude.ready.test(scratch.read(log)))) await sleep(2);
  const ms = performance.now() - begun;
  await scratch.cleanUps.pop()();
  return ms;
}

async function measureStart({ plain, open, mute }) {
  const rounds = [];
  for (let round = 0; round < 21; round += 1)
    rounds.push([await timeToPrompt(plain), await timeToPrompt(open)]);
  const [without, connected] = [0, 1].map((index) => median(rounds.map((round) => round[index])));
  // Without a UI it waits for every MCP server, and its prompt's hook runs too.
  const turns = await medianTurns({ plain, open, mute }, 21, 1, read);
  const { node } = turns;
  reportRatio('Added to its start in a terminal', connected - without, node, 3);
  reportRatio('Added to the first request of -p, by hooks and mod', turns.mute.start, node, 3);
  reportRatio('Added to the first request of -p, with the MCP server', turns.open.start, node, 3);
}

async function measureOrder(lab) {
  const heard = [];
  (await HeadlessWindow.open(lab.scratch)).onEachEvent(({ kind, call = '' }) =>
    heard.push(`${kind} ${call}`),
  );
  const first = lab.model.calls + 1;
  await timedTurn(lab, 1000, () => read(lab));
  const calls = Array.from({ length: 1000 }, (_, index) => `toolu_call_${first + index}`);
  const expected = [
    ...['session-start ', 'turn-start '],
    ...calls.flatMap((call) => [`tool-start ${call}`, `tool-end ${call}`, 'tools-done ']),
    ...['turn-end ', 'session-end '],
  ];
  const length = Math.max(heard.length, expected.length);
  const wrong = Array.from({ length }).filter((_, index) => heard[index] !== expected[index]).length;
  report('Events lost, doubled or out of order in 1,000 calls', wrong, '', 0, `of ${expected.length}`);
}

/** Of a process and its descendants: the memory that no other process shares, in MB, and the CPU so far, in seconds. */
function useOf(pid) {
  const proc = (name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');
  const [user, system] = proc('stat').replace(/.*\) /, '').split(' ').slice(11, 13).map(Number);
  const mb = Number(/^Private_Dirty:\s*(\d+)/m.exec(proc('smaps_rollup'))[1]) / 1024;
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (task) => proc(`task/${task}/children`).match(/\d+/g) ?? [],
  );
  return children.map(useOf).reduce((sum, child) => ({ mb: sum.mb + child.mb, cpu: sum.cpu + child.cpu }), {
    mb,
    cpu: (user + system) / TICKS_PER_SECOND,
  });
}

async function measureRest({ plain, open }, hub) {
  const pids = [];
  for (const lab of [plain, open]) {
    const terminal = await lab.interactive();
    await terminal.submit(lab.model.script(read(lab)));
    await terminal.until(/All done/);
    pids.push(terminal.pid);
  }
  await sleep(IDLE_SECONDS * 1000);
  const before = [...pids, hub.pid].map(useOf);
  await sleep(IDLE_SECONDS * 1000);
  const [without, connected, window] = [...pids, hub.pid]
    .map(useOf)
    .map(({ mb, cpu }, index) => ({ mb, percent: (100 * (cpu - before[index].cpu)) / IDLE_SECONDS }));
  report(
    'Memory added to a session at rest',
    connected.mb - without.mb,
    'MB',
    undefined,
    `to ${without.mb.toFixed(0)}`,
  );
  report(
    'CPU added to a session at rest',
    connected.percent - without.percent,
    '%',
    undefined,
    `to ${without.percent.toFixed(2)}`,
  );
  report('CPU of the hub meanwhile', window.percent, '%');
}

export async function benchClaude(newHome) {
  const provided = required(allOf(provideAgents(), provideTmux()));
  const labWith = async (...flags) => {
    const lab = await Lab.start(newHome(), provided, claude);
    if (flags.length > 0) await lab.scratch.configure('claude', ...flags);
    return lab;
  };
  const labs = {
    plain: await labWith(),
    open: await labWith('--global'),
    closed: await labWith('--global'),
    mute: await labWith('--global', '--only', 'mod,hooks'),
    hooks: await labWith('--global', '--only', 'mcp,instructions,hooks'),
  };
  const hub = await startWindowProcess(labs.open.scratch);
  for (const { scratch } of [labs.mute, labs.hooks]) await startWindowProcess(scratch);
  const only = (name) => [undefined, name].includes(process.env.BENCH_ONLY);
  if (only('calls')) await measureCalls(labs);
  if (only('start')) await measureStart(labs);
  if (only('order')) await measureOrder(await labWith('--global'));
  if (only('rest') && process.platform === 'linux') await measureRest(labs, hub);
}
