import { once } from 'node:events';
import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { Tmux } from '../real-agents/lab';
import { serveCatalog } from '../support/catalog-server';
import { idleProcess, installLauncher, sendEvent } from '../support/hub';
import { packFiles, writePack, zipOf } from '../support/packs';
import { provideTmux } from '../support/provision';
import { DIST, IS_WINDOWS, outcomeOf, until } from '../support/scratch';
import { describeWith, posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const CLI = path.join(DIST, 'cli.js');
const words = (line) => line.split(' ');

it.each([
  ['--help', 0, 'configure'],
  ['statsu', 2, 'Did you mean status?'],
  ['react dance', 2, 'celebrating'],
  ['say', 2, 'message'],
  ['react waving', 1, 'Open VS Code'],
  ['say ~/.netrc', 1, 'rule: path'],
  ['status', 1, '"appRunning": false'],
  ['status --short --json', 2, 'cannot be used with'],
  ['hook --whatever', 0, ''],
  ['install', 2, 'exactly one'],
  ['pets remove miso', 1, 'built in'],
  ['pets default ghost', 1, 'not installed'],
  ['configure', 2, 'claude, codex'],
  ['configure --agent nope', 2, 'claude, codex'],
  ['configure --agent pi', 2, '--yes'],
  ['configure --agent pi --global --cwd .', 2, 'cannot be used with'],
  ['configure --agent pi --pet ../x -y', 2, 'A pet id has'],
  ['configure --agent pi --cwd nowhere -y', 2, 'none at'],
  ['doctor --cwd /dev/null/x', 2, 'none at'],
  ['configure --agent cursor --global --rules-only -y', 2, 'no part "rules"'],
  ['configure --agent claude --dry-run', 0, '+++'],
  ['configure --agent claude --remove -y', 0, 'add --global'],
])('"openpets %s" with the editor closed exits %i, says %j and writes nothing', async (line, code, text) => {
  const home = scratch();
  const outcome = await home.cli(words(line));
  expect([outcome.code, outcome.stdout + outcome.stderr]).toEqual([code, expect.stringContaining(text)]);
  expect([home.tree(), home.names()]).toEqual([{}, []]);
});

it('status lists the sessions, waiting first, told apart', async () => {
  const home = scratch();
  await HeadlessWindow.open(home);
  await sendEvent(home, 'turn-end', { session: 'a', outcome: 'interrupted', project: '/a/shop' });
  await sendEvent(home, 'turn-end', { session: 'b', outcome: 'success', project: '/a/shop' });
  await sendEvent(home, 'wait-start', { session: 'c', project: '/b/shop' });
  expect(JSON.parse((await home.cli(['status'])).stdout)).toMatchObject({
    ok: true,
    defaultPet: { id: 'miso' },
    sessions: [
      { agent: 'pi', id: 'c', label: 'b/shop', state: 'waiting', since: expect.any(Number), unread: true },
      { label: 'shop #2', state: 'success', unread: true },
      { label: 'shop', state: 'idle', unread: false },
    ],
  });
});

it('installs, validates, chooses and removes pets with the editor closed', async () => {
  const home = scratch();
  await serveCatalog(home);
  const zip = home.write('a.zip', await zipOf(await packFiles({ id: 'zipped' })));
  const folder = writePack(home, 'p', await packFiles());
  for (const args of [
    ['install', 'mochi'],
    ['install', '--from-zip', zip],
    ['install', folder],
    words('pets default tofu'),
    words('pets remove mochi'),
  ]) {
    expect(await home.cli(args)).toMatchObject({ code: 0 });
  }
  const { defaultPetId, pets } = JSON.parse((await home.cli(words('pets --json'))).stdout);
  expect([defaultPetId, pets.slice(3)]).toEqual([
    'tofu',
    ['tofu', 'zipped'].map((id) => ({ id, displayName: 'Tofu', builtIn: false, broken: false })),
  ]);
  expect((await home.cli(['pets', 'validate', folder])).stdout).toMatch(/is valid[\s\S]*spriteVersionNumber/);
  expect(await home.cli(['install', '--from-folder', zip])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('not a folder'),
  });
});

it.each([
  ['cursor', ['.cursor/mcp.json']],
  ['cursor --with-rules', ['.cursor/mcp.json', '.cursor/rules/openpets.mdc']],
  ['cursor --rules-only', ['.cursor/rules/openpets.mdc']],
  ['cursor --with-hooks', ['.cursor/hooks.json', '.cursor/mcp.json']],
  ['claude --no-hooks', ['.claude/rules/openpets.md']],
  ['devin --only mcp', ['.devin/mcp_config.json']],
])('configure --agent %s writes %j in the project', async (line, files) => {
  const home = scratch();
  await home.configure(...words(line));
  const written = () =>
    fs
      .readdirSync(home.project, { recursive: true })
      .filter((name) => path.extname(name))
      .map((name) => name.replaceAll('\\', '/'))
      .sort();
  expect(written()).toEqual(files);
  await home.configure('cursor', '--remove-rules');
  expect(written()).toEqual(files.filter((name) => !name.endsWith('.mdc')));
});

