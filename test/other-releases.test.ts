// This release beside the released one, and beside a newer one as far as the link lets us foresee it.

import { once } from 'node:events';
import * as fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { ROOT } from '../extension/dev/folders';
import { toSaved } from '../extension/hub/saved-state';
import { listen, newEndpoints } from '../extension/hub/server/endpoints';
import { alertText } from '../extension/views/alerts/text';
import { stateText } from '../extension/views/wording';
import { runFolder } from '../pets/base/machine';
import { VERSION } from '../pets/base/version';
import { callHub } from '../pets/ipc/client';
import { discoveryFile } from '../pets/ipc/discovery';
import { runLine } from './support/hooks';
import { installLauncher, sendEvent } from './support/hub';
import { packFiles, writePack } from './support/packs';
import { buildReleased, buildWindow, hasReleased, openWindow, RELEASED } from './support/released';
import { DIST, IS_WINDOWS, Scratch, until } from './support/scratch';
import { Story } from './support/story';
import { posixIt, scratch } from './support/testing';
import { HeadlessWindow } from './support/window';

const stateFile = (home) => path.join(runFolder(home.machine), 'state.json');

/** What a newer hub might send and save: one wait and one busy session, full of words and fields that we lack. */
function newerHub() {
  const story = new Story({ now: Date.now() })
    .event('a', 'wait-start', { call: 'c' })
    .event('b', 'tool-start');
  story.event('c', 'turn-start').perform({ reaction: 'waving' });
  const handover = JSON.parse(JSON.stringify(toSaved(story.state, story.now)));
  const { 'claude:a': waiting, 'claude:b': busy, 'claude:c': other } = handover.sessions.live;
  Object.assign(waiting, { branch: 'main', waits: [{ ...waiting.waits[0], reason: 'riddle', tool: 'x' }] });
  Object.assign(busy, {
    state: 'browsing',
    tests: { verdict: 'flaky', at: 1 },
    tools: [{ call: 'c', activity: 'browsing' }],
  });
  Object.assign(other, { phase: 'parked' });
  Object.assign(handover.cues.at(-1), { reaction: 'dancing', cause: 'music', ms: 60_000 });
  Object.assign(handover, { names: { 'claude:a': 'billing' } }).sessions.order = ['claude:b'];
  return { story, handover };
}

describe('with a newer release', () => {
  async function attached() {
    const home = scratch();
    const { story, handover } = newerHub();
    const { ipc: endpoint } = newEndpoints(home.machine);
    const server = createServer((socket) =>
      socket.once('data', () => {
        socket.write('{"ok":true}\n');
        socket.once('data', (line) => server.emit('report', socket, JSON.parse(line).report));
      }),
    );
    home.cleanUps.push(() => server.close());
    await listen(server, endpoint);
    home.write(discoveryFile(home.machine), {
      protocol: 'openpets-ipc',
      protocolVersion: 1,
      pid: 1,
      token: 't',
      endpoint,
    });
    const opening = HeadlessWindow.open(home);
    const [socket, report] = await once(server, 'report');
    const { view } = story.input({ type: 'report', report });
    Object.assign(view.sessions[0], {
      reason: 'riddle',
      branch: 'main',
      place: { ...view.sessions[0].place, pane: '%1' },
    });
    Object.assign(view.sessions[1], { state: 'browsing', tests: 'flaky' });
    Object.assign(view.windows[0].roles[0], { pose: 'dancing', message: 'See a/b.ts' });
    for (const message of [{ type: 'history' }, { type: 'view', view: { ...view, later: 1 }, handover }])
      socket.write(`${JSON.stringify(message)}\n`);
    return { home, handover, window: await opening, leave: () => [server.close(), socket.destroy()] };
  }

  it('a value that a window does not know costs it that field alone', async () => {
    const { window } = await attached();
    const { problem, rows, cast } = window.model;
    expect([problem, rows.map((row) => stateText(row, row.since))]).toEqual([
      undefined,
      ['Waiting', 'Unknown', 'Thinking'],
    ]);
    expect([alertText(rows[0]), rows[0].place.window]).toEqual([
      'Claude Code is waiting for you.',
      window.model.windowId,
    ]);
    expect(cast).toMatchObject([{ state: 'waiting', message: 'See a/b.ts' }]);
  });

  it('unknown values and fields survive a takeover, and the rules go on working', async () => {
    const { home, handover, window, leave } = await attached();
    leave();
    const { views } = window;
    await until(() => window.link.isHub && window.views > views);
    const { sessions, names } = JSON.parse(home.read(stateFile(home)));
    handover.sessions.live['claude:a'].alerted = expect.any(Boolean);
    expect([sessions, names]).toEqual([handover.sessions, handover.names]);
    expect(window.link.handover.cues.at(-1)).toMatchObject({ reaction: 'dancing', cause: 'music' });
    expect(window.sessions.map(({ state }) => state)).toEqual(['waiting', 'working', 'thinking']);

    await sendEvent(home, 'wait-end', { agent: 'claude', session: 'a', call: 'c' });
    await until(() => window.model.waiting.length === 0);
    expect(window.saved[0]).toMatchObject({ state: 'thinking', branch: 'main' });
  });

  it('a saved session that makes no sense costs only its own row', async () => {
    const home = scratch();
    const { handover } = newerHub();
    handover.sessions.live['claude:b'].tools = 7;
    home.write(stateFile(home), handover);
    expect((await HeadlessWindow.open(home)).sessions.map(({ id }) => id)).toEqual(['a', 'c']);
  });
});

