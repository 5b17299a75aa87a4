import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import spawn from 'cross-spawn';
import { beforeEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { EMPTY_STATE } from '../../../extension/hub/core/state';
import { sharedListing } from '../../../extension/hub/probes/listing-cache';
import { Liveness } from '../../../extension/hub/probes/liveness';
import { darwinProcessTable, parsePsListing } from '../../../extension/hub/probes/process-table.darwin';
import { linuxProcessTable, readLinuxProcess } from '../../../extension/hub/probes/process-table.linux';
import { parseWindowsListing, trueLineage } from '../../../extension/hub/probes/process-table.win32';
import { StatusFiles } from '../../../extension/hub/probes/status-files';
import { processTableOf } from '../../../extension/hub/probes/this-system';
import { Tracer } from '../../../extension/hub/probes/tracer';
import { methodHandlers } from '../../../extension/hub/server/methods';
import { HubStore } from '../../../extension/hub/store';
import { MINUTE, SECOND } from '../../../pets/base/clock';
import { linesOf } from '../../agents/replay';
import { idleProcess } from '../../support/hub';
import { killQuietly, until } from '../../support/scratch';
import { linuxIt, scratch } from '../../support/testing';

vi.mock('cross-spawn', { spy: true });

beforeEach(() => void vi.mocked(spawn).mockClear());

const askedOfPs = () =>
  vi
    .mocked(spawn)
    .mock.calls.flatMap(([program, args]) => (program === '/bin/ps' ? Number(args.at(-1)) : []));

function skipAhead(ms) {
  vi.setSystemTime(Date.now() + ms);
  onTestFinished(() => vi.useRealTimers());
}

// The macOS way, through pgrep and ps, works on Linux too.
describe.skipIf(!existsSync('/usr/bin/pgrep'))('the process table', () => {
  const tables = {
    darwin: darwinProcessTable,
    ...(process.platform === 'linux' && { linux: () => linuxProcessTable }),
  };

  it.each(Object.keys(tables))(
    'of %s gives ancestors, and children with their age and environment',
    async (name) => {
      const home = scratch();
      const table = tables[name](home.machine);
      const before = Date.now();
      const script =
        "require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 6e4)'], { env: { PATH: '/', THREAD: 'ours' } })";
      const { pid } = home.spawn(process.execPath, ['-e', script]);
      expect((await table.lineage(pid)).slice(0, 2)).toMatchObject([
        { pid, hasTerminal: false },
        { pid: process.pid },
      ]);
      const child = await until(async () =>
        (await table.children(pid)).find((found) => found.hasInEnvironment('ours')),
      );
      expect(child.hasInEnvironment('another-session')).toBe(false);
      expect(child.startedAt).toSatisfy((time) => time > before - 2 * SECOND && time < Date.now() + SECOND);
    },
  );

  it.each(Object.keys(tables))('of %s tells which processes are stopped', async (name) => {
    const home = scratch();
    const [stopped, running] = [idleProcess(home), idleProcess(home)];
    stopped.kill('SIGSTOP');
    const ask = () => tables[name](home.machine).stoppedAmong([stopped.pid, running.pid]);
    await until(async () => (await ask()).length > 0);
    expect(await ask()).toEqual([stopped.pid]);
  });

  it("falls back to the agent's own word for its process when the hook's shell is gone", async () => {
    const store = new HubStore(scratch().machine, EMPTY_STATE);
    onTestFinished(() => store.dispose());
    const event = { agent: 'claude', session: 's', kind: 'turn-start', pid: process.pid };
    await store.apply({ type: 'event', event, hookPid: 2 ** 22 + 1 });
    expect(store.state.sessions.live['claude:s'].process.pid).toBe(process.pid);
  });

  it("of macOS is listed once for an MCP server's lease, however many heartbeats follow", async () => {
    const machine = { ...scratch().machine, platform: 'darwin' };
    const store = new HubStore(machine, EMPTY_STATE);
    onTestFinished(() => store.dispose());
    const handlers = methodHandlers(machine, store);
    for (let beat = 0; beat < 20; beat += 1) {
      await handlers['lease.acquire']({ requestedPetId: 'bolt', clientPid: process.pid, sessionNonce: 'n' });
      skipAhead(5 * SECOND);
    }
    expect(askedOfPs().filter((pid) => pid === process.pid)).toHaveLength(1);
    expect(store.state.leases.map(({ caller }) => caller.lineage[1])).toEqual([process.ppid]);
  });

  it('of macOS is not listed again at each prompt of a session that is traced', async () => {
    const store = new HubStore({ ...scratch().machine, platform: 'darwin' }, EMPTY_STATE);
    onTestFinished(() => store.dispose());
    for (const turn of 'abc') {
      await store.apply({
        type: 'event',
        event: { agent: 'pi', session: 's', kind: 'turn-start', turn, pid: process.pid },
      });
      skipAhead(MINUTE);
    }
    expect(askedOfPs().filter((pid) => pid === process.pid)).toHaveLength(1);
  });

  it('of macOS is asked about nothing but the caller at each reaction', async () => {
    const home = scratch();
    const machine = { ...home.machine, platform: 'darwin' };
    const store = new HubStore(machine, EMPTY_STATE);
    onTestFinished(() => store.dispose());
    const react = (clientPid) =>
      methodHandlers(machine, store)['pet.react']({ reaction: 'waving', clientPid });
    await react(process.pid);
    vi.mocked(spawn).mockClear();
    const callers = [1, 2, 3].map(() => idleProcess(home).pid);
    for (const pid of callers) await react(pid);
    expect(askedOfPs()).toEqual(callers);
  });

  it("of macOS does not know a child's session when its environment is hidden", async () => {
    const home = scratch();
    const { pid } = home.spawn(process.execPath, [
      '-e',
      "require('child_process').spawn('/bin/sleep', ['60'], { env: {} })",
    ]);
    const child = await until(async () => (await darwinProcessTable(home.machine).children(pid))[0]);
    expect(child.hasInEnvironment('ours')).toBeUndefined();
  });
});

it('a listing is never older than the question, and those who ask meanwhile share the next', async () => {
  let listings = 0;
  const list = sharedListing(() => sleep(20, ++listings));
  const first = list();
  await sleep(5);
  expect([await Promise.all([first, list(), list()]), await list()]).toEqual([[1, 2, 2], 3]);
});

describe('where a look at processes is slow', () => {
  const event = { agent: 'gemini', session: 's', kind: 'tool-start' };
  const tracerOf = (lineage) => new Tracer({ cost: 'high', lineage }, async () => undefined);

  it('a session that cannot be traced keeps ever fewer hooks waiting', async () => {
    const lineage = vi.fn(async () => []);
    const tracer = tracerOf(lineage);
    for (let second = 0; second < 3600; second += 5) {
      await tracer.run({ event, hookPid: 9 });
      skipAhead(5 * SECOND);
    }
    expect(lineage).toHaveBeenCalledTimes(6);
  });

  it("an agent's own word for its process comes first, and its hook does not wait", async () => {
    const lineage = vi.fn(() => new Promise(() => undefined));
    await tracerOf(lineage).run({ event: { ...event, pid: 7 }, hookPid: 9 });
    expect(lineage.mock.calls).toEqual([[7]]);
  });
});

it("reads macOS's and Windows's listings, and claims no terminal on Windows", () => {
  const mac = [
    '  12     1 ??       Ss   Tue Dec  1 09:00:00 2026     /Applications/Visual Studio Code.app/Contents/MacOS/Code Helper',
    '  13    12 ttys001  T+   Tue Dec 22 09:00:00 2026     -zsh',
    '  14    13 ttys001  ?E   Tue Dec 22 09:00:00 2026     (sh)',
    '  15    13 ttys001  Z    Tue Dec 22 09:00:00 2026     <defunct>',
  ];
  const windows = [
    '14\t13\t134425404000001234\tcodex.exe\t"C:\\Program Files\\codex.exe" exec "say \\"-p\\" twice"',
    '15\t4\t134425404000000000\tSecure System\t',
  ];
  const [early, late] = ['2026-12-01T09:00Z', '2026-12-22T09:00Z'].map(Date.parse);
  const bornAt = Date.UTC(1601, 0) + 13_442_540_400_000;
  expect([...parsePsListing(mac.join('\n')), ...parseWindowsListing(windows.join('\r\n'))]).toStrictEqual([
    { pid: 12, parent: 1, name: 'Code Helper', hasTerminal: false, isStopped: false, bornAt: early },
    { pid: 13, parent: 12, name: '-zsh', hasTerminal: true, isStopped: true, bornAt: late },
    { pid: 14, parent: 13, name: 'sh', hasTerminal: true, isStopped: false, bornAt: late },
    { pid: 14, parent: 13, name: 'codex', bornAt, args: ['exec', expect.stringMatching(/^say .*twice$/)] },
    { pid: 15, parent: 4, name: 'Secure System', bornAt, args: [] },
  ]);
});

it("on Windows, a process that has inherited a parent's id is no ancestor", () => {
  const rows = [
    { pid: 3, parent: 2, bornAt: 20 },
    { pid: 2, parent: 1, bornAt: 10 },
    { pid: 1, parent: 0, bornAt: 30 },
  ];
  expect(trueLineage(rows, 3, 20).map(({ pid }) => pid)).toEqual([3, 2]);
  expect(trueLineage(rows, 3, -5 * SECOND)).toEqual([]);
});

linuxIt.each(['linux', 'darwin'])(
  'on %s a suspended agent is there until its terminal and its shell are gone',
  async (platform) => {
    const home = scratch();
    const table = processTableOf({ ...home.machine, platform });
    const shell = home.spawn('sh', ['-c', 'setsid sleep 60 & echo $!; wait']);
    const pid = Number((await once(shell.stdout, 'data'))[0]);
    home.cleanUps.push(() => killQuietly(pid));
    await until(() => readLinuxProcess(pid).name === 'sleep');
    const agent = { ...(await table.current([pid]))[0], lineage: [pid, shell.pid] };
    const isGone = async () => {
      const liveness = new Liveness(table);
      await liveness.recheck([agent]);
      return liveness.isGone(agent);
    };
    process.kill(pid, 'SIGSTOP');
    await until(() => readLinuxProcess(pid).isStopped);
    expect(await isGone()).toBe(false);
    process.kill(shell.pid, 'SIGKILL');
    await until(isGone);
  },
);

describe('status files, written as they were recorded', () => {
  const withoutRepeats = (readings) =>
    readings.filter((status, index) => status && status !== readings[index - 1]).join(' ');

  it.each([
    ['codex/model-error', 'busy failed busy idle'],
    ['gemini/model-error', 'busy failed busy'],
    ['gemini/decline-and-interrupt', 'busy interrupted busy interrupted busy interrupted'],
    ['copilot/decline-then-approve', 'busy waiting busy interrupted busy waiting busy'],
    ['copilot/model-error-interactive', 'busy failed busy'],
  ])('the log of %s reads as: %s', (name, expected) => {
    // Only the end of a log is read, and it begins in the middle of a line.
    const statusPath = scratch().write('log.jsonl', `{"text":"${'é'.repeat(50_000)}"}\n`);
    const files = new StatusFiles();
    const readings = linesOf(name).flatMap(({ log }) => {
      if (log) appendFileSync(statusPath, `${JSON.stringify(log)}\n`);
      return log ? [files.read({ agent: name.split('/')[0], id: 's', statusPath, pid: 0 })?.status] : [];
    });
    expect(withoutRepeats(readings)).toBe(expected);
  });

  it("Codex's reviewer is remembered past any output, and a line that is half written is read once it is whole", () => {
    const statusPath = scratch().write(
      'log.jsonl',
      '{"type":"turn_context","payload":{"approvals_reviewer":"auto_review"}}\n',
    );
    const files = new StatusFiles();
    const readAfter = (text) => {
      appendFileSync(statusPath, text);
      return files.read({ agent: 'codex', id: 's', statusPath, pid: 0 });
    };
    for (const _ of 'abcd') expect(readAfter(`{"output":"${'x'.repeat(1e6)}"}\n`).hasReviewer).toBe(true);
    expect(
      ['{"type":"event_msg","payload":', '{"type":"task_complete"}}\n'].map((text) => readAfter(text).status),
    ).toEqual(['busy', 'idle']);
  });

  it("Claude's is found by its process, and counts only for its own session", () => {
    const home = scratch();
    const statuses = linesOf('claude/status-file').flatMap(({ status }) => status ?? []);
    const read = (id, pid) =>
      new StatusFiles().read({ agent: 'claude', id, pid, statusPath: home.path('sessions') })?.status;
    const readings = statuses.map(
      (status) => home.write('sessions/7.json', status) && read(status.sessionId, 7),
    );
    expect(withoutRepeats(readings)).toBe(
      'idle dialog idle busy waiting busy idle busy waiting idle busy idle',
    );
    expect([read('another', 7), read(statuses[0].sessionId, 8)]).toEqual([undefined, undefined]);
  });

  it.each(['claude', 'codex', 'gemini', 'copilot'])(
    '%s: what is absent, a folder or garbage gives no reading',
    (agent) => {
      const home = scratch();
      const paths = [home.path('absent'), home.project, home.write('0.json', '[1]\n{"type":\0\n'), home.home];
      expect(
        paths.flatMap((statusPath) => new StatusFiles().read({ agent, id: 's', statusPath, pid: 0 }) ?? []),
      ).toEqual([]);
    },
  );
});