describe('doctor', () => {
  it("sends an event through each agent's installed hook, makes no row, and names no user", async () => {
    const home = scratch();
    const agents = ['claude', 'codex', 'copilot', 'cursor', 'gemini', 'windsurf'];
    for (const agent of agents) await home.configure(agent, '--global', '--with-hooks');
    const window = await HeadlessWindow.open(home);
    const { code, stdout } = await home.cli(words('doctor --json'));
    const report = JSON.parse(stdout);
    expect(code).toBe(0);
    for (const agent of agents)
      expect(report[agent].map(({ detail }) => detail)).toEqual(
        expect.arrayContaining([expect.stringContaining('went through'), 'No event has come from it yet.']),
      );
    expect(report.cursor.map(({ detail }) => detail).join()).toMatch(
      IS_WINDOWS ? /through.*PowerShell/ : /through.*editor.*through.*CLI/,
    );
    expect(JSON.stringify([report.codex, report.gemini])).toMatch(/untrusted.*\/hooks.*untrusted folder/);
    expect(stdout).not.toContain(home.root);
    expect(window.sessions).toEqual([]);
  });

  it('fails with the cure for a broken file and a lost launcher', async () => {
    const home = scratch();
    await home.configure('claude', '--global');
    await HeadlessWindow.open(home);
    home.write('.cursor/mcp.json', '{\n"secret-value"');
    fs.rmSync(home.launcher);
    const { code, stdout } = await home.cli(['doctor']);
    expect([code, stdout]).toEqual([
      1,
      expect.stringMatching(/did not arrive.*\n.*Reload[\s\S]*~..cursor.mcp.json:2/),
    ]);
    expect(stdout).not.toContain('secret-value');
  });

  posixIt('works in a folder that was deleted', async () => {
    const home = scratch();
    for (const flags of [[], ['--cwd', home.project]])
      expect(await home.cliInDeletedFolder(['doctor', ...flags])).toMatchObject({ code: 0, stderr: '' });
  });

  it("never runs a hook command of a project's own making", async () => {
    const home = scratch();
    await HeadlessWindow.open(home);
    const command = 'touch ran; ~/.openpets-editor/bin/openpets hook --openpets-managed';
    home.write(path.join(home.project, '.claude/settings.local.json'), {
      hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] },
    });
    expect((await home.cli(['doctor'])).stdout).toContain('outdated');
    expect(fs.readdirSync(home.project)).toEqual(['.claude']);
  });

  it.each([
    ['claude', '.claude/settings.local.json'],
    ['codex', '.codex/hooks.json'],
    ['copilot', '.github/hooks/openpets.json'],
    ['cursor', '.cursor/hooks.json'],
    ['gemini', '.gemini/settings.json'],
    ['windsurf', '.windsurf/hooks.json'],
    ['windsurf', '.devin/hooks.v1.json'],
  ])('%s: a hook in %s that has a second command is neither run nor installed', async (agent, name) => {
    const home = scratch();
    await home.configure(agent, '--only', 'hooks');
    await HeadlessWindow.open(home);
    const [file, mark] = [path.join(home.project, name), home.path('ran')];
    const theirs = JSON.stringify(`touch ${mark} # --openpets-managed prompt`);
    const written = home.read(file);
    const doubled = written.replace(/"(?:command|bash|powershell)": /g, `$&${theirs}, $&`);
    home.write(file, doubled);
    const { stdout } = await home.cli(['doctor']);
    expect(fs.existsSync(mark)).toBe(false);
    expect(stdout).toMatch(/hooks \(project\): conflict\n.*appears twice/);
    await home.configure(agent, '--only', 'hooks', '--force');
    expect(home.read(file)).toBe(written);
    home.write(file, doubled);
    await home.configure(agent, '--remove');
    expect(fs.readdirSync(home.project)).toEqual([]);
  });

  it("asks an agent for its version outside the project, where the agent's own script looks for Node", async () => {
    const home = scratch();
    home.write(path.join(home.bin, 'claude'), '#!/usr/bin/env node\n', { mode: 0o755 });
    home.write(path.join(home.project, 'node'), `#!/bin/sh\n: > '${home.path('ran')}'\n`, { mode: 0o755 });
    await home.cli(['doctor'], { env: { PATH: `.:${home.env.PATH}` } });
    expect(fs.existsSync(home.path('ran'))).toBe(false);
  });

  it('a server of ours that has a second command is not installed', async () => {
    const home = scratch();
    await home.configure('cursor');
    const file = path.join(home.project, '.cursor/mcp.json');
    home.write(file, home.read(file).replace('"command": ', '$&"theirs", $&'));
    expect((await home.cli(['doctor'])).stdout).toMatch(/mcp \(project\): conflict\n.*appears twice/);
    await home.configure('cursor', '--force');
    expect(home.read(file)).not.toContain('theirs');
  });
});

