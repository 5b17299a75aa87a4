import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { parseProcessTable, readLinuxProcess } from '../../../extension/hub/probes/processes';
import { upstreamDiscoveryFiles } from '../../../extension/hub/server/upstream-discovery';
import { runFolder } from '../../../pets/base/machine';
import { callHub } from '../../../pets/ipc/client';
import { discoveryFile, readDiscovery } from '../../../pets/ipc/discovery';
import { updatePreferences } from '../../../pets/store/preferences';
import { discoveryOf, idleProcess, sendEvent, startWindowProcess } from '../../support/hub';
import { killQuietly, sleep, until } from '../../support/scratch';
import { linuxIt, posixIt, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

const idsIn = (window) => window.ownRows.map(({ session }) => session.id).sort();
const stateFile = (home) => path.join(runFolder(home.machine), 'state.json');
const isServed = (home) => callHub(home.machine, 'hello').catch(() => false);

describe('a session belongs to', () => {
  it('its terminal first, then the longest folder, then the window focused last', async () => {
    const home = scratch();
    const shell = idleProcess(home);
    const api = await HeadlessWindow.open(home, {
      folders: [home.path('code')],
      terminals: [{ pid: shell.pid }],
    });
    const web = await HeadlessWindow.open(home, { folders: [home.path('code/web')] });
    const last = await HeadlessWindow.open(home, { focused: true });
    await sendEvent(home, 'turn-start', {
      session: 'by-terminal',
      pid: shell.pid,
      project: home.path('code/web'),
    });
    await sendEvent(home, 'turn-start', { session: 'by-folder', project: home.path('code/web/src') });
    await sendEvent(home, 'turn-start', { session: 'by-focus', project: home.path('code-other') });
    await expect
      .poll(() => [api, web, last].map(idsIn), { timeout: 20_000 })
      .toEqual([['by-terminal'], ['by-folder'], ['by-focus']]);
  });

  posixIt("its client's terminal when a daemon runs it, and ends when that client quits", async () => {
    const home = scratch();
    const daemon = idleProcess(home);
    const starter = await HeadlessWindow.open(home, { terminals: [{ pid: process.pid }] });
    const client = await HeadlessWindow.open(home, {
      terminals: [{ pid: 77, agent: { id: 'codex', cwd: home.project, since: 0 } }],
    });
    await sendEvent(home, 'turn-start', { agent: 'codex', pid: daemon.pid, project: home.project });
    await until(() => client.ownRows[0]?.session.process);
    expect([starter.ownRows, client.ownRows[0].place.terminal]).toEqual([[], 77]);
    client.report({ terminals: [{ pid: 77 }] });
    await starter.untilState('gone');
  });

  it('its own client among several, and outlives a passing command of the same name', async () => {
    const home = scratch();
    const terminal = (pid, since) => ({ pid, agent: { id: 'codex', cwd: home.project, since } });
    const first = terminal(11, 0);
    const window = await HeadlessWindow.open(home, { terminals: [first] });
    const start = (session) =>
      sendEvent(home, 'turn-start', { agent: 'codex', session, project: home.project });
    await start('a');
    await sleep(5);
    window.report({ terminals: [first, terminal(12, Date.now()), terminal(13, Date.now() + 5000)] });
    await start('b');
    await until(() => window.ownRows.map(({ place }) => place.terminal).join() === '11,12');
    window.report({ terminals: [first] });
    await until(() => window.sessions.length === 1);
    expect(idsIn(window)).toEqual(['a']);
  });

  posixIt('and speech lands in the window whose terminal ran the command', async () => {
    const home = scratch();
    const own = await HeadlessWindow.open(home, { terminals: [{ pid: process.pid }] });
    const other = await HeadlessWindow.open(home, { folders: [home.project], focused: true });
    await home.cli(['say', 'Over', 'here']);
    await until(() => own.model.cast[0].message === 'Over here');
    expect(other.model.cast[0].message).toBeUndefined();
  });
});

it("puts each session's pet on stage: --pet, else the workspace's, else the agent's", async () => {
  const home = scratch();
  updatePreferences(home.machine, (preferences) =>
    Object.assign(preferences, { agentPets: { pi: 'bolt' }, workspacePets: { [home.project]: 'puddle' } }),
  );
  const window = await HeadlessWindow.open(home);
  await sendEvent(home, 'tool-start', { session: 'a', activity: 'editing' });
  await sendEvent(home, 'tool-start', { session: 'b', activity: 'testing', project: home.project });
  await sendEvent(home, 'turn-start', { session: 'c', project: home.project, pet: 'ghost' });
  const stage = () => window.model.cast.map(({ pet, pose }) => `${pet.id} ${pose}`).join();
  await until(() => stage() === 'miso thinking,bolt editing,puddle testing', stage);
  expect((await callHub(home.machine, 'status', { details: true })).sessions.at(-1)).toMatchObject({
    id: 'c',
    pet: 'miso',
    fallbackReason: 'pet_not_installed',
  });
  await sendEvent(home, 'session-end', { session: 'a' });
  await until(() => stage() === 'miso thinking,puddle testing', stage);
});

linuxIt('keeps a suspended agent, until its terminal and its shell are gone', async () => {
  const home = scratch();
  const window = await HeadlessWindow.open(home);
  const shell = home.spawn('sh', ['-c', 'setsid sleep 60 & echo $!; wait']);
  const pid = Number((await once(shell.stdout, 'data'))[0]);
  home.cleanUps.push(() => killQuietly(pid));
  await until(() => readLinuxProcess(pid).name === 'sleep');
  await sendEvent(home, 'wait-start', { pid });
  await until(() => window.sessions[0]?.process);
  process.kill(pid, 'SIGSTOP');
  await sleep(1000);
  expect(window.sessions).toMatchObject([{ state: 'waiting' }]);
  process.kill(shell.pid, 'SIGKILL');
  await window.untilState('gone');
});

describe('alerts', () => {
  it('come once across all windows, and not for a watched terminal or a wait that resolves itself', async () => {
    const home = scratch();
    const shell = idleProcess(home);
    const windows = [
      await HeadlessWindow.open(home),
      await HeadlessWindow.open(home, {
        focused: true,
        terminals: [{ pid: shell.pid }],
        activeTerminal: shell.pid,
      }),
      await HeadlessWindow.open(home),
    ];
    await sendEvent(home, 'turn-start', { session: 'watched', pid: shell.pid });
    await until(() => windows[0].sessions[0]?.process);
    for (const session of ['watched', 'brief', 'real', 'real'])
      await sendEvent(home, 'wait-start', { session, call: 'c' });
    await sendEvent(home, 'wait-end', { session: 'brief', call: 'c' });
    await until(() => windows[1].alerts.length > 0);
    windows[0].close();
    await until(() => windows[1].link.isHub || windows[2].link.isHub);
    await until(() => windows[1].model.snapshot.windows.length === 2, 'both windows on the new hub');
    await sendEvent(home, 'turn-end', { session: 'brief', outcome: 'success' });
    await until(() => windows[1].alerts.length > 1);
    expect(windows.map(({ alerts }) => alerts)).toEqual([[], ['pi:real', 'pi:brief'], []]);
    expect(windows[1].sessions.map(({ id, unread }) => `${id} ${unread}`)).toEqual([
      'watched false',
      'real true',
      'brief true',
    ]);
  });

  it('are held back by a snooze, while the unread mark is not', async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home);
    window.link.send({ type: 'snooze', until: Date.now() + 60_000 });
    await until(() => window.model.snapshot.state.snoozedUntil);
    await sendEvent(home, 'turn-end', { outcome: 'error' });
    await until(() => window.sessions[0]?.alerted);
    expect([window.alerts, window.sessions[0].unread]).toEqual([[], true]);
  });

  it('going to a session reveals its own window, and marks it read', async () => {
    const home = scratch();
    const [here, there] = [
      await HeadlessWindow.open(home),
      await HeadlessWindow.open(home, { folders: [home.project] }),
    ];
    await sendEvent(home, 'wait-start', { project: home.project });
    await until(() => here.model.listed[0]?.elsewhere && there.ownRows[0]);
    here.link.send({ type: 'reveal', session: 'pi:s' });
    await until(() => there.reveals.length > 0 && !here.sessions[0].unread);
    expect(here.reveals).toEqual([]);
  });
});

