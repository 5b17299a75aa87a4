import { expect, it } from 'vitest';
import { restore } from '../../../../extension/hub/core/restore';
import { fromSaved, toSaved } from '../../../../extension/hub/saved-state';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';

const SENDER = { pushAfterSeconds: 60 };
const pushes = ({ sent }) =>
  sent.filter(({ type }) => type === 'push').map(({ window, session }) => `${session} by ${window}`);
const waiting = () => new Story().window('here', SENDER).event('s', 'wait-start', { call: 'a' });

function nextHub({ state, now }, source) {
  const saved = fromSaved(JSON.parse(JSON.stringify(toSaved(state, now))));
  return new Story({
    state: restore({ [source]: saved, inboxOpenSince: 0 }, now + MINUTE),
    now: now + MINUTE,
  }).window('next', SENDER);
}

it('an unseen wait is pushed once, on time, by one of the windows that have an address', () => {
  const story = waiting().window('also', SENDER).window('front', { focused: true });
  expect(pushes(story.after(MINUTE - 1))).toEqual([]);
  expect(pushes(story.after(1))).toEqual(['claude:s by here']);
  expect(pushes(story.input({ type: 'window-left', window: 'here' }).after(10 * MINUTE))).toHaveLength(1);
});

it.each([
  ['answered', (story) => story.event('s', 'wait-end', { call: 'a' })],
  ['seen', (story) => story.input({ type: 'mark-read', session: 'claude:s' })],
  ['dismissed', (story) => story.input({ type: 'dismiss', session: 'claude:s' })],
  ['over with its session', (story) => story.event('s', 'session-end')],
  ['left without an address', (story) => story.window('here')],
])('a wait that is %s first is not pushed', (_, act) => {
  expect(pushes(act(waiting().after(MINUTE - SECOND)).after(10 * MINUTE))).toEqual([]);
});

it.each(['success', 'error'])('a turn that ends in %s is not pushed', (outcome) => {
  const story = new Story().window('here', SENDER).event('s', 'turn-start').after(MINUTE);
  expect(pushes(story.event('s', 'turn-end', { outcome }).after(10 * MINUTE))).toEqual([]);
});

it('the next of two waits gets its own time, from the answer to the first', () => {
  const story = waiting()
    .after(SECOND)
    .event('s', 'wait-start', { call: 'b' })
    .after(2 * MINUTE);
  expect(pushes(story.event('s', 'wait-end', { call: 'a' }).after(MINUTE - 1))).toHaveLength(1);
  expect(pushes(story.after(1))).toHaveLength(2);
});

it('a snooze and a pause only delay it', () => {
  const snoozed = waiting();
  snoozed.input({ type: 'snooze', until: snoozed.now + 5 * MINUTE });
  expect(pushes(snoozed.after(5 * MINUTE - 1))).toEqual([]);
  expect(pushes(snoozed.after(1))).toHaveLength(1);

  const paused = waiting().window('here', { ...SENDER, paused: true });
  expect(pushes(paused.after(5 * MINUTE))).toEqual([]);
  expect(pushes(paused.window('here', SENDER).after(SECOND))).toHaveLength(1);
});

it.each(['handedOver', 'stored'])('a hub with the %s state pushes only what the last had not', (source) => {
  const story = waiting().after(MINUTE).event('later', 'wait-start').after(SECOND);
  const next = nextHub(story, source);
  expect(pushes(next.after(10 * MINUTE))).toEqual(['claude:later by next']);
});

it('is saved and handed over before it is asked for', () => {
  const { effects } = waiting()
    .after(MINUTE - 1)
    .setClock(HOUR + MINUTE)
    .input({ type: 'tick' });
  const types = effects.map(({ type }) => type).filter((type) => ['publish', 'save', 'send'].includes(type));
  expect(types).toEqual(['publish', 'save', 'send']);
});

it('is not held up by a clock that jumped back', () => {
  const story = nextHub(new Story({ now: 5 * HOUR }), 'handedOver')
    .after(SECOND)
    .setClock(HOUR);
  expect(pushes(story.event('s', 'wait-start').input({ type: 'tick' }).after(MINUTE))).toHaveLength(1);
});