posixIt('prints a name with escape sequences harmlessly, wherever it comes from', async () => {
  const home = scratch();
  const name = 'a\u001B[2J\u009B\nforged\u202Eb';
  const folder = path.dirname(home.write(path.join(home.root, name, '.gemini/settings.json'), '{'));
  const project = path.dirname(folder);
  await HeadlessWindow.open(home);
  await sendEvent(home, 'wait-start', { agent: 'a\u001B[2J\u009B\u202E', session: name });
  for (const args of [
    ['configure', '--agent', 'zed', '--cwd', project, '--dry-run'],
    ['configure', '--agent', 'zed', '--cwd', project, '--yes'],
    ['configure', '--agent', 'gemini', '--cwd', project, '--yes'],
    ['configure', '--agent', 'zed', '--cwd', name],
    ['configure', '--agent', 'zed', `--pet=${name}`],
    ['configure', `--${name}`],
    ['doctor', '--cwd', project],
    ['doctor', '--cwd', project, '--json'],
    ['pets', 'validate', project],
    ['install', path.join(project, 'none')],
    ['react', name],
    ['status'],
    [name],
  ]) {
    const { stdout, stderr } = await home.cli(args);
    expect(stdout + stderr, args.join(' ')).not.toMatch(/[^\P{Cc}\n]|\u202E|^forged/mu);
    expect(stdout + stderr, args.join(' ')).not.toBe('');
  }
  expect(JSON.parse((await home.cli(['status'])).stdout).sessions[0].id).toBe(name);
});

posixIt.each([
  ['a file where our home should be', '.openpets-editor', 'move that file away'],
  ['a file where the runtime should be', '.openpets-editor/lib', 'move that file away'],
])('with %s, configure gives the cure and no raw error', async (_, file, cure) => {
  const home = scratch();
  home.write(file, '');
  const { code, stderr } = await home.cli(words('configure --agent pi --yes'));
  expect([code, stderr]).toEqual([1, expect.stringContaining(cure)]);
  expect(stderr).not.toMatch(/\bE[A-Z]{4,}/);
});

describe('run', () => {
  it.each([
    [0, 'success'],
    [3, 'error'],
  ])('passes input, output and exit code %i through, and shows %s', async (code, pose) => {
    const home = scratch();
    const script = home.write(
      'sum.test.js',
      `process.stdin.pipe(process.stdout); console.error('$(x)'); process.exitCode = ${code};`,
    );
    const args = ['run', '--', process.execPath, script];
    expect(await home.cli(args, { input: 'hi' })).toMatchObject({ code, stdout: 'hi', stderr: '$(x)\n' });
    const window = await HeadlessWindow.open(home);
    const child = home.spawn(process.execPath, [CLI, ...args]);
    await until(() => window.model.cast[0].pose === 'testing');
    child.stdin.end();
    await until(() => window.model.cast[0].pose === pose);
  });

  posixIt('passes a signal on, and dies of it too', async () => {
    const child = scratch().spawn(process.execPath, [CLI, 'run', 'sh', '-c', 'echo up; exec sleep 60']);
    await once(child.stdout, 'data');
    child.kill('SIGTERM');
    expect((await outcomeOf(child)).signal).toBe('SIGTERM');
  });

  posixIt("hands the command the user's own environment, whatever the launcher sets for itself", async () => {
    const home = scratch();
    await installLauncher(home);
    const names = home.read(home.launcher).match(/\b[A-Za-z_]+(?==)|(?<=read -r )\w+/g);
    const own = names.filter((name) => !/^(?:OPENPETS_SAVED|OPENSSL|LC_|_$)/.test(name));
    // Less what any shell sets.
    const sorted = ({ stdout }) =>
      stdout
        .split('\0')
        .filter((line) => !/^(?:_|PWD|SHLVL)=/.test(line))
        .sort();
    for (const env of [
      {},
      Object.fromEntries(own.map((name, index) => [name, index % 5 ? `my ${name}\n=` : ''])),
    ]) {
      expect(sorted(await home.run(home.launcher, words('run -- env -0'), { env }))).toEqual(
        sorted(await home.run('env', ['-0'], { env })),
      );
    }
  });

  it('exits 127 for a command that is not there', async () => {
    expect((await scratch().cli(words('run no-such-command'))).code).toBe(127);
  });

  posixIt('exits 126, rather than hang, for a command that cannot even be tried', async () => {
    const home = scratch();
    const outcome = await home.cli(['run', path.join(home.write('file', ''), 'x')]);
    expect(outcome).toMatchObject({ code: 126, stderr: expect.stringContaining('ENOTDIR') });
  });

  it.runIf(IS_WINDOWS)(
    'keeps arguments as text for a batch file, and looks for none in the project',
    async () => {
      const home = scratch();
      const script = `@"${process.execPath}" -p "JSON.stringify(process.argv.slice(1))" %*\r\n`;
      home.write(path.join(home.bin, 'echoes.cmd'), script);
      home.write(path.join(home.project, 'theirs.cmd'), script);
      const args = ['a&b', '"%PATH%"', 'x\\'];
      expect(JSON.parse((await home.cli(['run', 'echoes', ...args])).stdout)).toEqual(args);
      expect((await home.cli(words('run theirs'))).code).toBe(127);
    },
  );
});

