import { describe, expect, it } from 'vitest';
import { step } from '../../../../extension/hub/core/step';
import { WATCHED_MS } from '../../../../extension/hub/protocol';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';

const ACTIVE = { focused: true, terminals: [{ pid: 7 }], activeTerminal: 7 };

it('a wait alerts once, after 3 s, in the window that has the focus', () => {
  const story = new Story().window('own', { folders: ['/shop'] }).window('front', { focused: true });
  story.event('s', 'wait-start', { project: '/shop', call: 'c' }).event('s', 'wait-start', { call: 'c' });
  expect(story.after(3 * SECOND - 1).alerts).toEqual([]);
  expect(story.after(1).alerts).toEqual(['claude:s in front']);
  expect(story.after(5 * MINUTE).alerts).toHaveLength(1);
});

it('follows the view that shows its row', () => {
  const { state, now } = new Story().window('here').event('s', 'turn-end', { outcome: 'error' });
  const types = step(state, { type: 'tick' }, now).effects.map(({ type }) => type);
  expect(types.filter((type) => type === 'publish' || type === 'send')).toEqual(['publish', 'send']);
});

it('a wait that resolves itself does not alert', () => {
  const story = new Story()
    .window('here')
    .event('s', 'wait-start', { call: 'c' })
    .after(2 * SECOND);
  expect(story.event('s', 'wait-end', { call: 'c' }).after(MINUTE).alerts).toEqual([]);
});

it('the next of two waits alerts in its turn, with its own age', () => {
  const story = new Story().window('here').event('s', 'wait-start', { call: 'a' }).after(MINUTE);
  const askedAt = story.event('s', 'wait-start', { call: 'b' }).now;
  story.after(MINUTE).event('s', 'wait-end', { call: 'a' }).after(SECOND);
  expect([story.alerts.length, story.row.since]).toEqual([2, askedAt]);
});

describe('in the active terminal of the focused window', () => {
  const prompted = () =>
    new Story().running(7).window('here', ACTIVE).event('s', 'turn-start', { pid: 7 }).after(SECOND);

  it.each([
    ['wait-start', {}],
    ['turn-end', { outcome: 'success' }],
  ])('a %s alerts and is unread when the user has gone on to a file', (kind, more) => {
    const story = prompted();
    story.window('here', { ...ACTIVE, editorUsedAt: story.now }).event('s', kind, more);
    expect([story.after(3 * SECOND).alerts.length, story.row.unread]).toEqual([1, true]);
  });

  it('a wait alerts as any other when nothing shows that the user is there', () => {
    expect(
      prompted()
        .after(MINUTE)
        .event('s', 'wait-start')
        .after(3 * SECOND).alerts,
    ).toHaveLength(1);
  });

  it('a wait just after the prompt alerts later, and once', () => {
    const story = prompted().event('s', 'wait-start');
    expect(story.after(WATCHED_MS - 2 * SECOND).alerts).toEqual([]);
    expect([story.after(SECOND).alerts.length, story.after(5 * MINUTE).alerts.length]).toEqual([1, 1]);
  });

  it.each([
    ['leaves the window', () => ({ focused: false })],
    ['goes to another terminal', () => ({ activeTerminal: 8 })],
    ['types in a file', (now) => ({ editorUsedAt: now })],
  ])('a delayed alert comes as soon as the user %s', (_, change) => {
    const story = prompted()
      .event('s', 'wait-start')
      .after(5 * SECOND);
    expect(story.window('here', { ...ACTIVE, ...change(story.now) }).after(100).alerts).toHaveLength(1);
  });

  it('waits that the user keeps answering never alert', () => {
    const story = prompted();
    for (const call of 'abcdef')
      story
        .event('s', 'wait-start', { call })
        .after(10 * SECOND)
        .event('s', 'wait-end', { call });
    expect(story.alerts).toEqual([]);
  });

  it('going to the terminal reads a result', () => {
    const story = prompted().event('s', 'turn-end', { outcome: 'success' }).after(SECOND);
    story.window('here', { ...ACTIVE, terminalUsedAt: story.now }).after(MINUTE);
    expect([story.alerts, story.row.unread]).toEqual([[], false]);
  });
});

