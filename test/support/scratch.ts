import type { ChildProcess } from 'node:child_process';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import spawn from 'cross-spawn';
import { AGENTS } from '../../agents/registry';
import { CACHE, ROOT } from '../../extension/dev/folders';
import { onceReleased } from '../../pets/base/held-open';

export const DIST = path.join(ROOT, 'dist');
export const IS_WINDOWS = process.platform === 'win32';
export const IS_WINE = Boolean(process.env.OPENPETS_TEST_WINE);

/** Spares programs on Node 22 the compiling of their bundles at each start. It would flatter the bench. */
export const COMPILE_CACHE = process.env.VITEST ? { NODE_COMPILE_CACHE: path.join(CACHE, 'compiled') } : {};

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** Waits for a condition, and gives its value. */
export async function until(check, what = String(check), timeoutMs = 20_000) {
  for (const deadline = Date.now() + timeoutMs; Date.now() < deadline; await sleep(25)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`Timed out waiting for: ${typeof what === 'function' ? await what() : what}`);
}

/** For an action that may be ignored: does it again whenever the condition has not come about within `againMs`. */
export function repeatUntil(act, check, what, { againMs, timeoutMs }) {
  const attempt = async () => {
    await act();
    return until(check, '', againMs).catch(() => false);
  };
  return until(attempt, what, timeoutMs);
}

/** The system's programs without Node, editors or agents, so that a test can never start one of the user's own. */
export function systemPath() {
  if (IS_WINDOWS)
    return ['System32', 'System32\\WindowsPowerShell\\v1.0']
      .map((name) => path.join(process.env.SystemRoot, name))
      .join(';');
  const hidden = [
    ...AGENTS.flatMap(({ command, commonCommand = command }) => [command, commonCommand]),
    ...'node nodejs npm npx openpets code cursor codium windsurf code-insiders code-server'.split(' '),
  ];
  const folder = path.join(CACHE, 'system-bin');
  if (fs.existsSync(folder)) return folder;
  fs.mkdirSync(CACHE, { recursive: true });
  const staging = fs.mkdtempSync(`${folder}-`);
  const programs = new Map(
    ['/bin', '/usr/bin'].flatMap((from) => fs.readdirSync(from).map((name) => [name, path.join(from, name)])),
  );
  for (const [name, file] of programs)
    if (!hidden.includes(name)) fs.symlinkSync(file, path.join(staging, name));
  try {
    fs.renameSync(staging, folder);
  } catch {
    fs.rmSync(staging, { recursive: true }); // Another test worker was first.
  }
  return folder;
}

/** A home, a project and an environment of their own. It ends the processes that it started. */
export class Scratch {
  // Short, because a socket's path is limited.
  root = fs.realpathSync.native(fs.mkdtempSync(path.join(IS_WINDOWS ? tmpdir() : '/tmp', 'op-')));
  bin = path.join(this.root, 'bin');
  cleanUps = [];

  constructor({ homeName = 'home', env = {} } = {}) {
    this.home = path.join(this.root, homeName);
    this.project = path.join(this.root, 'shop');
    const [temp, run] = [path.join(this.root, 'tmp'), path.join(this.root, 'run')];
    for (const folder of [this.home, this.project, this.bin, temp, run])
      fs.mkdirSync(folder, { mode: 0o700 });
    const { SystemRoot, ComSpec, PATHEXT, OPENPETS_TEST_NODE_OPTIONS: NODE_OPTIONS } = process.env;
    if (IS_WINDOWS) fs.mkdirSync(path.join(this.home, 'AppData', 'Local'), { recursive: true });
    const system = IS_WINDOWS
      ? {
          SystemRoot,
          ComSpec,
          PATHEXT,
          USERPROFILE: this.home,
          APPDATA: path.join(this.home, 'AppData', 'Roaming'),
          LOCALAPPDATA: path.join(this.home, 'AppData', 'Local'),
          TEMP: temp,
          TMP: temp,
          POWERSHELL_TELEMETRY_OPTOUT: '1',
          POWERSHELL_UPDATECHECK: 'Off',
          // Without one that lasts, Windows PowerShell takes many seconds for each start.
          PSModuleAnalysisCachePath:
            process.env.PSModuleAnalysisCachePath ?? path.join(CACHE, 'powershell-modules'),
        }
      : { SHELL: '/bin/bash', TERM: 'xterm-256color', LANG: 'C.UTF-8', TMPDIR: temp, XDG_RUNTIME_DIR: run };
    this.env = {
      HOME: this.home,
      PATH: this.bin + path.delimiter + systemPath(),
      ...system,
      ...(NODE_OPTIONS && { NODE_OPTIONS }),
      ...env,
    };
    this.machine = {
      env: this.env,
      userHome: this.home,
      platform: process.platform,
      systemRoot: path.join(this.root, 'system'),
    };
    this.setupEnv = { machine: this.machine, bundles: DIST };
    this.launcher = this.path(`.openpets-editor/bin/openpets${IS_WINDOWS ? '.cmd' : ''}`);
  }