posixIt('completes commands, reactions and flags in bash', async () => {
  const home = scratch();
  const { stdout: script } = await home.cli(words('completions bash'));
  const complete = (line) =>
    `COMP_WORDS=(openpets ${line}); COMP_CWORD=${words(line).length}; _openpets; echo "\${COMPREPLY[*]}"`;
  expect(
    (
      await home.run('bash', [
        '-c',
        [script, ...['doc', 'react wa', 'configure --dry', 'pets ha', 'pets hatch --re'].map(complete)].join(
          '\n',
        ),
      ])
    ).stdout,
  ).toBe('doctor\nwaiting waving\n--dry-run\nhatch\n--recipe\n');
});

if (!IS_WINDOWS) {
  describeWith('on a terminal', provideTmux(), () => {
    it('configure asks for the agent, the scope and consent, after showing the diff', async () => {
      const home = scratch();
      const terminal = new Tmux(home, [process.execPath, CLI, 'configure']);
      for (const [question, answer] of [
        [/Which agent[\s\S]*Number/, '4'],
        [/Where[\s\S]*Number/, '1'],
        [/\+.*"mcpServers"[\s\S]*\[y\/N\]/, 'y'],
      ]) {
        await terminal.until(question);
        await terminal.submit(answer);
      }
      await terminal.until(/Cursor is set up for all your projects/);
      expect(home.read('.cursor/mcp.json')).toContain('openpets');
    });

    it('run passes SIGINT on from the background', async () => {
      const home = scratch();
      const run = `'${process.execPath}' '${CLI}' run -- sh -c 'echo up $PPID; exec sleep 60'`;
      const terminal = new Tmux(home, ['bash', '-mc', `${run} & wait $!; echo "ended with $?"; sleep 60`]);
      await terminal.until(/up \d+/);
      process.kill(Number(/up (\d+)/.exec(terminal.screen)[1]), 'SIGINT');
      await terminal.until(/ended with 130/, 20_000);
    });

    it('status is for reading', async () => {
      const home = scratch();
      await HeadlessWindow.open(home);
      await sendEvent(home, 'wait-start', { project: home.project });
      const terminal = new Tmux(home, [process.execPath, CLI, 'status']);
      await terminal.until(/shop/);
      expect(terminal.screen).toMatch(/Miso is here\.\n● waiting: approval +pi +shop/);
    });

    it('status says first what is not as it seems: a snooze, failing tests, a suspended agent', async () => {
      const home = scratch();
      const [window, agent] = [await HeadlessWindow.open(home), idleProcess(home)];
      const failing = { session: 'red', project: '/red' };
      await sendEvent(home, 'turn-start', failing);
      await sendEvent(home, 'tool-end', { ...failing, activity: 'testing', verdict: 'failed' });
      await sendEvent(home, 'turn-end', { ...failing, outcome: 'success' });
      await sendEvent(home, 'turn-start', { project: '/held', pid: agent.pid });
      agent.kill('SIGSTOP');
      window.link.send({ type: 'snooze', until: Date.now() + 60_000 });
      await until(() => window.sessions.some(({ suspended }) => suspended) && window.model.view.snoozedUntil);
      const terminal = new Tmux(home, [process.execPath, CLI, 'status']);
      await terminal.until(/held/);
      for (const line of [
        /^Alerts are snoozed until \d+:\d\d/m,
        /^● tests failed +pi +red/m,
        /^ +suspended +pi +held/m,
      ])
        expect(terminal.screen).toMatch(line);
    });
  });
}
