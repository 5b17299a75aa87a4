// The hub's half of a jump, with real tmux and real processes. A process's own id stands for its terminal's.
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { firstOnPath } from '../../../extension/dev/provision';
import { raiseCommandOf } from '../../../extension/window/raise-command';
import { selectPane } from '../../../pets/base/tmux';
import { Tmux } from '../../real-agents/lab';
import { idleProcess, sendEvent } from '../../support/hub';
import { provideTmux } from '../../support/provision';
import { IS_WINDOWS, until } from '../../support/scratch';
import { describeWith, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

const WAITS = ['sleep', '600'];

/** Two windows. `jump` asks in the first, and gives the notice that follows, with the window that got it. */
async function openWindows(home) {
  const windows = {};
  for (const name of ['here', 'there'])
    windows[name] = await HeadlessWindow.open(home, { confirmsJumps: true });
  const { here } = windows;
  const jump = async (session) => {
    await until(() => here.model.row(session)?.process);
    return new Promise((resolve) => {
      for (const [name, { model }] of Object.entries(windows))
        for (const signal of [model.revealRequested, model.notReached])
          signal.on((notice) => resolve({ ...notice, in: name }));
      here.link.send({ type: 'reveal', session, from: here.model.windowId });
    });
  };
  const giveTerminal = async (name, pid) => {
    const { views } = here;
    windows[name].report({ terminals: [{ pid }] });
    await until(() => here.views > views);
  };
  return { ...windows, jump, giveTerminal };
}

/** A client needs a terminal, which another server lends it. */
async function attach(home, tmux, session) {
  const count = () => tmux.tmux('list-clients').trim().length;
  const before = count();
  const { pid } = new Tmux(home, [
    'env',
    '-u',
    'TMUX',
    firstOnPath('tmux'),
    '-S',
    tmux.socket,
    'attach',
    '-t',
    session,
  ]);
  await until(() => count() > before);
  return pid;
}

if (!IS_WINDOWS) {
  describeWith('a jump', provideTmux(), () => {
    it('to tmux goes to the window whose terminal is attached to that session, and else offers to attach', async () => {
      const home = scratch();
      const { here, jump, giveTerminal } = await openWindows(home);
      const tmux = new Tmux(home, WAITS);
      tmux.tmux(
        'rename-session',
        'my $(work)',
        ';',
        'new-window',
        ...WAITS,
        ';',
        'new-session',
        '-d',
        '-s',
        'other',
        ...WAITS,
      );
      await sendEvent(home, 'wait-start', { pid: tmux.pid, tmuxSocket: tmux.socket });
      const pane = {
        socket: tmux.socket,
        target: '$0:@0.%0',
        address: expect.stringMatching(/^my .*\(work\):0$/),
      };

      await attach(home, tmux, '$0');
      await giveTerminal('here', await attach(home, tmux, 'other'));
      expect(await jump('pi:s')).toMatchObject({ type: 'not-reached', in: 'here', pane });

      const terminal = await attach(home, tmux, '$0');
      await giveTerminal('there', terminal);
      const notice = await jump('pi:s');
      expect(notice).toMatchObject({ type: 'reveal', in: 'there', terminal, pane });
      expect(await selectPane(home.machine, notice.pane)).toBe(true);
      expect(tmux.tmux('display', '-p', '-t', '$0', '#{pane_id}')).toBe('%0\n');
      expect(await selectPane(home.machine, { ...notice.pane, target: '$0:@9.%9' })).toBe(false);
      // Only the window can say that it has landed.
      expect(here.sessions[0].unread).toBe(true);
    });

    it("to a daemon's session finds the pane that runs its agent in its folder, unless there are two", async () => {
      const home = scratch();
      const { here, jump } = await openWindows(home);
      home.link('codex', firstOnPath('tail'));
      const client = ['codex', '-f', '/dev/null'];
      const tmux = new Tmux(home, client);
      tmux.tmux('new-window', '-c', home.home, ...client, ';', 'new-window', ...WAITS);
      const daemon = {
        agent: 'codex',
        pid: idleProcess(home).pid,
        project: home.project,
        tmuxSocket: tmux.socket,
      };
      await sendEvent(home, 'wait-start', daemon);
      expect(await jump('codex:s')).toMatchObject({ type: 'not-reached', pane: { target: '$0:@0.%0' } });
      here.report({ terminals: [{ pid: 1, agent: { id: 'codex', cwd: home.project, since: 0 } }] });
      expect(await jump('codex:s')).toMatchObject({ type: 'not-reached', maybeAt: '0:0' });
      here.report({ terminals: [] });
      tmux.tmux('new-window', ...client);
      await until(async () => !(await jump('codex:s')).pane);
    });

    it('to a background job goes to what is attached to it, by id or name, and not to the terminal that started it', async () => {
      const home = scratch();
      const { here, jump, giveTerminal } = await openWindows(home);
      const { pid } = idleProcess(home);
      const statusPath = home.path('.claude/sessions');
      const record = { sessionId: 's', kind: 'bg', jobId: 'ab12', name: 'Night shift', nameSource: 'user' };
      home.write(path.join(statusPath, `${pid}.json`), record);
      await giveTerminal('here', pid);
      await sendEvent(home, 'wait-start', { agent: 'claude', pid, statusPath });
      const attachTo = (job) => {
        home.write('claude', 'setInterval(() => {}, 1e6)');
        return home.spawn(process.execPath, [home.path('claude'), 'attach', job]).pid;
      };
      await giveTerminal('there', attachTo('cd34'));
      expect(await jump('claude:s')).toMatchObject({ type: 'not-reached', job: { id: 'ab12', statusPath } });
      expect(here.sessions).toMatchObject([{ label: 'Night shift', placeKind: 'background' }]);
      for (const job of ['ab12', 'Night shift']) {
        const terminal = attachTo(job);
        await giveTerminal('there', terminal);
        expect(await jump('claude:s')).toMatchObject({ type: 'reveal', in: 'there', terminal });
      }
    });
  });
}

it('what a window could not show is told to the one that asked', async () => {
  const { here, there } = await openWindows(scratch());
  const told = new Promise((resolve) => here.model.notReached.on(resolve));
  there.link.send({ type: 'not-reached', session: 'pi:s', from: here.model.windowId, window: 'api' });
  expect(await told).toMatchObject({ session: 'pi:s', window: 'api' });
});

describe('a window comes forward', () => {
  const [folder, workspaceFile] = [{ scheme: 'file' }, { scheme: 'vscode-remote' }];
  const reopening = (address) => [
    'vscode.openFolder',
    address,
    { forceNewWindow: true, noRecentEntry: true },
  ];
  it.each([
    [{ commands: ['workbench.action.focusWindow'], folder }, ['workbench.action.focusWindow']],
    [{ folder }, reopening(folder)],
    [{ folder, workspaceFile }, reopening(workspaceFile)],
    [{ folder, workspaceFile: { scheme: 'untitled' } }, undefined],
    [{}, undefined],
    [{ folder, isDesktop: false }, undefined],
  ])('with %j by %j', (facts, command) => {
    expect(raiseCommandOf({ commands: [], isDesktop: true, ...facts })).toEqual(command);
  });
});
