// What scripts see of sessions: `status`, `run`, `react` and `say`.
import { once } from 'node:events';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { changeLines, shortLine } from '../../extension/cli/status-text';
import { stateFile } from '../../extension/hub/state-file';
import { addWorktree, git } from '../support/git';
import { sendEvent } from '../support/hub';
import { DIST, until } from '../support/scratch';
import { posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const CLI = path.join(DIST, 'cli.js');
const sessionsOf = async (home) => JSON.parse((await home.cli(['status'])).stdout).sessions;

describe('status', () => {
  posixIt('has the reason, folder, process, branch and last words, and stores no words', async () => {
    const home = scratch();
    const worktree = addWorktree(home, 'fix-login');
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start', { project: worktree, pid: process.pid, activity: 'editing' });
    await home.cli(['say', 'May I touch it']);
    expect(await sessionsOf(home)).toMatchObject([
      {
        ...{ label: 'fix-login', reason: 'approval', subject: 'edit' },
        ...{ cwd: worktree, pid: process.pid, branch: 'fix-login', said: 'May I touch it' },
      },
    ]);
    git(home, worktree, 'checkout', '-b', 'feature/next');
    await until(() => window.sessions[0].branch === 'feature/next');
    await sendEvent(home, 'turn-end', { outcome: 'error', failure: 'sign-in' });
    expect(await sessionsOf(home)).toMatchObject([{ label: 'fix-login', reason: 'sign-in' }]);
    expect(home.read(stateFile(home.machine))).not.toContain('May I');
  });

  it('--short is one plain line, and nothing with no session or no editor', async () => {
    const home = scratch();
    const short = () => home.cli(['status', '--short']);
    expect(await short()).toMatchObject({ code: 1, stdout: '', stderr: '' });
    await HeadlessWindow.open(home);
    expect(await short()).toMatchObject({ code: 0, stdout: '' });
    for (const [session, kind] of Object.entries({ a: 'turn-start', b: 'wait-start', c: 'tool-start' }))
      await sendEvent(home, kind, { session });
    expect((await short()).stdout).toBe('1 waiting · 2 working\n');
  });

  it('--short counts results only while they are unread, and no work of which there is no news', () => {
    expect(
      shortLine([
        { state: 'success', unread: true },
        { state: 'success', unread: true, tests: 'failed' },
        { state: 'error', unread: true },
        { state: 'error', unread: false },
        { state: 'running', noNewsSince: 1 },
        { state: 'idle' },
      ]),
    ).toBe('2 failed · 1 done');
  });

  it('--watch gives a line at each change, from before the editor opens until after it closes', async () => {
    const home = scratch();
    const [short, json] = [['--short'], []].map((flags) => {
      const lines = [];
      const child = home.spawn(process.execPath, [CLI, 'status', '--watch', ...flags]);
      child.stdout.setEncoding('utf8').on('data', (text) => lines.push(...text.split('\n').slice(0, -1)));
      return lines;
    });
    const untilBoth = (count) =>
      until(
        () => short.length === count && json.length >= count,
        () => short.join('|'),
      );
    await untilBoth(1);
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'turn-start');
    await untilBoth(2);
    await sendEvent(home, 'tool-start', { activity: 'editing' });
    await sendEvent(home, 'wait-start');
    await untilBoth(3);
    await until(() => JSON.parse(json.at(-1)).sessions[0]?.state === 'waiting');
    window.close();
    await untilBoth(4);
    await until(() => !JSON.parse(json.at(-1)).ok);
    expect(short).toEqual(['', '1 working', '1 waiting', '']);
  });

  it('--watch on a terminal names only the sessions that changed', () => {
    const row = (id, more) => ({ agent: 'pi', id, label: id, state: 'thinking', ...more });
    expect(
      changeLines([row('a'), row('b'), row('c')], [row('a', { state: 'waiting', reason: 'plan' }), row('b')]),
    ).toEqual(['c  gone', 'a  waiting: plan']);
  });
});

describe('each run', () => {
  /** It ends when it is given its exit code. */
  function startRun(home) {
    const script = "process.stdin.once('data', (code) => process.exit(Number(code)))";
    const child = home.spawn(process.execPath, [CLI, 'run', '--', process.execPath, '-e', script]);
    const end = (code) => {
      child.stdin.write(String(code));
      return once(child, 'exit');
    };
    return { end };
  }
  const told = (sessions) =>
    sessions.map(({ label, state, ended }) => `${label}: ${state}${ended ? ', ended' : ''}`);

  posixIt('has a row in its terminal, ends no other, and keeps a failure until it is read', async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home, { terminals: [{ pid: process.pid }] });
    const runs = [];
    for (const count of [1, 2, 3]) {
      runs.push(startRun(home));
      await until(() => window.sessions.length === count);
    }
    await until(() => window.sessions.every(({ place }) => place.terminal === process.pid));
    await runs[0].end(0);
    await runs[1].end(3);
    expect(told(await sessionsOf(home))).toEqual(['shop run #2: error, ended', 'shop run #3: running']);
    window.link.send({ type: 'mark-read', session: (await window.untilState('error')).key });
    await until(() => window.sessions.length === 1);
    expect(window.model.view.lastEvents).toEqual({});
  });

  it('alerts when a long one ends', async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home, { minTurnSeconds: 0 });
    await startRun(home).end(0);
    await until(() => window.alerts.length === 1);
    expect(await sessionsOf(home)).toMatchObject([
      { agent: 'run', state: 'success', unread: true, headless: true },
    ]);
  });

  it('that fails with the editor closed is there when it opens', async () => {
    const home = scratch();
    (await HeadlessWindow.open(home)).close();
    await startRun(home).end(1);
    await HeadlessWindow.open(home);
    expect(told(await sessionsOf(home))).toEqual(['shop run: error, ended']);
  });
});

describe('react and say', () => {
  it.each([
    ['wait-start', {}, 'success', 'waits for the user'],
    ['turn-end', { outcome: 'error' }, 'thinking', 'more urgent state'],
    ['turn-start', {}, 'celebrating', undefined],
    ['wait-start', {}, 'idle', undefined],
  ])(
    'after %s %j, "react %s" says that it is not shown because of %j',
    async (kind, more, reaction, cause) => {
      const home = scratch();
      await HeadlessWindow.open(home);
      await sendEvent(home, kind, more);
      expect(await home.cli(['react', reaction])).toMatchObject({
        code: 0,
        stderr: cause ? expect.stringContaining(cause) : '',
      });
    },
  );

  posixIt.each([
    [['--pet', 'miso'], 'miso'],
    [['--pet', 'ghost'], 'miso'],
    [['--pet', 'puddle'], 'puddle'],
    [[], 'bolt'],
  ])('from an agent that has its own pet, say %j goes to %s', async (flags, pet) => {
    const home = scratch();
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'turn-start', { pid: process.pid, pet: 'bolt' });
    await home.cli(['say', 'Hello', ...flags]);
    expect((await until(() => window.model.cast.find(({ message }) => message))).pet.id).toBe(pet);
  });
});