describe('a dismissed row', () => {
  const dismissed = (state = 'thinking') =>
    new Story()
      .window('here')
      .event('s', 'turn-start', { turn: 't' })
      .input({ type: 'dismiss', session: 'claude:s', state });

  it('stays away while it works, and comes back with its next wait', () => {
    const story = dismissed().event('s', 'tool-start', { turn: 't' });
    expect(story.rows).toEqual([]);
    story.event('s', 'wait-start', { turn: 't' }).after(3 * SECOND);
    expect([story.row.state, story.alerts.length]).toEqual(['waiting', 1]);
  });

  it('comes back with its result, or its next turn', () => {
    expect(dismissed().event('s', 'turn-end', { outcome: 'error' }).row.state).toBe('error');
    expect(dismissed().event('s', 'turn-start', { turn: 'next' }).row.state).toBe('thinking');
  });

  it('keeps a wait that began as the user clicked, but not one that they saw', () => {
    const story = dismissed().event('s', 'wait-start');
    const dismiss = (state) => story.input({ type: 'dismiss', session: 'claude:s', state }).rows.length;
    expect([dismiss('thinking'), dismiss('waiting'), story.after(MINUTE).alerts]).toEqual([1, 0, []]);
  });
});

it('an alert that is due while no window is attached waits for one', () => {
  const story = new Story().event('s', 'wait-start').after(MINUTE);
  expect([story.alerts, story.window('late').after(SECOND).alerts]).toEqual([[], ['claude:s in late']]);
});

it.each([
  [5, { minTurnSeconds: 30 }, 0],
  [40, { minTurnSeconds: 30 }, 1],
  [40, { minTurnSeconds: 30, paused: true }, 0],
])('a turn of %i seconds, in a window with %j, alerts %i times and is unread', (seconds, settings, count) => {
  const story = new Story()
    .window('here', settings)
    .event('s', 'turn-start')
    .after(seconds * SECOND);
  story.event('s', 'turn-end', { outcome: 'success' }).after(SECOND);
  expect([story.alerts.length, story.row.unread]).toEqual([count, true]);
});

it('a snooze holds alerts back until it ends, but not the unread mark', () => {
  const story = new Story().window('here');
  story
    .input({ type: 'snooze', until: story.now + HOUR })
    .event('a', 'turn-end', { outcome: 'error' })
    .after(HOUR);
  expect([story.alerts, story.row.unread]).toEqual([[], true]);
  expect(story.event('b', 'turn-end', { outcome: 'error' }).after(SECOND).alerts).toEqual([
    'claude:b in here',
  ]);
});

it.each([
  ['a snooze', (story) => story.input({ type: 'snooze', until: story.now + HOUR })],
  ['a pause', (story) => story.window('here', { paused: true })],
])('a wait that outlasts %s alerts then', (_, holdBack) => {
  const story = holdBack(new Story().window('here'))
    .running(7)
    .event('s', 'wait-start', { agent: 'pi', pid: 7 });
  expect(story.after(HOUR - SECOND).alerts).toEqual([]);
  story.window('here').after(2 * SECOND);
  expect([story.alerts.length, story.view.snoozedUntil]).toEqual([1, undefined]);
});

it('going to a wait tells its own window and marks it read, but it still alerts if left unanswered', () => {
  const story = new Story().window('here', { focused: true }).window('there', { folders: ['/shop'] });
  story
    .event('s', 'wait-start', { project: '/shop' })
    .input({ type: 'reveal', session: 'claude:s' })
    .after(MINUTE);
  expect([story.sent, story.row.unread]).toEqual([
    [
      { window: 'there', type: 'reveal', session: 'claude:s' },
      { window: 'here', type: 'alert', session: 'claude:s' },
    ],
    false,
  ]);
});