  /** Relative paths start at the home. */
  path(...names) {
    return path.resolve(this.home, ...names);
  }

  write(name, content, options = undefined) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    const isData = typeof content === 'string' || Buffer.isBuffer(content);
    fs.writeFileSync(this.path(name), isData ? content : `${JSON.stringify(content, null, 2)}\n`, options);
    return this.path(name);
  }

  /** A script of one line, which must suit this system's shell. Gives its path. */
  writeProgram(name, line) {
    return IS_WINDOWS
      ? this.write(`${name}.cmd`, `@${line}\r\n`)
      : this.write(name, `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  /** Takes a folder away in one step. Deleting it fails when a hook writes there meanwhile. */
  async discard(name) {
    const aside = fs.mkdtempSync(path.join(this.root, 'discarded-'));
    await onceReleased(() => fs.renameSync(this.path(name), path.join(aside, 'folder')));
  }

  link(name, program) {
    fs.symlinkSync(program, path.join(this.bin, name));
  }

  /** What is in the home, besides the folder that PowerShell needs. */
  names() {
    const isUnused = IS_WINDOWS && fs.readdirSync(this.path('AppData')).join() === 'Local';
    return fs.readdirSync(this.home).filter((name) => !isUnused || name !== 'AppData');
  }

  /** Every file and folder of the user's, with its bytes and mode. */
  tree() {
    const entries = [this.home, this.project].flatMap((top) =>
      fs.readdirSync(top, { recursive: true }).map((name) => path.join(top, name)),
    );
    const describe = (file, stats = fs.lstatSync(file)) =>
      `${stats.mode.toString(8)} ${stats.isFile() ? fs.readFileSync(file, 'latin1') : ''}`;
    return Object.fromEntries(
      entries
        // PowerShell needs that folder, and keeps notes in it.
        .filter(
          (file) =>
            !/\.openpets-editor|AppData(?:\\Local(?:\\Microsoft.*)?)?$/.test(path.relative(this.root, file)),
        )
        .map((file) => [path.relative(this.root, file), describe(file)]),
    );
  }

  spawn(program, args, options = {}): ChildProcess {
    const child = spawn(program, args, {
      cwd: this.project,
      detached: !IS_WINDOWS,
      windowsHide: true,
      ...options,
      env: { ...this.env, ...options.env },
    });
    this.cleanUps.push(() => killQuietly(IS_WINDOWS ? child.pid : -child.pid));
    return child;
  }

  run(program, args, { input = '', ...options } = {}) {
    const child = this.spawn(program, args, options);
    child.stdin.on('error', () => undefined).end(input);
    return outcomeOf(child);
  }

  cli(args, options = {}) {
    return this.run(process.execPath, [path.join(DIST, 'cli.js'), ...args], options);
  }

  /** As from a shell whose folder has been deleted. Not for Windows, which does not allow that. */
  cliInDeletedFolder(args) {
    const script = 'mkdir gone && cd gone && rmdir ../gone && exec "$@"';
    const command = [process.execPath, path.join(DIST, 'cli.js'), ...args];
    return this.run('/bin/sh', ['-c', script, 'sh', ...command], { cwd: this.root });
  }

  async configure(agent, ...flags) {
    const { code, stdout, stderr } = await this.cli(['configure', '--agent', agent, '--yes', ...flags]);
    if (code !== 0) throw new Error(stdout + stderr);
  }

  async dispose() {
    for (const cleanUp of this.cleanUps.splice(0).reverse()) await cleanUp();
    await fs.promises.rm(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function outcomeOf(child) {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  return new Promise((resolve, reject) =>
    child.on('error', reject).on('close', (code, signal) => resolve({ code, signal, ...output })),
  );
}

export function killQuietly(pid, signal = 'SIGKILL') {
  try {
    process.kill(pid, signal);
  } catch {
    // It has ended by itself.
  }
}
