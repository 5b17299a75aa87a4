// Hand-made payloads of the shapes that Cursor is reported to send.

import { once } from 'node:events';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { inboxFolder, markersAmong } from '../../agents/inbox/folder';
import { hookEvent } from '../../agents/payloads/hook-event';
import { findAgent } from '../../agents/registry';
import { locateAgent } from '../../agents/setup/detect';
import { HOUR, MINUTE, SECOND } from '../../pets/base/clock';
import { namesIn } from '../../pets/base/folder-names';
import { hookEntries } from '../support/hooks';
import { installLauncher } from '../support/hub';
import { IS_WINDOWS, until } from '../support/scratch';
import { Story } from '../support/story';
import { posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const payloadOf = (id, name, more = {}) => ({
  ...{ cursor_version: '3.24', workspace_roots: ['/shop'], hook_event_name: name },
  ...{ conversation_id: id, generation_id: id, ...more },
});
const TURN = { generation_id: 'g' };
const TESTS = { tool_name: 'Shell', tool_input: { command: 'npm test' }, tool_use_id: 'call' };
const FAILING_TESTS = { ...TESTS, failure_type: 'error' };
const READ = { tool_name: 'Read' };
const endFor = (reason) => ({ reason, duration_ms: MINUTE });

class Cursor extends Story {
  constructor() {
    super();
    this.window('here');
  }

  /** Each hook comes through both files. */
  says(id, name, more = {}) {
    for (const file of ['claude', 'cursor']) this.hook(file, payloadOf(id, name, more), this.cli?.pid);
    return this;
  }

  starts(pid, isHeadless) {
    this.cli = { pid, isHeadless };
    return this.running(pid);
  }

  exits(id, reason) {
    this.says(id, 'sessionEnd', endFor(reason)).processes.delete(this.cli.pid);
    return this.after(5 * SECOND);
  }

  answer(effect) {
    super.answer(effect);
    if (effect.type === 'trace' && effect.hookPid && this.cli.isHeadless)
      this.input({ type: 'headless', session: `cursor:${effect.event.session}` });
  }

  get states() {
    return this.rows.map(({ id, state }) => `${id} ${state}`);
  }
}

describe('a chat', () => {
  it.each(['child', 'own turn'])('has no row for a subagent (generation: %s)', (generation_id) => {
    const story = new Cursor().says('chat', 'beforeSubmitPrompt', TURN);
    for (const name of ['preToolUse', 'postToolUse', 'postToolUseFailure'])
      story.says('child', name, { ...READ, generation_id });
    expect(story.states).toEqual(['chat thinking']);
    story.says('chat', 'stop', { ...TURN, status: 'completed' });
    expect(story.after(HOUR).states).toEqual(['chat success']);
  });

  it.each([
    ['beforeSubmitPrompt', { generation_id: 'next' }, 'chat thinking'],
    ['stop', { ...TURN, status: 'completed' }, 'chat success'],
  ])('whose start was missed shows at its %s', (name, more, shown) => {
    const story = new Cursor().says('chat', 'postToolUse', { ...READ, ...TURN });
    expect([story.states, story.says('chat', name, more).states]).toEqual([[], [shown]]);
  });

  it('that is still blank has no row and no greeting', () => {
    const story = new Cursor().says('empty-state-draft', 'sessionStart', { workspace_roots: [] });
    expect([story.states, story.state.cues]).toEqual([[], []]);
  });

  it.each(['preToolUse', 'PreToolUse'])('shows a tool from its %s to its end, or to the stop', (name) => {
    const story = new Cursor().says('chat', 'beforeSubmitPrompt', TURN);
    const call = { ...TESTS, ...TURN };
    expect(story.says('chat', name, call).after(MINUTE).states).toEqual(['chat testing']);
    story.says('chat', 'postToolUse', call).says('chat', name, call);
    expect(story.after(5 * SECOND).states).toEqual(['chat thinking']);

    const unended = { ...call, tool_use_id: 'denied' };
    story.says('chat', name, unended).says('chat', 'stop', { ...TURN, status: 'completed' });
    expect(story.says('chat', name, unended).after(MINUTE).states).toEqual(['chat success']);
    story.says('chat', 'beforeSubmitPrompt', { generation_id: 'next' });
    expect(story.states).toEqual(['chat thinking']);
  });

  it.each([
    ['new', (story) => story.says('chat', 'sessionStart')],
    ['resumed', (story) => story],
    ['working', (story) => story.says('chat', 'beforeSubmitPrompt', TURN)],
  ])('that the user quits in the CLI is no success (%s)', (_, begin) => {
    const story = begin(new Cursor().starts(7, false)).after(MINUTE);
    story.says('chat', 'sessionEnd', endFor('completed'));
    expect([story.states, story.state.cues]).toEqual([[], []]);
  });
});

describe('a headless run', () => {
  const RESULTS = [
    ['completed', ['run success']],
    ['error', ['run error']],
    ['aborted', []],
  ];

  it.each(RESULTS)('shows its work, and its end for the reason "%s"', (reason, shown) => {
    const story = new Cursor().starts(7, true).says('run', 'sessionStart').after(MINUTE);
    story.says('run', 'preToolUse', TESTS).says('child', 'postToolUse', READ);
    expect(story.states).toEqual(['run testing']);
    expect(story.exits('run', reason).states).toEqual(shown);
  });

  it.each(RESULTS)('that uses no tool shows its end for the reason "%s"', (reason, shown) => {
    const story = new Cursor().starts(7, true).says('run', 'sessionStart').after(MINUTE);
    expect(story.exits('run', reason).states).toEqual(shown);
  });

  it.each(RESULTS)('that resumes a chat which is not known shows its end for "%s"', (reason, shown) => {
    const story = new Cursor().starts(7, true).says('run', 'postToolUse', READ).after(MINUTE);
    expect(story.exits('run', reason).states).toEqual(shown);
    expect(story.alerts).toHaveLength(shown.length);
  });

  it.each(RESULTS)('that resumes one which was "%s" shows its work and its own end', (reason) => {
    const story = new Cursor().starts(7, true).says('run', 'sessionStart').says('run', 'postToolUse', READ);
    story.after(MINUTE).exits('run', reason).starts(8, true).says('run', 'preToolUse', TESTS);
    expect(story.states).toEqual(['run testing']);
    expect(story.after(MINUTE).exits('run', 'completed').rows).toMatchObject([
      { state: 'success', isHeadless: true, hasEnded: true },
    ]);
  });

  it('that failed is outdated by a resumed one that had exited before its end was read', () => {
    const story = new Cursor().starts(7, true).says('run', 'sessionStart').exits('run', 'error').after(HOUR);
    const event = { agent: 'cursor', session: 'run', kind: 'session-end', outcome: 'success', runMs: MINUTE };
    expect(story.input({ type: 'event', event, left: { at: story.now } }).states).toEqual(['run success']);
  });

  it("that another agent's tool resumes leaves no row", () => {
    const story = new Cursor().running(2).event('outer', 'turn-start', { pid: 2 });
    story.starts(7, true).running(7, { parent: 2 });
    expect(story.exits('run', 'completed').states).toEqual(['outer thinking']);
  });
});

describe.skipIf(IS_WINDOWS).each(['open', 'closed'])('with the editor %s', (editor) => {
  /** Stands for the CLI. It runs the hook's line for each payload, the last one on cue, and then exits at once. */
  const CLI = `const payloads = JSON.parse(process.env.PAYLOADS);
  const send = (payload) => require('node:child_process').execSync(process.env.HOOK, { input: JSON.stringify(payload) });
  payloads.slice(0, -1).forEach(send);
  console.log('sent');
  process.stdin.resume().on('end', () => send(payloads.at(-1)));`;

  it('chats and runs have rows, and subagents and the blank chat have none', async () => {
    const home = scratch();
    await installLauncher(home);
    const early = editor === 'open' && (await HeadlessWindow.open(home));
    const script = home.write('cli.cjs', CLI);
    const reduced = () => until(() => markersAmong(namesIn(inboxFolder(home.machine))).length === 0);
    const start = async (flags, ...payloads) => {
      const HOOK = hookEntries('claude', home.machine)[0].prompt.line;
      const env = { HOOK, PAYLOADS: JSON.stringify(payloads.map((args) => payloadOf(...args))) };
      const child = home.spawn(process.execPath, [script, ...flags], { env });
      await once(child.stdout, 'data');
      await reduced();
      return child;
    };
    const run = async (...args) => {
      const child = await start(...args);
      child.stdin.end();
      await once(child, 'exit');
      await reduced();
    };
    await start(
      [],
      ['empty-state-draft', 'sessionStart'],
      ['chat', 'beforeSubmitPrompt', TURN],
      ['chat', 'preToolUse', { ...TESTS, ...TURN }],
      ['child', 'postToolUseFailure', FAILING_TESTS],
      ['chat', 'stop', { ...TURN, status: 'completed' }],
      ['chat', 'sessionEnd'],
    );
    await run([], ['only read', 'sessionEnd', endFor('completed')]);
    await run(
      ['-p'],
      ['new', 'sessionStart'],
      ['new', 'postToolUse', READ],
      ['new', 'sessionEnd', endFor('completed')],
    );
    await run(['-p'], ['resumed', 'postToolUse', READ], ['resumed', 'sessionEnd', endFor('error')]);
    const { model } = early || (await HeadlessWindow.open(home));
    await expect
      .poll(() => model.rows.map(({ id, state }) => `${id} ${state}`).sort(), { timeout: 10_000 })
      .toEqual(['chat success', 'new success', 'resumed error']);
  });
});

posixIt('some program called "agent" is no sign that Cursor is installed', () => {
  const home = scratch();
  home.write(path.join(home.bin, 'agent'), '#!/bin/sh\n', { mode: 0o755 });
  expect(locateAgent(home.machine, findAgent('cursor')).detected).toBe(false);
});

it('takes a Windows project from the environment, which no code page has garbled', () => {
  const payload = { hook_event_name: 'stop', conversation_id: 'c', workspace_roots: ['/c:/Zo\u00C3\u00AB'] };
  const projectWith = (env) => hookEvent({ args: ['--agent', 'cursor'], env, payload }).project;
  expect([{ CURSOR_PROJECT_DIR: 'c:\\Zoë' }, {}].map(projectWith)).toEqual(['c:\\Zoë', 'c:/Zo\u00C3\u00AB']);
});
