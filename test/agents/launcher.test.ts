import * as fs from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { linkLauncher } from '../../agents/launcher/link';
import { firstOnPath } from '../../extension/dev/provision';
import { VERSION } from '../../pets/base/version';
import { hookEntries, runHook } from '../support/hooks';
import { discoveryOf, installLauncher, startWindowProcess } from '../support/hub';
import { DIST, IS_WINDOWS, until } from '../support/scratch';
import { posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const PROMPT = { hook_event_name: 'UserPromptSubmit' };
const SILENT = { code: 0, signal: null, stdout: '', stderr: '' };

function buildNamed(home, name) {
  const folder = home.path('extensions', name);
  const [, ...files] = fs.readFileSync(path.join(DIST, 'runtime-files.txt'), 'utf8').trim().split('\n');
  for (const file of files) fs.cpSync(path.join(DIST, file), path.join(folder, file));
  home.write(path.join(folder, 'runtime-files.txt'), [name, ...files].join('\n'));
  return folder;
}

/** Links need privileges on Windows. */
function provideNode(home) {
  if (IS_WINDOWS) home.env.PATH += `;${path.dirname(process.execPath)}`;
  else home.link('node', process.execPath);
}

describe.each(IS_WINDOWS ? ['the relay'] : ['curl', 'the relay'])('a hook through %s', (way) => {
  async function prepared() {
    const home = scratch({ homeName: "Zoë O'Neil $x" });
    await installLauncher(home);
    return {
      home,
      hook: (payload, options = {}) =>
        runHook(home, payload, {
          ...options,
          env: { ...(way !== 'curl' && { PATH: home.bin }), ...options.env },
        }),
    };
  }

  it('arrives with its project and process, with no Node on PATH', async () => {
    const { home, hook } = await prepared();
    const window = await HeadlessWindow.open(home);
    expect(await hook(PROMPT, { env: { CLAUDE_PROJECT_DIR: home.home } })).toEqual(SILENT);
    await until(() => window.sessions[0]?.process);
    expect(window.saved).toMatchObject([
      { state: 'thinking', project: home.home, process: { pid: process.pid } },
    ]);
  });

  it('carries a 5 MB request for approval, and BOMs', async () => {
    const { home, hook } = await prepared();
    const window = await HeadlessWindow.open(home);
    const payload = {
      hook_event_name: 'PermissionRequest',
      session_id: 's',
      tool_name: 'Write',
      tool_input: { content: 'x'.repeat(5e6) },
    };
    expect(await hook(`\uFEFF\uFEFF${JSON.stringify(payload)}\r\n`)).toEqual(SILENT);
    await window.untilState('waiting');
  });

  it("ignores the user's .curlrc and proxies", async () => {
    const { home, hook } = await prepared();
    const window = await HeadlessWindow.open(home);
    const proxy = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
    onTestFinished(() => proxy.close());
    await until(() => proxy.listening);
    const address = `http://127.0.0.1:${proxy.address().port}`;
    home.write('.curlrc', `trace = "${home.project}/trace"\n`);
    await hook(PROMPT, { env: { http_proxy: address, ALL_PROXY: address } });
    await window.untilState('thinking');
    expect(fs.readdirSync(home.project)).toEqual([]);
  });

  it('is silent with the editor closed, frozen or killed, on garbage, and with our home deleted', async () => {
    const { home, hook } = await prepared();
    expect(await hook(PROMPT)).toEqual(SILENT);
    const hub = await startWindowProcess(home);
    expect(await hook('not json')).toEqual(SILENT);
    for (const signal of [...(IS_WINDOWS ? [] : ['SIGSTOP']), 'SIGKILL']) {
      hub.kill(signal);
      expect(await hook(PROMPT)).toEqual(SILENT);
    }
    await home.discard('.openpets-editor');
    expect(await hook(PROMPT, { agent: 'codex' })).toEqual(SILENT);
  });
});

describe('the launcher', () => {
  posixIt('never puts the token on a command line', async () => {
    const home = scratch();
    await installLauncher(home);
    await HeadlessWindow.open(home);
    home.write(path.join(home.bin, 'curl'), '#!/bin/sh\necho "$@" > arguments\n', { mode: 0o755 });
    await runHook(home, PROMPT);
    const seen = home.read(path.join(home.project, 'arguments'));
    expect(seen).toContain('--openpets-managed');
    expect(seen).not.toContain(discoveryOf(home).token);
  });

  it.each(['.', '', 'node_modules/.bin'])(
    'runs no program of the project when PATH holds %j',
    async (entry) => {
      const home = scratch();
      await installLauncher(home, DIST, home.path('gone'));
      provideNode(home);
      const { file: link } = await linkLauncher(home.machine);
      const window = await HeadlessWindow.open(home);
      for (const name of ['curl', 'node', 'readlink'])
        home.writeProgram(path.join(home.project, entry, name), `echo > "${home.path('ran')}"`);
      // A batch file cannot pass for it.
      if (IS_WINDOWS) home.write(path.join(home.project, entry, 'node.exe'), 'no program');
      const env = { PATH: entry + path.delimiter + home.env.PATH };
      await runHook(home, PROMPT, { env });
      const { stdout } = await home.run(link, ['--version'], { env });
      expect([fs.existsSync(home.path('ran')), stdout]).toEqual([false, `${VERSION}\n`]);
      await window.untilState('thinking');
    },
  );

  it('outlives updates of the extension and the editor, with no config changed, and never downgrades', async () => {
    const home = scratch();
    await home.configure('claude', '--global');
    const oldEditor = home.writeProgram(
      'old-editor/node',
      `"${process.execPath}" ${IS_WINDOWS ? '%*' : '"$@"'}`,
    );
    const [older, newer] = [buildNamed(home, '90.0.0-a'), buildNamed(home, '100.0.0-b')];
    await installLauncher(home, older, oldEditor);
    const window = await HeadlessWindow.open(home);
    await runHook(home, PROMPT);
    const configs = home.read('.claude/settings.json') + home.read('.claude.json');

    window.close();
    for (const bundles of [newer, older]) await installLauncher(home, bundles);
    for (const folder of ['extensions', 'old-editor']) fs.rmSync(home.path(folder), { recursive: true });
    const updated = await HeadlessWindow.open(home);
    await runHook(home, { hook_event_name: 'Stop' }, { env: { PATH: home.bin } });
    await updated.untilState('success');
    expect(home.read('.openpets-editor/lib/current')).toBe('100.0.0-b\n');
    expect(home.read('.claude/settings.json') + home.read('.claude.json')).toBe(configs);
  });

  it("falls back to node on PATH when the editor's runtime is gone, and else says what to do", async () => {
    const home = scratch();
    await installLauncher(home, DIST, home.path('gone'));
    expect(await home.run(home.launcher, ['--version'])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('Open the editor once'),
    });
    provideNode(home);
    expect((await home.run(home.launcher, ['--version'])).stdout).toBe(`${VERSION}\n`);
  });

  it("works through its link in PATH, which never replaces someone else's program", async () => {
    const home = scratch();
    await installLauncher(home);
    await linkLauncher(home.machine);
    const { file } = await linkLauncher(home.machine);
    expect((await home.run(file, ['--version'])).stdout).toBe(`${VERSION}\n`);
    fs.rmSync(file);
    home.write(file, 'theirs');
    await expect(linkLauncher(home.machine)).rejects.toThrow('not ours');
  });

  posixIt('follows a chain of links with a readlink that has no -f, as before macOS 12.3', async () => {
    const home = scratch();
    await installLauncher(home);
    home.writeProgram(
      path.join(home.bin, 'readlink'),
      `[ $# = 1 ] && exec '${firstOnPath('readlink')}' "$1"`,
    );
    await linkLauncher(home.machine);
    fs.symlinkSync('.local/bin/openpets', home.path('pets'));
    expect((await home.run(home.path('pets'), ['--version'])).stdout).toBe(`${VERSION}\n`);
  });

  posixIt('finds the agent above its shells with ps, where there is no /proc', async () => {
    const home = scratch();
    await installLauncher(home);
    home.write(home.launcher, home.read(home.launcher).replace('"/proc/', '"/no-proc/'));
    const [{ prompt }] = hookEntries('claude', home.machine);
    await home.run('bash', ['-c', `${prompt.line}; exit`], {
      input: JSON.stringify({ ...PROMPT, session_id: 's' }),
    });
    const window = await HeadlessWindow.open(home);
    await until(() => window.sessions[0]?.process?.pid === process.pid);
  });
});
