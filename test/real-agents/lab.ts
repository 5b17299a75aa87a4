import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { firstOnPath } from '../../extension/dev/provision';
import { COMPILE_CACHE, killQuietly, repeatUntil, sleep, until } from '../support/scratch';
import { FakeModel } from './fake-model';

/** One real agent in a scratch home, with a small project whose test fails until `sum.js` is edited. */
export class Lab {
  static async start(scratch, provided, agent) {
    const model = await FakeModel.start(scratch);
    const lab = Object.assign(new Lab(), {
      scratch,
      provided,
      model,
      sum: path.join(scratch.project, 'sum.js'),
    });
    scratch.link('node', provided.node);
    scratch.link('npm', realpathSync(firstOnPath('npm')));
    scratch.write(lab.sum, 'module.exports = (a, b) => a - b;\n');
    scratch.write(
      path.join(scratch.project, 'test.js'),
      "setTimeout(() => process.exit(require('./sum')(2, 2) === 4 ? 0 : 1), 600);\n",
    );
    scratch.write(path.join(scratch.project, 'package.json'), {
      name: 'shop',
      scripts: { test: 'node test.js' },
    });
    execFileSync('git', ['init', '--quiet'], { cwd: scratch.project, env: scratch.env });
    Object.assign(scratch.env, COMPILE_CACHE, {
      npm_config_update_notifier: 'false',
      npm_config_offline: 'true',
    });
    return lab.with(agent);
  }

  /** The lab of another agent, with the same home, project and model. */
  with(agent) {
    const { scratch, provided, model } = this;
    scratch.link(agent.id, path.join(provided.packages, agent.program));
    Object.assign(scratch.env, agent.prepare(scratch, model.url));
    return Object.assign(new Lab(), this, { agent });
  }

  /** A step that needs approval. The command must start with `touch`. */
  asking(command) {
    return (this.agent.shellWithApproval ?? this.agent.shell)(command);
  }

  /** Edit, test, and speak where the agent has our tools. `pause` is how long the model thinks before each step. */
  fixTheBug(line, testCommand = 'npm test', pause = 300) {
    const { agent } = this;
    const steps = [
      ...agent.edit(this.sum),
      agent.shell(testCommand),
      ...(agent.say ? [agent.say(line)] : []),
      undefined,
    ];
    return this.model.script(
      ...steps.map((step) => () => sleep(pause).then(() => step ?? { text: 'All done.' })),
    );
  }

  editJson(file, change) {
    const content = JSON.parse(this.scratch.read(file));
    change(content);
    this.scratch.write(file, content);
  }

  get isFixed() {
    return this.scratch.read(this.sum).includes('a + b');
  }

  headless(prompt) {
    return this.scratch.run(path.join(this.scratch.bin, this.agent.id), this.agent.headless(prompt));
  }

  interactive(args = this.agent.interactive ?? [], ready = this.agent.ready) {
    return this.inTerminal([this.agent.id, ...args], ready);
  }

  async inTerminal(command, ready) {
    const terminal = new AgentTerminal(this.scratch, command, this.model);
    await terminal.until(ready);
    await sleep(KEY_PAUSE_MS);
    return terminal;
  }
}

/** A command that starts what the editor would for these options of a terminal. */
export function asEditorStarts({ shellPath, shellArgs, cwd = '.', env }) {
  const variables = Object.entries(env);
  return [
    ...['/bin/sh', '-c', 'cd "$0" && exec env "$@"', cwd],
    ...variables.flatMap(([name, value]) => (value === null ? ['-u', name] : [])),
    ...variables.flatMap(([name, value]) => (value === null ? [] : `${name}=${value}`)),
    shellPath,
    ...shellArgs,
  ];
}

export function everythingStored(home) {
  const folder = home.path('.openpets-editor');
  const files = readdirSync(folder, { recursive: true }).map((name) => path.join(folder, name));
  return files.map(contentOf).join();
}

function contentOf(file) {
  try {
    return statSync(file).isFile() ? readFileSync(file, 'latin1') : '';
  } catch (error) {
    // A running agent's hooks make files that last only a moment.
    if (error.code === 'ENOENT') return '';
    throw error;
  }
}

/** These programs take keys that come sooner than this for part of a paste, or drop them. */
const KEY_PAUSE_MS = 700;

/** A terminal in a tmux server of its own. */
export class Tmux {
  constructor(scratch, command) {
    const socket = path.join(scratch.root, `tmux-${scratch.cleanUps.length}`);
    this.tmux = (...args) =>
      execFileSync(firstOnPath('tmux'), ['-u', '-S', socket, '-f', '/dev/null', ...args], {
        env: scratch.env,
        cwd: scratch.project,
        encoding: 'utf8',
      });
    const ids = this.tmux(
      'start-server',
      ';',
      'set',
      '-g',
      'remain-on-exit',
      'on',
      ';',
      'new-session',
      '-d',
      '-x',
      '140',
      '-y',
      '50',
      '-P',
      '-F',
      '#{pid} #{pane_pid}',
      ...command,
    );
    const [server, pid] = ids.split(' ').map(Number);
    Object.assign(this, { pid, socket });
    scratch.cleanUps.push(() => [-pid, server].map((id) => killQuietly(id)));
  }

  get screen() {
    return this.tmux('capture-pane', '-p', '-S', '-200');
  }

  until(pattern, timeoutMs = 90_000) {
    return until(
      () => sleep(100).then(() => pattern.test(this.screen)),
      () => `${pattern} in:\n${this.screen}`,
      timeoutMs,
    );
  }

  /** Only what is on the screen now counts, and some agents ignore keys for a moment after a dialog opens. */
  async untilDialog(pattern) {
    await until(
      () => pattern.test(this.tmux('capture-pane', '-p')),
      () => `${pattern} in:\n${this.screen}`,
      90_000,
    );
    await sleep(KEY_PAUSE_MS);
  }

  async press(key) {
    await sleep(KEY_PAUSE_MS);
    this.tmux('send-keys', key);
  }

  async submit(text) {
    this.tmux('send-keys', '-l', text);
    await this.press('Enter');
  }
}

/** Long enough for a prompt that was taken to reach the model. */
const RESUBMIT_MS = 10_000;

/** An agent that is still starting shows what is typed, but may drop the Enter. */
class AgentTerminal extends Tmux {
  hasPrompted = false;

  constructor(scratch, command, model) {
    super(scratch, command);
    this.model = model;
  }

  async submit(text) {
    const marker = [...this.model.scripts.keys()].find((known) => text.includes(known));
    // Later an Enter could answer a dialog. None opens before the model has had its first prompt.
    if (!marker || this.hasPrompted) return super.submit(text);
    this.hasPrompted = true;
    this.tmux('send-keys', '-l', text);
    await sleep(KEY_PAUSE_MS);
    await repeatUntil(
      () => this.tmux('send-keys', 'Enter'),
      () => this.model.requests.some((request) => request.includes(marker)),
      () => `the model to get the prompt in:\n${this.screen}`,
      { againMs: RESUBMIT_MS, timeoutMs: 90_000 },
    );
  }
}
