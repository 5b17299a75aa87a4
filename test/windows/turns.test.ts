// Real agents, with their setups exactly as `configure` writes them.

import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { CACHE } from '../../extension/dev/folders';
import { FakeModel, held } from '../real-agents/fake-model';
import { claude, gemini, kimi, openCode1, openCode2, pi, qwen } from '../real-agents/programs';
import { countHooks } from '../support/hooks';
import { outcomeOf, sleep, until } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const LINE = 'The sum adds up now';
const AGENTS = [
  { ...claude, program: '@anthropic-ai/claude-code-win32-x64/claude.exe' },
  { ...gemini, program: '@google/gemini-cli/bundle/gemini.js' },
  { ...openCode1, program: 'opencode-windows-x64/bin/opencode.exe' },
  { ...openCode2, program: '@opencode/cli-windows-x64/bin/opencode.exe' },
  { ...pi, program: '@earendil-works/pi-coding-agent/dist/bundle/cli.js' },
  { ...qwen, program: '@qwen-code/qwen-code/cli.js' },
  {
    ...kimi,
    program: '@moonshot-ai/kimi-code/dist/main.mjs',
    env: { KIMI_SHELL_PATH: process.env.OPENPETS_TEST_BASH },
  },
];

async function prepared(agent) {
  // The variable that Gemini would put in for `$env`.
  const env = { ENV: 'test', GEMINI_CLI_NO_RELAUNCH: 'true', ...agent.env };
  const home = scratch({ homeName: "Zoë O'Neil", env });
  const model = await FakeModel.start(home);
  Object.assign(home.env, agent.prepare(home, model.url));
  const program = path.join(CACHE, 'agents', 'node_modules', agent.program);
  await home.configure(
    agent.id,
    '--global',
    ...(agent.id === 'claude' ? ['--allow-tools', '--command', program] : []),
  );
  const window = await HeadlessWindow.open(home, {
    keepsHistory: true,
    pid: 1,
    terminals: [{ pid: process.pid }],
  });
  const start = (...steps) => {
    const [first, ...args] = [...(/\.m?js$/.test(program) ? [process.execPath] : []), program];
    const child = home.spawn(first, [...args, ...agent.headless(model.script(...steps))]);
    child.stdin.end();
    return child;
  };
  return { home, window, start };
}

/** The row of a long or failed headless run stays until it is read. */
const untilOver = (window) => until(() => window.saved.every(({ hasEnded }) => hasEnded), 'its end', 10_000);

it('Claude Code starts no process for a tool call, and the hub hears of each in order', async () => {
  const { home, window, start } = await prepared(AGENTS[0]);
  const heard = [];
  window.onEachEvent(({ kind }) => heard.push(kind));
  const hooksRun = countHooks(home);
  const reads = Array.from({ length: 20 }, () =>
    claude.read(home.write(path.join(home.project, 'a.txt'), 'a')),
  );
  expect((await outcomeOf(start(...reads))).code).toBe(0);
  await untilOver(window);
  const calls = reads.flatMap(() => ['tool-start', 'tool-end', 'tools-done']);
  expect(heard.filter((kind) => kind !== 'session-end')).toEqual([
    'session-start',
    'turn-start',
    ...calls,
    'turn-end',
  ]);
  // Its start, the prompt, the stop, and its end if the exit leaves time for that.
  expect([3, 4]).toContain(hooksRun());
});

describe.each(AGENTS)('$name', (agent) => {
  it('moves the pet through a turn', async () => {
    const { home, window, start } = await prepared(agent);
    const sum = home.write(path.join(home.project, 'sum.js'), 'module.exports = (a, b) => a - b;\n');
    const steps = [...agent.edit(sum), ...(agent.say ? [agent.say(LINE)] : []), { text: 'All done.' }];
    // OpenCode 2 does not wait for its MCP servers.
    const { code, stdout, stderr } = await outcomeOf(
      start(...steps.map((step) => () => sleep(4000).then(() => step))),
    );
    expect(code, stdout + stderr).toBe(0);
    expect(stdout + stderr).not.toMatch(/hook.*(?:error|fail|timed out)/i);
    await untilOver(window);
    expect(home.read(sum)).toContain('a + b');
    expect(window.states.join(' ')).toMatch(/thinking.* editing.* success/);
    expect(window.speech).toEqual(agent.say ? [LINE] : []);
    const [turn] = await until(() => [...window.model.past.turns.values()].find(([{ outcome }]) => outcome));
    expect([turn.outcome, turn.said]).toEqual(['success', agent.say && LINE]);
  });

  it('is traced to its terminal, and is over within 10 s of a kill', async () => {
    const { window, start } = await prepared(agent);
    const reply = held();
    const child = start(reply);
    // Killed any sooner, it may be starting its MCP server, which Wine then leaves half made and holding the folder.
    await until(() => reply.isReached, 'its request to the model', 180_000);
    await window.untilState('thinking', 180_000);
    await until(() => window.sessions[0].place.terminal === process.pid);
    expect(window.saved[0].process.lineage).toContain(child.pid);
    child.kill();
    await untilOver(window);
  });
});
