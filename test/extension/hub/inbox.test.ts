import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { entriesAmong, inboxFolder, keepOpen, markersAmong } from '../../../agents/inbox/folder';
import { leaveEntry } from '../../../agents/inbox/leave';
import { firstOnPath } from '../../../extension/dev/provision';
import { DAY, MINUTE, SECOND } from '../../../pets/base/clock';
import { namesIn } from '../../../pets/base/folder-names';
import { callHub, requestLine } from '../../../pets/ipc/client';
import { hookEntries, runHook } from '../../support/hooks';
import { discoveryOf, idleProcess, installLauncher, sendEvent, startWindowProcess } from '../../support/hub';
import { IS_WINDOWS, outcomeOf, sleep, until } from '../../support/scratch';
import { posixIt, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

const CANARY = 'CANARY_7f3a';
const named = (hook_event_name, more = {}) => ({ hook_event_name, ...more });
const bash = (name, command = `touch ${CANARY}`, more = {}) =>
  named(name, { tool_name: 'Bash', tool_input: { command }, ...more });
const PROMPT = named('UserPromptSubmit', { prompt: CANARY });
const LARGE = { tool_name: 'apply_patch', tool_input: { command: CANARY.repeat(28_000) } };

const namesOf = (home) => namesIn(inboxFolder(home.machine));
const kindsOf = (home) => entriesAmong(namesOf(home)).map(({ kind }) => kind);
const reduced = (home) => until(() => markersAmong(namesOf(home)).length === 0);
const statusOf = (home) => callHub(home.machine, 'status', { details: true });

describe.each(IS_WINDOWS ? ['the relay'] : ['the shell', 'the relay'])(
  'a hook through %s',
  { timeout: 120_000 },
  (way) => {
    async function prepared() {
      const home = scratch({ homeName: "Zoë O'Neil $x" });
      await installLauncher(home);
      const env = way === 'the relay' ? { PATH: home.bin } : {};
      const hooks = async (agent, ...payloads) => {
        for (const payload of payloads)
          expect(await runHook(home, payload, { agent, env })).toMatchObject({
            code: 0,
            stdout: '',
            stderr: '',
          });
      };
      return { home, env, hooks };
    }

    it('leaves its event for the next hub, reduced and private, and skips those about tools', async () => {
      const { home, hooks } = await prepared();
      await hooks('codex', { ...PROMPT, session_id: 'done' }, named('Stop', { session_id: 'done' }), PROMPT);
      await reduced(home);
      await hooks('codex', bash('PreToolUse'), bash('PostToolUse'));
      const before = Date.now();
      await hooks('codex', named('PermissionRequest', LARGE));
      const after = Date.now();
      await reduced(home);
      expect(kindsOf(home)).toEqual(['turn-start', 'turn-end', 'turn-start', 'wait-start']);
      const folder = inboxFolder(home.machine);
      for (const file of [folder, ...namesOf(home).map((name) => path.join(folder, name))])
        if (!IS_WINDOWS) expect(fs.statSync(file).mode & 0o077).toBe(0);
      expect(
        namesOf(home)
          .map((name) => home.read(path.join(folder, name)))
          .join(),
      ).not.toContain(CANARY);

      const window = await HeadlessWindow.open(home);
      expect(window.sessions).toMatchObject([
        { id: 's', state: 'waiting', process: { pid: process.pid } },
        { id: 'done', state: 'success', unread: true },
      ]);
      // A file's time can lag the clock by a tick of the kernel.
      expect(window.sessions[0].since).toSatisfy((since) => since > before - 20 && since <= after);
      await until(() => window.alerts.includes('codex:s'));
      expect(kindsOf(home)).toEqual([]);
    });

    it('keeps the end of a wait that was answered meanwhile, also of one from before the editor closed', async () => {
      const { home, hooks } = await prepared();
      const first = await HeadlessWindow.open(home);
      const call = { tool_use_id: 'c' };
      await hooks('codex', PROMPT, bash('PreToolUse', 'make', call), bash('PermissionRequest', 'make'));
      first.close();
      await hooks('codex', bash('PostToolUse', 'make', call));
      await reduced(home);
      const of = (session_id, ...payloads) => payloads.map((payload) => ({ ...payload, session_id }));
      await hooks(
        'codex',
        ...of('answered', PROMPT, bash('PermissionRequest', 'make'), bash('PostToolUse', 'make', call)),
      );
      await hooks(
        'codex',
        ...of('parallel', PROMPT, bash('PermissionRequest', 'make'), bash('PostToolUse', 'ls', call)),
      );
      await reduced(home);
      const { model } = await HeadlessWindow.open(home);
      expect([model.rows.length, model.waiting.map(({ id }) => id)]).toEqual([3, ['parallel']]);
    });

    it('keeps failing tests until the edit that follows them, and claims no pass that an edit may have ended', async () => {
      const { home, hooks } = await prepared();
      const [fails, edit] = [
        bash('PostToolUseFailure', 'npm test'),
        named('PostToolUse', { tool_name: 'Edit' }),
      ];
      for (const [session_id, ...steps] of [
        ['left', fails],
        ['fixed', fails, edit],
        ['edited', fails, bash('PostToolUse', 'npm test'), edit],
      ]) {
        for (const payload of [PROMPT, ...steps, named('Stop')]) {
          await hooks('claude', { ...payload, session_id });
          await reduced(home);
        }
      }
      expect((await HeadlessWindow.open(home)).sessions.map(({ tests }) => tests)).toEqual([
        'failed',
        undefined,
        undefined,
      ]);
    });

    posixIt('loses nothing to a hub that stalls, nor to one that is killed in its stall', async () => {
      const { home, hooks } = await prepared();
      const hub = await startWindowProcess(home);
      const window = await HeadlessWindow.open(home);
      const ask = (session_id) =>
        hooks(
          'gemini',
          named('BeforeAgent', { session_id }),
          named('BeforeTool', { session_id, tool_name: 'replace' }),
          named('Notification', { session_id, notification_type: 'ToolPermission', details: LARGE }),
        );
      hub.kill('SIGSTOP');
      await ask('stalled');
      await reduced(home);
      hub.kill('SIGCONT');
      await until(() => kindsOf(home).length === 0);
      expect(await statusOf(home)).toMatchObject({ sessions: [{ state: 'waiting' }] });
      hub.kill('SIGSTOP');
      await ask('killed');
      hub.kill('SIGKILL');
      await until(() => window.link.isHub && window.model.waiting.length === 2);
      expect([window.sessions.map(({ process: { pid } }) => pid), (await statusOf(home)).dropped]).toEqual([
        [process.pid, process.pid],
        {},
      ]);
    });

    posixIt('waits for stdin that comes 1.5 s late, and takes an empty one for nothing', async () => {
      const { home, env, hooks } = await prepared();
      const window = await HeadlessWindow.open(home);
      const hook = home.spawn('/bin/sh', ['-c', hookEntries('claude', home.machine)[0].prompt.line], {
        env,
      });
      const outcome = outcomeOf(hook);
      await sleep(1500);
      hook.stdin.end(JSON.stringify({ ...PROMPT, session_id: 's' }));
      await outcome;
      await hooks('claude', '');
      await window.untilState('thinking');
      expect((await statusOf(home)).dropped).toEqual({});
    });

    it('stops leaving events a week after the last editor, until the next one', async () => {
      const { home, hooks } = await prepared();
      await hooks('claude', PROMPT);
      await reduced(home);
      const lastVisit = new Date(Date.now() - 7 * DAY - MINUTE);
      fs.utimesSync(path.join(inboxFolder(home.machine), 'open'), lastVisit, lastVisit);
      await hooks('claude', PROMPT);
      await reduced(home);
      await hooks('claude', PROMPT);
      await until(() => namesOf(home).length === 0);
      (await HeadlessWindow.open(home)).close();
      await hooks('claude', PROMPT);
      await until(() => kindsOf(home).length === 1);
    });

    it('is counted when it is dropped, with or without a hub, and the doctor says so', async () => {
      const { home, hooks } = await prepared();
      await hooks('claude', 'not json');
      await reduced(home);
      await HeadlessWindow.open(home);
      await hooks(
        'claude',
        { ...PROMPT, session_id: undefined },
        named('Invented'),
        Buffer.alloc(33 * 2 ** 20, 'x'),
      );
      await until(async () => (await statusOf(home)).dropped['too-large']);
      expect((await home.cli(['doctor'])).stdout).toMatch(
        /! Dropped events: 2 \(not JSON.*\n.*→.*\n.*! Dropped events: 1 \(larger than 32 MiB\)/,
      );
    });
  },
);

posixIt.each([
  ['codex', named('PreToolUse', { tool_name: 'request_user_input' }), 'question'],
  ['codex', named('PreToolUse', { tool_name: 'request_user_input_async', tool_use_id: 'c' }), 'question'],
  ['copilot --event preToolUse', { toolName: 'exit_plan_mode' }, 'plan'],
  ['copilot --event notification', { notification_type: 'permission_prompt' }, 'approval'],
  ['windsurf', bash('PermissionRequest'), 'approval'],
  ['claude', bash('PermissionRequest', 'grep \'"hook_event_name":"PreToolUse"\' log'), 'approval'],
])(
  'with no hub, the launcher does not take this wait of %s for routine: %j',
  async (agent, payload, reason) => {
    const home = scratch();
    await installLauncher(home);
    await runHook(home, payload, { agent });
    await reduced(home);
    expect((await HeadlessWindow.open(home)).sessions).toMatchObject([{ state: 'waiting', reason }]);
  },
);

describe('the inbox', () => {
  function opened() {
    const home = scratch();
    const folder = inboxFolder(home.machine);
    keepOpen(folder);
    let count = 0;
    const leave = (session, kind, more = {}, entry = {}) => {
      count += 1;
      const event = { agent: 'pi', session, kind, ...more };
      leaveEntry(folder, { at: Date.now() - SECOND, delivery: String(count), event, ...entry });
    };
    return { home, folder, leave };
  }

  it('is bounded, and gives up a pending wait last', async () => {
    const { home, leave } = opened();
    leave('waits', 'wait-start', { call: 'w' });
    for (let call = 0; call < 300; call += 1) leave('waits', 'tool-end', { call: `${call}`, child: 'busy' });
    expect(kindsOf(home)).toHaveLength(100);
    for (let run = 0; run < 1000; run += 1) leave(`run-${run}`, 'turn-end', { outcome: 'success' });
    expect(kindsOf(home).length).toBeLessThanOrEqual(1000);
    const window = await HeadlessWindow.open(home);
    expect([window.model.waiting.length, (await statusOf(home)).dropped.inbox.count]).toEqual([1, 100]);
  });

  it('makes no row for an agent that has ended since, or from before the machine started', async () => {
    const { home, leave } = opened();
    const [ended, live] = [idleProcess(home), idleProcess(home)];
    ended.kill('SIGKILL');
    await once(ended, 'exit');
    leave('ended', 'wait-start', { pid: ended.pid });
    leave('other-boot', 'wait-start', { pid: live.pid }, { boot: 'other' });
    leave('before-boot', 'wait-start', { pid: live.pid }, { boot: undefined, at: 1e12 });
    leave('live', 'wait-start', { pid: live.pid });
    const window = await HeadlessWindow.open(home);
    await until(() => window.sessions.map(({ id }) => id).join() === 'live');
  });

  it.runIf(process.platform === 'linux')(
    'keeps the rows of live agents, however old their last event',
    async () => {
      const { home, leave } = opened();
      const at = Date.now() - 3 * DAY;
      leave('rests', 'session-start', { pid: idleProcess(home).pid }, { at });
      leave('waits', 'wait-start', { pid: idleProcess(home).pid }, { at });
      const window = await HeadlessWindow.open(home);
      await until(() => window.alerts.includes('pi:waits'));
      expect(window.sessions).toMatchObject([{ id: 'waits', since: at }, { id: 'rests' }]);
    },
  );

  it('follows a session that was resumed in another process', async () => {
    const { home, leave } = opened();
    const [first, second] = [idleProcess(home), idleProcess(home)];
    const earlier = await HeadlessWindow.open(home);
    await sendEvent(home, 'turn-start', { session: 'saved', pid: first.pid });
    await until(() => earlier.sessions[0]?.process);
    earlier.close();
    leave('left', 'turn-start', { pid: first.pid });
    first.kill('SIGKILL');
    await once(first, 'exit');
    for (const session of ['saved', 'left'])
      leave(session, 'wait-start', { pid: second.pid }, { at: Date.now() });
    const window = await HeadlessWindow.open(home);
    await until(() => window.alerts.length === 2);
    await until(() => window.sessions.every(({ process: found }) => found.lineage.length > 0));
    expect(window.sessions.map(({ process: found }) => found.lineage[0])).toEqual([second.pid, second.pid]);
  });

  posixIt('does not grow when nothing can reduce a payload, and the doctor says why', async () => {
    const home = scratch();
    await installLauncher(home, undefined, home.path('unmounted'));
    const tools = path.dirname(home.write('tools/.keep', ''));
    for (const name of ['head', 'rm']) fs.symlinkSync(firstOnPath(name), path.join(tools, name));
    for (const _ of 'abc') await runHook(home, PROMPT, { env: { PATH: tools } });
    await reduced(home);
    expect(namesOf(home)).toEqual(['no-runtime.dropped', 'open']);
    await HeadlessWindow.open(home);
    expect((await home.cli(['doctor'])).stdout).toMatch(/nothing could run OpenPets.*\n.*Put node on/);
  });

  it('is taken in while the hub runs, but does not undo what came later', async () => {
    const { home, leave } = opened();
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start');
    leave('s', 'turn-start');
    leave('other', 'turn-start');
    await until(() => window.sessions.length === 2);
    expect(window.sessions.map(({ state }) => state)).toEqual(['waiting', 'thinking']);
  });

  it('counts a damaged entry, and a sender that was killed', async () => {
    const { home, folder } = opened();
    home.write(path.join(folder, `${Date.now()}.1.s0.wait-start.json`), '{"version":1,"at"');
    const killedAt = new Date(Date.now() - 2 * MINUTE);
    fs.utimesSync(home.write(path.join(folder, '42.follow'), ''), killedAt, killedAt);
    await HeadlessWindow.open(home);
    expect([(await statusOf(home)).dropped.inbox.count, namesOf(home)]).toEqual([2, ['open']]);
  });
});

posixIt('a hub that is killed as it answers has saved the wait', async () => {
  const home = scratch();
  const hub = await startWindowProcess(home);
  await sendEvent(home, 'wait-start');
  hub.kill('SIGKILL');
  await once(hub, 'exit');
  expect((await HeadlessWindow.open(home)).sessions).toMatchObject([{ state: 'waiting' }]);
});

posixIt(
  'windows say when the hub is frozen, and a request that it had accepted outlasts the stall',
  async () => {
    const home = scratch();
    const hub = await startWindowProcess(home);
    const attached = await HeadlessWindow.open(home);
    const socket = connect(discoveryOf(home).endpoint).on('error', () => undefined);
    await statusOf(home);
    hub.kill('SIGSTOP');
    socket.write(
      requestLine(discoveryOf(home), 'agent.event', { agent: 'pi', session: 's', kind: 'wait-start' }),
    );
    const [opened] = await Promise.all([HeadlessWindow.open(home), until(() => attached.model.problem)]);
    expect([opened.model.problem, attached.model.problem]).toEqual(
      Array(2).fill(expect.stringContaining('does not answer')),
    );
    hub.kill('SIGCONT');
    for (const window of [opened, attached]) await window.untilState('waiting');
    expect([opened.model.problem, attached.model.problem]).toEqual([undefined, undefined]);
  },
);
