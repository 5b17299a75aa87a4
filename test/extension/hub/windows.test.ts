import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { inboxFolder } from '../../../agents/inbox/folder';
import { upstreamDiscoveryFiles } from '../../../extension/hub/server/upstream-discovery';
import { MACHINE_NAME_FILES, runFolder } from '../../../pets/base/machine';
import { callHub } from '../../../pets/ipc/client';
import { discoveryFile, readDiscovery } from '../../../pets/ipc/discovery';
import { discoveryOf, idleProcess, sendEvent, startWindowProcess } from '../../support/hub';
import { until } from '../../support/scratch';
import { linuxIt, posixIt, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

const stateFile = (home) => path.join(runFolder(home.machine), 'state.json');
const isServed = (home) => callHub(home.machine, 'hello', {}).catch(() => false);

posixIt('a session and its speech land in the window whose terminal they descend from', async () => {
  const home = scratch();
  const own = await HeadlessWindow.open(home, { terminals: [{ pid: process.pid }] });
  const other = await HeadlessWindow.open(home, { folders: [home.project], focused: true });
  await sendEvent(home, 'turn-start', { pid: idleProcess(home).pid, project: home.project });
  await home.cli(['say', 'Over', 'here']);
  await until(() => own.model.cast[0].message === 'Over here' && other.sessions[0]?.process);
  expect([own.ownRows.length, other.ownRows, other.model.cast[0].message]).toEqual([1, [], undefined]);
});

it('an alert and a jump each reach one window', async () => {
  const home = scratch();
  const here = await HeadlessWindow.open(home, { focused: true });
  const there = await HeadlessWindow.open(home, { folders: [home.project] });
  await sendEvent(home, 'turn-end', { project: home.project, outcome: 'error' });
  await until(() => here.alerts.length > 0);
  here.link.send({ type: 'reveal', session: 'pi:s' });
  await until(() => there.reveals.length > 0 && !here.sessions[0].unread);
  expect([here.alerts, there.alerts, here.reveals]).toEqual([['pi:s'], [], []]);
});

posixIt("status names the pet that is on stage, also when only the agent's MCP server chose it", async () => {
  const home = scratch();
  const window = await HeadlessWindow.open(home);
  await sendEvent(home, 'turn-start', { pid: process.pid });
  await callHub(home.machine, 'lease.acquire', { requestedPetId: 'bolt', clientPid: idleProcess(home).pid });
  await until(() => window.model.cast.some(({ pet, session }) => pet.id === 'bolt' && session === 'pi:s'));
  expect((await callHub(home.machine, 'status', { details: true })).sessions).toMatchObject([
    { pet: 'bolt' },
  ]);
});

describe('the hub', () => {
  it('is elected once by ten windows that start together', async () => {
    const home = scratch();
    const windows = await Promise.all(Array.from({ length: 10 }, () => startWindowProcess(home)));
    expect(windows.filter(({ role }) => role === 'hub')).toHaveLength(1);
    expect((await HeadlessWindow.open(home)).model.view.windows).toHaveLength(11);
  });

  posixIt('is taken over with every session when killed in mid-request', async () => {
    const home = scratch();
    const first = await startWindowProcess(home);
    const second = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start');
    const { since } = await second.untilState('waiting');
    first.kill('SIGSTOP');
    const pending = callHub(home.machine, 'status', {}).catch(({ code }) => code);
    first.kill('SIGKILL');
    expect(['unavailable', 'connection_closed']).toContain(await pending);
    await until(() => isServed(home));
    expect((await callHub(home.machine, 'status', { details: true })).sessions).toMatchObject([
      { state: 'waiting', since },
    ]);
  });

  it('keeps a pending wait over a reload and an absence, but says "no news" when the inbox was closed', async () => {
    const home = scratch();
    const first = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start');
    first.close();
    const second = await HeadlessWindow.open(home);
    expect(second.sessions).toMatchObject([{ state: 'waiting' }]);
    second.close();
    vi.setSystemTime(Date.now() + 3_600_000);
    onTestFinished(() => vi.useRealTimers());
    const third = await HeadlessWindow.open(home);
    expect(third.sessions).toMatchObject([{ state: 'waiting' }]);
    third.close();
    fs.rmSync(inboxFolder(home.machine), { recursive: true });
    vi.setSystemTime(Date.now() + 3_600_000);
    expect((await HeadlessWindow.open(home)).sessions).toMatchObject([
      { state: 'idle', noNewsSince: expect.any(Number) },
    ]);
  });

  it("drops a killed agent's row", async () => {
    const home = scratch();
    const [window, agent] = [await HeadlessWindow.open(home), idleProcess(home)];
    await sendEvent(home, 'turn-start', { pid: agent.pid });
    await until(() => window.sessions[0]?.process);
    agent.kill('SIGKILL');
    await window.untilState('gone');
  });

  it('is not fooled by a reused pid in a stale discovery file', async () => {
    const home = scratch();
    const first = await HeadlessWindow.open(home);
    const stale = home.read(discoveryFile(home.machine));
    first.close();
    for (const file of [discoveryFile(home.machine), ...upstreamDiscoveryFiles(home.machine)])
      home.write(file, stale);
    await HeadlessWindow.open(home);
    expect(readDiscovery(upstreamDiscoveryFiles(home.machine)[0]).token).toBe(discoveryOf(home).token);
  });

  it.each(['', '{"version":1,"sessions":7', '{"version":99}'])(
    'starts with the damaged state file %j',
    async (content) => {
      const home = scratch();
      home.write(stateFile(home), content);
      await HeadlessWindow.open(home);
      expect(await isServed(home)).toBeTruthy();
    },
  );

  it('publishes again after a tick was lost, and keeps a window whose older connection closes late', async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home);
    const { store } = window.link.election.hub;
    void store.apply({ type: 'heard-from', agent: 'zed' });
    store.ticks.dispose();
    await sendEvent(home, 'wait-start');
    await window.untilState('waiting');

    (await HeadlessWindow.open(home, { id: window.model.windowId })).close();
    await until(() => store.windows.bySocket.size === 1);
    expect(store.state.windows).toHaveLength(1);
  });

  it('goes on when the state cannot be saved', async () => {
    const home = scratch();
    fs.mkdirSync(stateFile(home), { recursive: true });
    const window = await HeadlessWindow.open(home);
    await until(() => window.logs.join().includes('cannot be saved'));
    await sendEvent(home, 'turn-start');
    await window.untilState('thinking');
  });

  it('names the cure when its home cannot be written', async () => {
    const home = scratch();
    home.write('.openpets-editor', 'a file');
    expect((await HeadlessWindow.open(home)).model.problem).toContain('move that file away');
  });

  linuxIt.each(['sockets', 'home'])(
    'comes back with its sessions when its %s are swept away',
    async (what) => {
      const home = scratch();
      const window = await HeadlessWindow.open(home);
      await sendEvent(home, 'wait-start');
      await window.untilState('waiting');
      fs.rmSync(what === 'home' ? home.path('.openpets-editor') : path.dirname(discoveryOf(home).endpoint), {
        recursive: true,
      });
      await until(() => isServed(home));
      expect((await callHub(home.machine, 'status', { details: true })).sessions).toMatchObject([
        { state: 'waiting' },
      ]);
    },
  );

  linuxIt('keeps its files apart from those of another machine with the same home', async () => {
    const home = scratch();
    await HeadlessWindow.open(home);
    const name = MACHINE_NAME_FILES.filter((file) => fs.existsSync(file))
      .map((file) => home.read(file).trim())
      .find(Boolean);
    expect(fs.readdirSync(home.path('.openpets-editor/run'))).toEqual([name]);
  });

  posixIt(
    "never overwrites the desktop app's live discovery file, and publishes ours when it quits",
    async () => {
      const home = scratch();
      const [file] = upstreamDiscoveryFiles(home.machine);
      const endpoint = path.join(home.root, 'desktop.sock');
      const desktop = createServer().listen(endpoint);
      onTestFinished(() => desktop.close());
      home.write(file, {
        protocol: 'openpets-ipc',
        protocolVersion: 1,
        pid: process.pid,
        token: 'desktop',
        endpoint,
      });
      await HeadlessWindow.open(home);
      expect(readDiscovery(file).token).toBe('desktop');
      fs.rmSync(file);
      await until(() => readDiscovery(file)?.token === discoveryOf(home).token);
    },
  );

  it('leaves no timer running once the last session is over', async () => {
    const home = scratch();
    const window = await startWindowProcess(home, '--timers');
    const timers = async () => {
      window.stdin.write('\n');
      return JSON.parse((await once(window.stdout, 'data'))[0]);
    };
    await sendEvent(home, 'turn-start', { pid: idleProcess(home).pid });
    await until(async () => (await timers()).length > 0, 'a timer for the probes');
    await sendEvent(home, 'session-end');
    await until(async () => (await timers()).length === 0, timers);
  });
});

it('loses and reorders nothing under load, and gathers views', async () => {
  const home = scratch();
  const windows = await Promise.all([1, 2, 3].map(() => HeadlessWindow.open(home)));
  const calls = Array.from({ length: 20 }, (_, index) => `call-${index}`);
  await Promise.all(
    Array.from({ length: 50 }, async (_, index) => {
      const session = `s${index}`;
      for (const call of calls)
        for (const kind of ['tool-start', 'tool-end']) await sendEvent(home, kind, { session, call });
      await sendEvent(home, 'turn-end', { session, outcome: 'success' });
    }),
  );
  for (const window of windows) {
    await until(() => window.sessions.filter(({ state }) => state === 'success').length === 50);
    expect(window.saved.map(({ endedCalls }) => endedCalls)).toEqual(Array(50).fill(calls));
    expect(window.views).toBeLessThan(500);
  }
});