describe('the hub', () => {
  it('is elected once by ten windows that start together', async () => {
    const home = scratch();
    const windows = await Promise.all(Array.from({ length: 10 }, () => startWindowProcess(home)));
    expect(windows.filter(({ role }) => role === 'hub')).toHaveLength(1);
    expect((await HeadlessWindow.open(home)).model.snapshot.windows).toHaveLength(11);
  });

  posixIt('is taken over with every session when killed in mid-request', async () => {
    const home = scratch();
    const first = await startWindowProcess(home);
    const second = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start');
    const { since } = await second.untilState('waiting');
    first.kill('SIGSTOP');
    const pending = callHub(home.machine, 'status').catch(({ code }) => code);
    await sleep(50);
    first.kill('SIGKILL');
    expect(['unavailable', 'connection_closed']).toContain(await pending);
    await until(() => isServed(home));
    expect((await callHub(home.machine, 'status', { details: true })).sessions).toMatchObject([
      { state: 'waiting', since },
    ]);
  });

  it('keeps a pending wait over a reload, but says "no news" after a long absence', async () => {
    const home = scratch();
    const first = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start');
    first.close();
    const second = await HeadlessWindow.open(home);
    expect(second.sessions).toMatchObject([{ state: 'waiting' }]);
    second.close();
    vi.setSystemTime(Date.now() + 3_600_000);
    onTestFinished(() => vi.useRealTimers());
    expect((await HeadlessWindow.open(home)).sessions).toMatchObject([{ state: 'idle', silent: true }]);
  });

  it("drops a killed agent's row", async () => {
    const home = scratch();
    const [window, agent] = [await HeadlessWindow.open(home), idleProcess(home)];
    await sendEvent(home, 'turn-start', { pid: agent.pid });
    await until(() => window.sessions[0]?.process);
    agent.kill('SIGKILL');
    await window.untilState('gone');
  });

  linuxIt('is not fooled by a reused pid, in a session or in a stale discovery file', async () => {
    const home = scratch();
    const [first, agent] = [await HeadlessWindow.open(home), idleProcess(home)];
    await sendEvent(home, 'turn-start', { pid: agent.pid });
    await until(() => first.sessions[0]?.process);
    const stale = home.read(discoveryFile(home.machine));
    first.close();
    home.write(stateFile(home), home.read(stateFile(home)).replace(/"startedAt":"\d+"/, '"startedAt":"1"'));
    for (const file of [discoveryFile(home.machine), ...upstreamDiscoveryFiles(home.machine)])
      home.write(file, stale);
    expect((await HeadlessWindow.open(home)).sessions).toEqual([]);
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
    expect((await HeadlessWindow.open(home)).model.problem).toContain('can be written');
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

  it("leaves another machine's files in a shared home alone", async () => {
    const home = scratch();
    const theirs = home.write('.openpets-editor/run/another-machine/ipc.json', {
      protocol: 'openpets-ipc',
      protocolVersion: 1,
      pid: 1,
      token: 't',
      endpoint: '/nowhere',
    });
    const before = home.read(theirs);
    (await HeadlessWindow.open(home)).close();
    expect(home.read(theirs)).toBe(before);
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

  it('sets no timer once the last session is over', async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'turn-start', { pid: idleProcess(home).pid });
    await window.untilState('thinking');
    const pending = new Set();
    const { setTimeout: real, clearTimeout: realClear } = globalThis;
    vi.stubGlobal('setTimeout', (work, ms) => {
      const timer = real(() => pending.delete(timer) && work(), ms);
      return pending.add(timer) && timer;
    });
    vi.stubGlobal('clearTimeout', (timer) => [pending.delete(timer), realClear(timer)]);
    onTestFinished(() => vi.unstubAllGlobals());
    await sendEvent(home, 'session-end');
    await window.untilState('gone');
    await until(() => pending.size === 0, 'every timer to end');
  });
});

it('loses and reorders nothing under load, and gathers snapshots', async () => {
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
    expect(window.sessions.map(({ endedCalls }) => endedCalls)).toEqual(Array(50).fill(calls));
    expect(window.snapshots).toBeLessThan(500);
  }
});

it("reads macOS's and Windows's process lists", () => {
  const table = parseProcessTable(
    '  12     1 ??       /Applications/Visual Studio Code.app/Contents/MacOS/Code Helper\n  13    12 ttys001  -zsh\n14 13 - claude.exe\r\n',
  );
  expect([...table.values()].map(({ parent, name, hasTerminal }) => [parent, name, hasTerminal])).toEqual([
    [1, 'Code Helper', false],
    [12, '-zsh', true],
    [13, 'claude', true],
  ]);
});