if (!hasReleased)
  process.stderr.write(
    `\nSKIPPED the tests against 0.1.0: this clone lacks commit ${RELEASED}. Run "git fetch --unshallow".\n`,
  );

describe.skipIf(!hasReleased)('with 0.1.0', () => {
  const builds = {};
  const cli = async (home, release, line) => {
    const { code, stdout, stderr } = await home.run(process.execPath, [builds[release].cli, ...line]);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  };

  beforeAll(() => {
    builds.folder = new Scratch();
    builds.old = buildReleased(builds.folder.root);
    builds.new = {
      cli: path.join(DIST, 'cli.js'),
      window: buildWindow(ROOT, path.join(builds.folder.root, 'window.js')),
    };
  }, 60_000);
  afterAll(() => builds.folder.dispose());

  it.each([['--global'], ['--cwd', '.']])(
    "moves Gemini's allowed tools (%s) from the list that it warns of to a policy, and gives back the file",
    async (...scope) => {
      const home = scratch();
      const settings = path.join(scope.length > 1 ? home.project : home.home, '.gemini', 'settings.json');
      home.write(settings, { theme: 'dark' });
      const before = home.tree();
      const configure = ['configure', '--agent', 'gemini', '--yes', ...scope];
      await cli(home, 'old', [...configure, '--allow-tools']);
      expect(home.read(settings)).toContain('"allowed"');
      await cli(home, 'new', [...configure, '--allow-tools']);
      expect(JSON.parse(home.read(settings)).tools).toBeUndefined();
      expect(home.read('.gemini/policies/openpets.toml')).toContain('openpets_say');
      await cli(home, 'new', [...configure, '--remove']);
      expect(home.tree()).toEqual(before);
    },
  );

  it('shows a hatched pet, and keeps the names that it does not know', async () => {
    const home = scratch();
    await cli(home, 'new', ['pets', 'hatch', '--seed', 'old', '--name', 'Constructor']);
    await cli(home, 'new', ['pets', 'name', 'miso', 'Rex']);
    await cli(home, 'new', ['pets', 'default', 'constructor']);
    expect(await cli(home, 'old', ['pets'])).toContain('Constructor (constructor) [default]');
    await cli(home, 'old', ['pets', 'default', 'miso']);
    expect(await cli(home, 'new', ['pets'])).toContain('Rex (miso) [default]');
  });

  it.each([
    ['old', 'new'],
    ['new', 'old'],
  ])('the %s hub serves the %s window and CLI, and a wait survives its death', async (first, second) => {
    const home = scratch();
    const hub = await openWindow(home, builds[first].window);
    const window = await openWindow(home, builds[second].window, { focused: true });
    await sendEvent(home, 'tool-start', {
      call: 'c',
      activity: 'running',
      tag: 5,
      pet: 'bolt',
      project: home.project,
    });
    await sendEvent(home, 'tool-start', { call: 'd', activity: 'running', tag: 6 });
    await cli(home, second, ['say', 'Hello there']);
    await window.shows(
      ({ stage, speech }) => stage === 'miso idle,bolt running' && speech.includes('Hello there'),
    );

    await sendEvent(home, 'wait-start', { activity: 'running', tag: 5 });
    const { rows, ...shown } = await window.shows(({ alerts }) => alerts.length > 0);
    expect([rows, shown.stage, shown.isHub]).toMatchObject([
      [{ label: 'shop', state: 'waiting' }],
      'miso idle,bolt waiting',
      false,
    ]);
    await hub.ask({ send: { type: 'reveal', session: 'pi:s' } });
    await window.shows(({ reveals, rows: [{ unread }] }) => reveals === 1 && !unread);
    const before = JSON.parse(await cli(home, second, ['status'])).sessions;
    expect(before).toMatchObject([{ state: 'waiting', since: rows[0].since, pet: 'bolt' }]);

    // With the file gone, the window's own copy is all that there is.
    if (!IS_WINDOWS) hub.child.kill('SIGSTOP');
    fs.rmSync(stateFile(home), { force: true });
    hub.child.kill('SIGKILL');
    await window.shows(({ isHub }) => isHub);
    const late = await openWindow(home, builds[first].window);
    await late.shows(({ rows: [row] }) => row?.state === 'waiting');
    const released = ({ cwd, reason, subject, ...fields }) => fields;
    expect(JSON.parse(await cli(home, first, ['status'])).sessions.map(released)).toEqual(
      before.map(released),
    );
    await sendEvent(home, 'tool-end', { call: 'c' });
    const after = await window.shows(({ rows: [{ state }] }) => state === 'running');
    expect([after.alerts, after.problem]).toEqual([['pi:s'], undefined]);
  });

  it("a new window under the old hub still leaves out a short turn's alert", async () => {
    const home = scratch();
    await openWindow(home, builds.old.window);
    const window = await HeadlessWindow.open(home, { focused: true, minTurnSeconds: 30 });
    await sendEvent(home, 'turn-end', { session: 'short', outcome: 'success' });
    await sendEvent(home, 'wait-start');
    await until(() => window.alerts.length > 0);
    expect(window.alerts).toEqual(['pi:s']);
  });

  it.each(['old', 'new'])(
    'a jump to an old window that cannot come forward says so, under the %s hub',
    async (release) => {
      const home = scratch();
      await openWindow(home, builds[release].window);
      const there = await openWindow(home, builds.old.window, { name: 'api', folders: ['/api'] });
      const here = await HeadlessWindow.open(home);
      const notReached = new Promise((resolve) => here.model.notReached.on(resolve));
      await sendEvent(home, 'wait-start', { project: '/api' });
      await here.untilState('waiting');
      here.link.send({ type: 'reveal', session: 'pi:s', from: here.model.windowId });
      expect(await notReached).toMatchObject({ session: 'pi:s', window: 'api' });
      await there.shows(({ reveals }) => reveals === 1);
    },
  );

  it("an old window is spared a newer release's values, which the hub keeps", async () => {
    const home = scratch();
    home.write(stateFile(home), newerHub().handover);
    const hub = await HeadlessWindow.open(home);
    const { problem, rows } = await (await openWindow(home, builds.old.window)).ask();
    expect([problem, rows.map(({ state }) => state)]).toEqual([
      undefined,
      ['waiting', 'working', 'thinking'],
    ]);
    expect(hub.saved[0].waits).toMatchObject([{ reason: 'riddle' }]);
  });

  it.runIf(IS_WINDOWS)(
    'its entries on Windows go on working, and one repair brings them up to date',
    { timeout: 240_000 },
    async () => {
      const home = scratch({ homeName: "Zoë O'Neil" });
      const agents = ['claude', 'cursor', 'windsurf'];
      for (const id of agents)
        await cli(home, 'old', ['configure', '--agent', id, '--yes', '--global', '--with-hooks']);
      const [{ command }] = JSON.parse(home.read('.claude/settings.json')).hooks.Stop[0].hooks;
      await installLauncher(home);
      const window = await HeadlessWindow.open(home);
      const payload = JSON.stringify({ hook_event_name: 'PermissionRequest', session_id: 's' });
      await runLine(home, { shell: 'powershell', payload: 'stdin' }, command, payload);
      await window.untilState('waiting');
      const hooksIn = async () => {
        const report = JSON.parse((await home.cli(['doctor', '--json'])).stdout);
        return agents.map((id) => report[id].find(({ detail }) => detail.startsWith('hooks')).status);
      };
      expect(await hooksIn()).toEqual(['warn', 'fail', 'fail']);
      for (const id of agents) await home.configure(id, '--global', '--with-hooks');
      expect(await hooksIn()).toEqual(['ok', 'ok', 'ok']);
    },
  );

  it('a command that its batch file started finds the same line after it in the new one', () => {
    const [old, current] = [path.dirname(builds.old.cli), DIST].map((dist) =>
      fs.readFileSync(path.join(dist, 'launcher.cmd'), 'latin1'),
    );
    const resumed = (text) =>
      [...text.matchAll(/\.js" %\*.*\r\n(?=(.*))/g)].map((match) => [
        match.index + match[0].length,
        match[1],
      ]);
    expect(resumed(old)).toHaveLength(2);
    expect(resumed(current)).toEqual(resumed(old));
  });

  posixIt('a home that it made opens whole', async () => {
    const home = scratch();
    home.write('.cursor/mcp.json', '{ "mcpServers": { "openpets": { "command": "npx" } } }');
    home.write('.claude/settings.json', '\uFEFF{\r\n\t"hooks": { }\r\n}');
    home.write(
      '.codex/AGENTS.md',
      Buffer.from('\x93Caf\xE9\x94\n<!-- OPENPETS:START -->\nTheirs\n<!-- OPENPETS:END -->\n', 'latin1'),
    );
    const pack = writePack(home, 'pack', await packFiles());
    const untouched = home.tree();
    for (const line of [
      ['install', pack],
      ['pets', 'default', 'tofu'],
    ])
      await cli(home, 'old', line);
    for (const id of 'claude codex copilot cursor gemini opencode pi windsurf zed'.split(' '))
      for (const scope of [['--global'], ['--pet', 'bolt']])
        await cli(home, 'old', ['configure', '--agent', id, '--yes', '--force', ...scope]);
    const [{ command }] = JSON.parse(home.read('.claude/settings.json').slice(1)).hooks.Stop[0].hooks;
    const hook = (name) =>
      home.run('/bin/sh', ['-c', command], {
        input: JSON.stringify({ hook_event_name: name, session_id: 's' }),
      });
    // Cursor's server is outdated for the sake of its CLI.
    const partsIn = (report) =>
      report
        .replace(/^cursor\n(?: .*\n)*/m, '')
        .split('\n')
        .filter((line) => /\((?:global|project)\)/.test(line));
    const old = await openWindow(home, builds.old.window);
    await hook('PermissionRequest');
    const [{ since }] = (await old.shows(({ rows }) => rows[0]?.process)).rows;
    const [parts, pets] = [partsIn(await cli(home, 'old', ['doctor'])), await cli(home, 'old', ['pets'])];
    await old.ask({ close: true });

    const window = await HeadlessWindow.open(home);
    expect(window.sessions).toMatchObject([{ state: 'waiting', since, pet: 'tofu' }]);
    expect(await cli(home, 'new', ['pets'])).toBe(pets);
    // Plugins, guidance and two agents' hooks have lighter successors. They go on working, as a plugin's events do below.
    const report = await cli(home, 'new', ['doctor']);
    expect(report.match(/✗.*|Our entry is incomplete/g)).toEqual(null);
    // The first release did not look at whether Codex trusts a project.
    const verdictsOf = (lines) => lines.map((line) => line.replace(/^ +[✓!] |, but not in use/g, ''));
    const withSuccessors = verdictsOf(partsIn(report)).filter((line) => !line.includes('mod ('));
    expect(withSuccessors.map((line) => line.replace('outdated', 'installed'))).toEqual(verdictsOf(parts));
    expect(withSuccessors.filter((line) => /^(?:mcp|hooks).*outdated/.test(line))).toHaveLength(4);
    const plugin = home.write('plugin.mjs', home.read('.pi/agent/extensions/openpets.js'));
    const pi = `const on = {}, context = { cwd: '/', sessionManager: { getSessionId: () => 'p' } };
      await (await import(${JSON.stringify(plugin)})).default({ on: (name, handler) => (on[name] = handler), registerCommand() {} });
      await on.agent_start({}, context);`;
    await home.run(process.execPath, ['--input-type=module', '-e', pi]);
    expect((await callHub(home.machine, 'status', { details: true })).lastEvents).toHaveProperty('pi');
    fs.rmSync(plugin);

    await installLauncher(home);
    await cli(home, 'old', ['configure', '--agent', 'zed', '--yes', '--global']);
    expect((await home.run(home.launcher, ['--version'])).stdout).toBe(`${VERSION}\n`);
    await hook('Stop');
    await window.untilState('success');
    window.close();
    await cli(home, 'new', ['configure', '--remove', '--all', '--yes']);
    // The empty folders for the desktop app's discovery file stay.
    const files = (tree) => Object.entries(tree).filter(([, content]) => content.startsWith('100'));
    expect(files(home.tree())).toEqual(files(untouched));
  });
});
