import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { RUN_AGENT } from '../../agents/sessions/event';
import { nextToVisit, stillVisiting } from '../../extension/commands/sessions/next-to-visit';
import { AlertPacer } from '../../extension/views/alerts/pacer';
import { notificationPrograms } from '../../extension/views/alerts/programs';
import { alertText, outdatedText, severityOf } from '../../extension/views/alerts/text';
import { asNotice } from '../../extension/views/escape';
import { hoverLines, nameProblem, notReachedText, summaryOf } from '../../extension/views/sessions/text';
import { bubbleOf } from '../../extension/views/stage/bubble';
import { statusLine } from '../../extension/views/status-line';
import { agentNameAmong } from '../../extension/views/wording';
import { WindowModel } from '../../extension/window/model';
import { parseSettings } from '../../extension/window/settings';
import { MINUTE, SECOND } from '../../pets/base/clock';
import { Story } from '../support/story';

/** A hub with two windows, and the model of the one called "here". Sessions with "far" in their id are in the other. */
class Scene extends Story {
  model = new WindowModel(
    'here',
    parseSettings(() => undefined),
  );
  onClock = (ms) => vi.advanceTimersByTime(ms);
  onPublish = () => this.model.hear({ type: 'view', view: this.view });

  constructor() {
    super({ now: Date.now() });
    this.window('here', { focused: true }).window('there', { folders: ['/far'] });
  }

  event(session, kind, more = {}) {
    return super.event(session, kind, {
      project: session.includes('far') ? '/far/api' : '/code/shop',
      ...more,
    });
  }

  react(reaction) {
    return this.perform({ reaction });
  }

  get role() {
    return this.after(500).model.cast[0];
  }

  get bubble() {
    const { role } = this;
    return bubbleOf(role, this.model.row(role.session), this.now);
  }

