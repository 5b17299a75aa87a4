import { once } from 'node:events';
import { appendFileSync, existsSync } from 'node:fs';
import spawn from 'cross-spawn';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { EMPTY_STATE } from '../../../extension/hub/core/state';
import { cachedLineage } from '../../../extension/hub/probes/listing-cache';
import { isAgentGone } from '../../../extension/hub/probes/liveness';
import { darwinProcessTable, parsePsListing } from '../../../extension/hub/probes/process-table.darwin';
import { linuxProcessTable, readLinuxProcess } from '../../../extension/hub/probes/process-table.linux';
import { parseWindowsListing } from '../../../extension/hub/probes/process-table.win32';
import { StatusFiles } from '../../../extension/hub/probes/status-files';
import { methodHandlers } from '../../../extension/hub/server/methods';
import { HubStore } from '../../../extension/hub/store';
import { MINUTE, SECOND } from '../../../pets/base/clock';
import { linesOf } from '../../agents/replay';
import { idleProcess } from '../../support/hub';
import { killQuietly, until } from '../../support/scratch';
import { linuxIt, scratch } from '../../support/testing';

vi.mock('cross-spawn', { spy: true });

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
        "require('child_process').spawn('sleep', ['60'], { env: { PATH: process.env.PATH, THREAD: 'ours' } })";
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
    vi.mocked(spawn).mockClear();
    for (let beat = 0; beat < 12; beat += 1) {
      await handlers['lease.acquire']({ requestedPetId: 'bolt', clientPid: process.pid, sessionNonce: 'n' });
      skipAhead(5 * SECOND);
    }
    expect(vi.mocked(spawn).mock.calls.map(([program]) => program)).toEqual(['/bin/ps']);
    expect(store.state.leases.map(({ caller }) => caller.lineage[1])).toEqual([process.ppid]);
  });

  it('of macOS is not listed again at each prompt of a session that is traced', async () => {
    const store = new HubStore({ ...scratch().machine, platform: 'darwin' }, EMPTY_STATE);
    onTestFinished(() => store.dispose());
    vi.mocked(spawn).mockClear();
    for (const turn of 'abc') {
      await store.apply({
        type: 'event',
        event: { agent: 'pi', session: 's', kind: 'turn-start', turn, pid: process.pid },
      });
      skipAhead(MINUTE);
    }
    expect(vi.mocked(spawn)).toHaveBeenCalledOnce();
  });
});

it('one listing serves everyone who asks, until a process is missing from it or it has aged', async () => {
  const rows = [{ pid: 2, parent: 1 }];
  const list = vi.fn(async () => [...rows]);
  const lineage = cachedLineage(list);
  const listingsAfter = (...pids) => Promise.all(pids.map(lineage)).then(() => list.mock.calls.length);
  expect([await listingsAfter(2, 2, 2), await listingsAfter(2)]).toEqual([1, 1]);
  rows.push({ pid: 3, parent: 2 }, { pid: 4, parent: 2 });
  expect([await listingsAfter(3, 4), (await lineage(4)).map(({ pid }) => pid)]).toEqual([2, [4, 2]]);
  skipAhead(MINUTE);
  expect(await listingsAfter(2)).toBe(3);
});

it("reads macOS's and Windows's listings, and claims no terminal on Windows", () => {
  const mac =
    '  12     1 ??       /Applications/Visual Studio Code.app/Contents/MacOS/Code Helper\n  13    12 ttys001  -zsh\n';
  expect([
    ...parsePsListing(mac),
    ...parseWindowsListing('14 13 claude.exe\r\n15 4 Secure System\r\n'),
  ]).toStrictEqual([
    { pid: 12, parent: 1, name: 'Code Helper', hasTerminal: false },
    { pid: 13, parent: 12, name: '-zsh', hasTerminal: true },
    { pid: 14, parent: 13, name: 'claude' },
    { pid: 15, parent: 4, name: 'Secure System' },
  ]);
});

linuxIt('a suspended agent is there until its terminal and its shell are gone', async () => {
  const home = scratch();
  const shell = home.spawn('sh', ['-c', 'setsid sleep 60 & echo $!; wait']);
  const pid = Number((await once(shell.stdout, 'data'))[0]);
  home.cleanUps.push(() => killQuietly(pid));
  await until(() => readLinuxProcess(pid).name === 'sleep');
  const agent = { pid, startedAt: readLinuxProcess(pid).startedAt, lineage: [pid, shell.pid] };
  process.kill(pid, 'SIGSTOP');
  await until(() => readLinuxProcess(pid).isStopped);
  expect(isAgentGone(linuxProcessTable, agent)).toBe(false);
  process.kill(shell.pid, 'SIGKILL');
  await until(() => isAgentGone(linuxProcessTable, agent));
});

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
