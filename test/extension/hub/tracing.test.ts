// A stand-in agent, which runs its real hook line from a process of its own.
import { once } from 'node:events';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { inboxFolder, markersAmong } from '../../../agents/inbox/folder';
import { leaveEntry } from '../../../agents/inbox/leave';
import { findShell, hookRun } from '../../../agents/launcher/hook-runner';
import { AGENTS, findAgent } from '../../../agents/registry';
import { stateFile } from '../../../extension/hub/state-file';
import { MINUTE } from '../../../pets/base/clock';
import { namesIn } from '../../../pets/base/folder-names';
import { hookEntries } from '../../support/hooks';
import { idleProcess, installLauncher, sendEvent } from '../../support/hub';
import { IS_WINDOWS, until } from '../../support/scratch';
import { scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

const STAND_IN = `const [[program, ...args], options] = JSON.parse(process.env.HOOK);
require('child_process').spawnSync(program, args, options);
console.log('hooked');
setInterval(() => {}, 1e6);`;

async function startAgent(home, id, args = []) {
  const [{ prompt }] = hookEntries(id, home.machine);
  const runner = prompt.runners.findLast((way) => findShell(home.machine, way));
  const text = JSON.stringify(findAgent(id).hooks.sample('s'));
  const payload = { text, file: home.write('payload.json', text) };
  const { command, input, isVerbatim } = hookRun(
    findShell(home.machine, runner),
    runner,
    prompt.line,
    payload,
  );
  const agent = home.spawn(process.execPath, [home.write('agent.js', STAND_IN), ...args], {
    env: { HOOK: JSON.stringify([command, { input, windowsVerbatimArguments: isVerbatim }]) },
  });
  await once(agent.stdout, 'data');
  return agent;
}

async function prepared() {
  const home = scratch();
  await installLauncher(home);
  return home;
}

describe.each(AGENTS.filter(({ hooks }) => hooks))('$id', ({ id, sharesProcess }) => {
  it('is traced to its process and terminal, and its row goes within 10 s of a kill', async () => {
    const home = await prepared();
    const window = await HeadlessWindow.open(home, { pid: 1, terminals: [{ pid: process.pid }] });
    const agent = await startAgent(home, id);
    await until(() => window.sessions[0]?.process?.pid === agent.pid);
    // Elsewhere a process with no terminal of its own is taken for a daemon.
    if (IS_WINDOWS || !sharesProcess) expect(window.sessions[0].place.terminal).toBe(process.pid);
    agent.kill('SIGKILL');
    await window.untilState('gone', 10_000);
  });
});

it.each(['gemini', 'cursor'])('%s is traced with the editor closed too', async (id) => {
  const home = await prepared();
  const agent = await startAgent(home, id);
  await until(() => markersAmong(namesIn(inboxFolder(home.machine))).length === 0);
  const window = await HeadlessWindow.open(home);
  expect(window.sessions).toMatchObject([{ state: 'thinking', process: { pid: agent.pid } }]);
  agent.kill('SIGKILL');
  await window.untilState('gone', 10_000);
});

it('a headless run is told by its arguments', async () => {
  const home = await prepared();
  const window = await HeadlessWindow.open(home);
  await startAgent(home, 'gemini', ['-p', 'Fix "it"']);
  await until(() => window.saved[0]?.isHeadless);
});

it.each([
  ['codex', ['app-server'], 1],
  ['cursor', ['--type=utility'], 1],
  ['windsurf', [], process.pid],
])(
  '%s with %j, below the window %i, is not placed in the terminal that it descends from',
  async (id, args, pid) => {
    const home = await prepared();
    const window = await HeadlessWindow.open(home, { pid, terminals: [{ pid: process.ppid }] });
    await startAgent(home, id, args);
    const row = await until(() => window.sessions.find((session) => session.process));
    expect([window.saved[0].process.shared, row.place.terminal]).toEqual([true, undefined]);
  },
);

it("OpenCode's service does not belong to the terminal that started it", async () => {
  const home = scratch();
  const window = await HeadlessWindow.open(home, { pid: 1, terminals: [{ pid: process.pid }] });
  const { pid } = home.spawn(process.execPath, [
    home.write('idle.js', 'setInterval(() => {}, 1e6)'),
    'serve',
    '--service',
  ]);
  await sendEvent(home, 'turn-start', { agent: 'opencode', pid });
  expect((await until(() => window.sessions.find((row) => row.process))).place.terminal).toBeUndefined();
});

describe('a reused pid', () => {
  it('does not keep a saved session', async () => {
    const home = scratch();
    const first = await HeadlessWindow.open(home);
    for (const session of ['reused', 'alive'])
      await sendEvent(home, 'wait-start', { session, pid: idleProcess(home).pid });
    await until(() => first.sessions.filter((session) => session.process).length === 2);
    first.close();
    home.write(
      stateFile(home.machine),
      home.read(stateFile(home.machine)).replace(/("startedAt":"|"bornAt":)\d+/, '$11'),
    );
    const window = await HeadlessWindow.open(home);
    await until(() => window.sessions.length === 1, 'one row', 10_000);
    expect(window.sessions[0].id).toBe('alive');
  });

  it('does not keep a session whose plugin left its event for the next hub', async () => {
    const home = await prepared();
    const leave = (session, pid, entry) =>
      leaveEntry(inboxFolder(home.machine), {
        delivery: String(pid),
        event: { agent: 'pi', session, kind: 'wait-start', pid },
        ...entry,
      });
    const sender = process.platform === 'linux' ? { startedAt: '1' } : {};
    leave('reused', idleProcess(home).pid, { at: Date.now() - MINUTE / 10, ...sender });
    leave('alive', idleProcess(home).pid, { at: Date.now() });
    const window = await HeadlessWindow.open(home);
    await until(() => window.sessions.length === 1 && window.saved[0].process.lineage.length > 0);
    expect(window.sessions[0].id).toBe('alive');
  });
});

it("Cascade's project is the folder that its hook runs in", async () => {
  const home = await prepared();
  const window = await HeadlessWindow.open(home);
  await startAgent(home, 'windsurf');
  await until(() => path.basename(window.saved[0]?.project ?? '') === 'shop');
});