  line(isPetVisible = true) {
    return statusLine(this.after(500).model, isPetVisible, this.now);
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('the pet', () => {
  it('shows the most urgent state', () => {
    const scene = new Scene()
      .event('a', 'turn-start')
      .event('b', 'turn-end', { outcome: 'error' })
      .event('c', 'wait-start');
    expect(scene.role).toMatchObject({ pose: 'waiting', session: 'claude:c', others: 1 });
    expect(scene.event('c', 'wait-end').after(10 * SECOND).role).toMatchObject({
      pose: 'error',
      session: 'claude:b',
    });
  });

  it('returns from a one-shot to what it was doing', () => {
    const scene = new Scene().event('a', 'tool-start', { activity: 'editing' }).react('celebrating');
    expect([scene.role.pose, scene.after(5 * SECOND).role.pose]).toEqual(['celebrating', 'editing']);
  });

  it('flinches at a failing test, without calling it an error', () => {
    expect(new Scene().event('a', 'tool-end', { activity: 'testing', verdict: 'failed' }).role).toMatchObject(
      { pose: 'error', state: 'testing' },
    );
  });

  it.each(['success', 'idle', 'editing', 'waving'])('never lets %s hide a wait', (reaction) => {
    expect(new Scene().event('a', 'wait-start').react(reaction).role.pose).toBe('waiting');
  });

  it('does not flicker in a burst, ends on the last state, and shows a wait at once', () => {
    const scene = new Scene().after(SECOND);
    const poses = [];
    scene.model.changed.on(
      () => poses.at(-1) === scene.model.cast[0].pose || poses.push(scene.model.cast[0].pose),
    );
    for (let call = 0; call <= 100; call += 1)
      scene
        .event('a', 'tool-start', { call: `${call}`, activity: call % 2 ? 'running' : 'testing' })
        .after(10);
    expect([poses.length <= 4, scene.role.pose]).toEqual([true, 'testing']);
    expect(
      scene.event('a', 'tool-start', { activity: 'editing' }).event('a', 'wait-start').after(25).model.cast[0]
        .pose,
    ).toBe('waiting');
  });

  it('speaks by itself only now and then, while every state is shown', () => {
    const scene = new Scene()
      .event('a', 'turn-end', { outcome: 'error' })
      .event('b', 'turn-end', { outcome: 'error' });
    expect(scene.state.cues.map(({ message, reaction }) => message ?? reaction)).toEqual([
      'error',
      'Something failed',
      'error',
    ]);
  });

  it('plays the demo through a pause, and is paused again after it', () => {
    const scene = new Scene();
    scene.model.configure({ ...scene.model.settings, paused: true });
    const texts = [{ pose: 'editing' }, undefined].map((step) => {
      scene.model.playDemo(step);
      return scene.line().text;
    });
    expect(texts).toEqual(['Demo · Editing', 'Paused']);
  });

  it('gives up the demo for a real wait', () => {
    const scene = new Scene();
    scene.model.playDemo({ pose: 'editing' });
    expect(scene.line().text).toBe('Demo · Editing');
    expect(scene.event('a', 'wait-start').line().text).toBe('1 waiting');
  });
});

describe('speech', () => {
  /** Claude works in api as process 7, and Gemini, in web, has the caption. */
  const twoAgents = (geminiDoes = 'turn-start') =>
    new Scene()
      .running(7)
      .event('a', 'turn-start', { pid: 7, project: '/api' })
      .after(SECOND)
      .event('b', geminiDoes, { agent: 'gemini', project: '/web' });

  it.each(['turn-start', 'wait-start'])("carries its speaker's name under another agent's %s", (kind) => {
    expect(twoAgents(kind).perform({ message: 'Tests are green' }, [7]).bubble).toMatchObject({
      caption: 'web · Gemini CLI',
      others: '+1 busy',
      speaker: 'api · Claude Code',
      message: 'Tests are green',
      description: expect.stringContaining('api · Claude Code: Tests are green'),
    });
  });

  it('keeps that name after its agent has left', () => {
    const scene = twoAgents().perform({ message: 'Goodbye' }, [7]).event('a', 'session-end');
    expect(scene.bubble).toMatchObject({ caption: 'web · Gemini CLI', speaker: 'api · Claude Code' });
  });

  it("of a script is the pet's own, not a working agent's", () => {
    expect(twoAgents().perform({ message: 'Deployed' }).bubble.speaker).toBe('Miso');
    expect(new Scene().perform({ message: 'Deployed' }).bubble).toMatchObject({
      caption: undefined,
      speaker: undefined,
    });
  });

  it("about a second wait names that agent, under the first one's caption", () => {
    const scene = twoAgents('wait-start')
      .after(10 * SECOND)
      .event('a', 'wait-start', { reason: 'question' });
    expect(scene.bubble).toMatchObject({ caption: 'web · Gemini CLI', speaker: 'api · Claude Code' });
  });

  it.each([undefined, 'bolt'])(
    'needs no second name when its speaker has the caption, with the pet %s',
    (pet) => {
      const scene = new Scene()
        .running(7)
        .event('a', 'turn-start', { pid: 7 })
        .perform({ message: 'Hi', pet }, [7]);
      const role = scene.after(500).model.cast.at(-1);
      expect(bubbleOf(role, scene.model.row(role.session), scene.now)).toMatchObject({
        caption: 'shop · Claude Code',
        speaker: undefined,
        message: 'Hi',
      });
    },
  );

  it('that was refused while speech was off never shows', () => {
    const scene = new Scene().window('here', { focused: true, speech: false }).perform({ message: 'Hush' });
    expect(scene.effects).toContainEqual({ type: 'not-shown', reason: 'speech_disabled' });
    expect(scene.window('here', { focused: true }).role.message).toBeUndefined();
    expect(
      scene.window('here', { focused: true, speech: false }).event('a', 'wait-start').role.message,
    ).toBeUndefined();
  });
});

describe('the status bar', () => {
  it('sums up the waits, with the longest time, and lists them', () => {
    const line = new Scene()
      .event('a', 'wait-start')
      .after(3 * MINUTE)
      .event('far', 'wait-start')
      .after(MINUTE)
      .line();
    expect(line).toEqual({
      face: 'waiting',
      text: '2 waiting · 4m',
      isWarning: true,
      tooltip: 'Claude Code · shop: Approval 4m\nClaude Code · api: Approval 1m · in window there',
    });
  });

  it("keeps this window's state beside a wait elsewhere", () => {
    expect(
      new Scene()
        .event('a', 'tool-start', { activity: 'running' })
        .after(2 * MINUTE)
        .event('far', 'wait-start')
        .line(),
    ).toMatchObject({ face: 'running', text: 'Running 2m · 1 waiting elsewhere' });
  });

  it('says "no news" rather than guess', () => {
    const scene = new Scene().event('a', 'turn-start').after(7 * MINUTE);
    expect(scene.line()).toMatchObject({ face: 'idle', text: 'No news for 7 min' });
  });

  it('speaks for a pet that is out of sight', () => {
    expect(new Scene().event('a', 'wait-start').line(false).text).toBe('1 waiting · Approval needed');
  });

  it("shows a project's name as text", () => {
    expect(new Scene().event('a', 'turn-start', { project: '/$(bug)\u001B' }).line().tooltip).toBe(
      'Claude Code · $\u200B(bug): Thinking',
    );
    expect(asNotice('[x](command:y)')).not.toContain('](');
  });
});

it('"Go to Waiting Agent" takes the longest wait, then the next, then what is unread', () => {
  const scene = new Scene()
    .event('done', 'turn-end', { outcome: 'success' })
    .event('b', 'turn-start')
    .event('a', 'wait-start')
    .after(SECOND)
    .event('b', 'wait-start')
    .after(SECOND);
  expect(
    [undefined, 'claude:a', 'claude:b'].map((visiting) => nextToVisit(scene.model.rows, visiting).id),
  ).toEqual(['a', 'b', 'a']);
  expect(nextToVisit(scene.event('a', 'wait-end').event('b', 'wait-end').after(SECOND).model.rows).id).toBe(
    'done',
  );
});

it('"Go to Waiting Agent" moves on from a result that stayed unread', () => {
  const scene = new Scene();
  for (const id of 'ab') scene.event(id, 'turn-end', { outcome: 'error' }).after(SECOND);
  expect(nextToVisit(scene.model.rows, 'claude:a').id).toBe('b');
});

it.each([
  ['wait-start', {}, 'Approval', 'is waiting for your approval.'],
  ['wait-start', { activity: 'testing' }, 'Approval · command', 'is waiting for your approval of a command.'],
  ['wait-start', { activity: 'editing' }, 'Approval · edit', 'is waiting for your approval of an edit.'],
  ['wait-start', { subject: 'tool' }, 'Approval · tool', 'is waiting for your approval of a tool.'],
  ['wait-start', { reason: 'question', activity: 'working' }, 'Question', 'has a question for you.'],
  ['wait-start', { reason: 'plan' }, 'Plan ready', 'is waiting for your answer to its plan.'],
  ['turn-end', { outcome: 'success', isHeadless: true }, 'Done · headless', 'is done.'],
  ['turn-end', { outcome: 'error' }, 'Error', 'stopped with an error.'],
  ['turn-end', { outcome: 'error', failure: 'rate-limit' }, 'Rate limit', 'stopped at a rate limit.'],
  ['turn-end', { outcome: 'error', failure: 'sign-in' }, 'Sign-in', 'stopped, and needs you to sign in.'],
])('after %s %j the row says %j, and the alert that the agent %s', (kind, more, summary, text) => {
  const { row, now, bubble } = new Scene().event('a', kind, more);
  expect([summaryOf(row, now), bubble.pill.label, alertText(row)]).toEqual([
    summary,
    summary.split(' · ')[0],
    `Claude Code · shop ${text}`,
  ]);
});

it.each([
  ['one agent', ['codex', 'codex'], [undefined, undefined]],
  ['one agent and a script', ['codex', RUN_AGENT], [undefined, undefined]],
  ['two agents and a script', ['codex', 'pi', RUN_AGENT], ['Codex', 'Pi', undefined]],
])('a list of %s names an agent only where that tells its rows apart', (_, agents, names) => {
  const rows = agents.map((agent) => ({ agent, label: 'shop' }));
  expect(rows.map((row) => agentNameAmong(rows, row))).toEqual(names);
});

it('a bare request is for the one open call, and for nothing in particular among several', () => {
  const scene = new Scene();
  for (const id of ['one', 'two']) scene.event(id, 'tool-start', { call: 'a', activity: 'running' });
  scene.event('two', 'tool-start', { call: 'b', activity: 'editing' });
  expect(
    scene
      .event('one', 'wait-start')
      .event('two', 'wait-start')
      .rows.map(({ subject }) => subject),
  ).toEqual(['command', undefined]);
});

it('the bubble counts the others that wait, and those that work', () => {
  const scene = new Scene().event('busy', 'turn-start');
  for (const id of 'abc') scene.event(id, 'wait-start');
  expect(scene.bubble.others).toBe('+2 waiting, +1 busy');
});

it('the hover adds agent, branch, folder, place, turn length and tests, as text', () => {
  const scene = new Scene().running(8, { name: 'tmux: server' }).running(7, { parent: 8 });
  scene.event('a', 'turn-start', { pid: 7, project: '/code/sh\nop' }).after(42 * SECOND);
  scene.input({ type: 'details', found: [{ session: 'claude:a', checkout: { branch: 'trunk' } }] });
  scene.event('a', 'tool-end', { activity: 'testing', verdict: 'passed' }).perform({ message: 'Green' }, [7]);
  const { row, now } = scene.event('a', 'turn-end', { outcome: 'success' });
  expect(hoverLines(row, now, { speech: true })).toEqual([
    'sh op',
    'Done · unread',
    'Agent: Claude Code',
    'Branch: trunk',
    'Folder: /code/sh\\u000aop',
    'Place: tmux',
    'Last turn: 42s',
    'Tests: passed',
    'Said: Green',
  ]);
  expect(scene.event('a', 'turn-start').row.said).toBeUndefined();
});

it.each([
  [{}, { window: 'api' }, 'the window "api"'],
  [{}, { pane: { address: 'work:2' } }, 'in tmux, at work:2'],
  [{}, { maybeAt: 'work:2' }, 'or in tmux at work:2'],
  [{}, { job: {} }, 'in the background'],
  [{ hasEnded: true, cwd: '/code/shop' }, {}, 'It ran in /code/shop'],
  [{ process: { pid: 7, host: 'screen' } }, {}, 'in screen, as process 7'],
  [{ process: { pid: 7 } }, {}, 'outside this editor, as process 7'],
  [{}, {}, "the agent's own panel"],
])('a jump to %j that ends in %j says %j', (row, notice, text) => {
  expect(notReachedText({ agent: 'pi', label: 'shop', ...row }, notice)).toContain(text);
});

it('a rename is refused when it is too long or taken', () => {
  const rows = [
    { key: 'a', label: 'api' },
    { key: 'b', label: 'web' },
  ];
  expect(
    ['', 'api', '猫'.repeat(60), ' web ', 'x'.repeat(61)].map((name) => nameProblem(name, 'a', rows)),
  ).toEqual([
    ...Array(3).fill(undefined),
    expect.stringContaining('Another session'),
    expect.stringContaining('at most 60'),
  ]);
});

it('a jump only moves on while the user is evidently still at the last wait', () => {
  const row = { key: 'a', since: 1, place: { terminal: 7 } };
  const visiting = ({ rows = [row], now = 200, ...signs }) =>
    stillVisiting({ row, at: 100 }, rows, { activeTerminal: 7, editorUsedAt: 0, ...signs }, now);
  const changes = [
    { editorUsedAt: 150 },
    { activeTerminal: 8 },
    { activeTerminal: 8, terminalUsedAt: 150 },
    { now: MINUTE },
    { rows: [{ ...row, since: 150 }] },
  ];
  expect([visiting({}), changes.flatMap((change) => visiting(change) ?? [])]).toEqual(['a', []]);
  // The key is pressed again before the editor has told of the first jump.
  expect(visiting({ activeTerminal: 8, terminalUsedAt: 50 })).toBe('a');
});

it("an alert's button says when the wait is over, or the agent gone", () => {
  const scene = new Scene().event('a', 'wait-start');
  const { row } = scene;
  expect(
    [scene.row, scene.event('a', 'wait-end').row, undefined].map((now) => outdatedText(row, now)),
  ).toEqual([
    undefined,
    'Claude Code · shop is no longer waiting.',
    'Claude Code · shop is no longer running, or was dismissed.',
  ]);
});

it('a turn that ends on failing tests says so first everywhere, and nothing celebrates', () => {
  const scene = new Scene()
    .event('a', 'tool-end', { activity: 'testing', verdict: 'failed' })
    .event('a', 'turn-end', { outcome: 'success' });
  expect(scene.role.pose).toBe('error');
  expect([summaryOf(scene.row, scene.now), alertText(scene.row), severityOf(scene.row)]).toEqual([
    'Tests failed',
    'Tests failed: Claude Code · shop has stopped.',
    'Error',
  ]);
  expect([scene.after(5 * SECOND).bubble.pill, scene.line()]).toMatchObject([
    { kind: 'error', label: 'Tests failed' },
    { face: 'error', text: 'Tests failed' },
  ]);
});

it.each(['linux', 'darwin', 'win32'])(
  'a notification on %s never makes its text part of a script or a flag',
  (platform) => {
    const text = '-"; $(x)';
    const args = notificationPrograms({ platform, env: {} }, text).at(-1);
    expect(
      args.filter((arg, index) => arg.includes(text) && (arg !== text || args[index - 1] !== '--')),
    ).toEqual([]);
  },
);

describe('a burst of alerts', () => {
  /** Gives the ids that have been shown since it was last asked. */
  function alertAll(scene, ids, editorIsReady = Promise.resolve()) {
    const shown = [];
    new AlertPacer(scene.after(500).model, ({ id }) => {
      shown.push(id);
      return editorIsReady;
    });
    for (const id of ids) scene.model.hear({ type: 'alert', session: `claude:${id}` });
    return () => shown.splice(0);
  }

  it('gives each open wait a toast, and leaves one of every three to other notifications', async () => {
    const scene = new Scene().event('done', 'turn-end', { outcome: 'success' });
    for (const id of 'abcde') scene.event(id, 'wait-start');
    const shown = alertAll(scene, ['done', ...'abcde']);
    expect(shown()).toEqual(['done', 'a']);
    await vi.advanceTimersByTimeAsync(800);
    scene.event('b', 'wait-end').after(100);
    expect(shown()).toEqual([]);
    await vi.advanceTimersByTimeAsync(100);
    expect(shown()).toEqual(['c', 'd']);
    await vi.advanceTimersByTimeAsync(SECOND);
    expect(shown()).toEqual(['e']);
  });

  it('holds failures too, behind the waits, unless their agent has gone on', async () => {
    const scene = new Scene();
    for (const id of ['a', 'b', 'c']) scene.event(id, 'turn-end', { outcome: 'success' });
    for (const id of ['broken', 'retried']) scene.event(id, 'turn-end', { outcome: 'error' });
    scene.event('red', 'turn-start').event('red', 'tool-end', { activity: 'testing', verdict: 'failed' });
    scene.event('red', 'turn-end', { outcome: 'success' }).event('asks', 'wait-start');
    const shown = alertAll(scene, ['a', 'b', 'c', 'broken', 'retried', 'red', 'asks']);
    expect(shown()).toEqual(['a', 'b', 'c']);
    await vi.advanceTimersByTimeAsync(800);
    scene.event('retried', 'turn-start').after(100);
    await vi.advanceTimersByTimeAsync(100);
    expect(shown()).toEqual(['asks', 'broken']);
    await vi.advanceTimersByTimeAsync(SECOND);
    expect(shown()).toEqual(['red']);
  });

  it('counts its pause from when a busy editor has taken the toasts', async () => {
    const scene = new Scene();
    for (const id of 'abc') scene.event(id, 'wait-start');
    const shown = alertAll(scene, 'abc', new Promise((resolve) => setTimeout(resolve, 2500)));
    await vi.advanceTimersByTimeAsync(2900);
    expect(shown()).toEqual(['a', 'b']);
    await vi.advanceTimersByTimeAsync(100);
    expect(shown()).toEqual(['c']);
  });
});
