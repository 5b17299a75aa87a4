import { expect, it } from 'vitest';
import { step } from '../../../../extension/hub/core/step';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';

const WATCHING = { focused: true, terminals: [{ pid: 7 }], activeTerminal: 7 };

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

it('a wait that resolves itself, or in the watched terminal, does not alert', () => {
  const story = new Story().running(7).window('here', WATCHING);
  story
    .event('watched', 'wait-start', { pid: 7 })
    .event('brief', 'wait-start', { call: 'c' })
    .after(2 * SECOND);
  expect(story.event('brief', 'wait-end', { call: 'c' }).after(MINUTE).alerts).toEqual([]);
  expect(story.row).toMatchObject({ id: 'watched', state: 'waiting', unread: false });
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

it('going to a session tells its own window, marks it read, and waives its alert', () => {
  const story = new Story().window('here', { focused: true }).window('there', { folders: ['/shop'] });
  story
    .event('s', 'wait-start', { project: '/shop' })
    .input({ type: 'reveal', session: 'claude:s' })
    .after(MINUTE);
  expect([story.sent, story.row.unread]).toEqual([
    [{ window: 'there', type: 'reveal', session: 'claude:s' }],
    false,
  ]);
});
