import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { EVENT_KINDS } from '../../../../agents/sessions/event';
import { restore } from '../../../../extension/hub/core/restore';
import { step } from '../../../../extension/hub/core/step';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { translateWith } from '../../../../pets/base/l10n';
import { reportOf, Story } from '../../../support/story';
import { fc } from '../../../support/testing';

function frozen(value) {
  if (value instanceof Object && !Object.isFrozen(value)) Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

it('gives the same for the same, changes nothing that it is given, and reads no clock', () => {
  const [session, key] = [fc.constantFrom('a', 'b'), fc.constantFrom('codex:a', 'codex:b')];
  const event = fc.record({
    ...{ agent: fc.constant('codex'), session, kind: fc.constantFrom(...EVENT_KINDS), pid: fc.constant(7) },
    ...{ outcome: fc.constantFrom('success', 'error'), statusPath: fc.constant('/log') },
  });
  const input = fc.oneof(
    { weight: 4, arbitrary: event.map((heard) => ({ type: 'event', event: heard })) },
    fc.record({ type: fc.constantFrom('reveal', 'dismiss', 'mark-read'), session: key }),
    fc.constantFrom(
      { type: 'tick' },
      { type: 'report', report: reportOf('here') },
      { type: 'window-left', window: 'here' },
      { type: 'perform', caller: { lineage: [7] }, reaction: 'waving', message: 'Hi' },
      { type: 'hold-lease', lease: { id: 'l', requestedPetId: 'bolt', caller: { lineage: [] } } },
    ),
  );
  const clocks = [vi.spyOn(Date, 'now'), vi.spyOn(performance, 'now')];
  onTestFinished(() => vi.restoreAllMocks());
  const reads = () => clocks.map(({ mock }) => mock.calls.length);
  fc.assert(
    fc.property(fc.array(fc.tuple(input, fc.nat(4000)), { maxLength: 30 }), (inputs) => {
      const story = new Story().running(7);
      for (const [next, ms] of inputs) {
        const before = reads();
        const [first, second] = [1, 2].map(() => step(frozen(story.state), frozen(next), story.now));
        expect([reads(), second]).toEqual([before, first]);
        story.input(next).after(ms);
      }
    }),
  );
});

it('publishes the first change at once, gathers a burst, and is at rest once the last session is over', () => {
  const story = new Story().window('here').running(7).after(SECOND);
  const start = story.published;
  expect(story.event('s', 'turn-start', { pid: 7 }).after(0).published).toBe(start + 1);
  for (let call = 0; call < 100; call += 1) story.event('s', 'tool-start', { call: `${call}` }).after(1);
  expect(story.after(SECOND).published - start).toBeLessThan(8);
  const { published } = story;
  expect(story.after(MINUTE).published).toBe(published);
  story.processes.delete(7);
  expect([story.after(2 * SECOND).rows, story.wakeAt]).toEqual([[], Number.POSITIVE_INFINITY]);
});

it('soon notices an agent that is killed as its turn ends', () => {
  const story = new Story()
    .running(7)
    .event('s', 'turn-start', { pid: 7 })
    .after(SECOND)
    .event('s', 'turn-end');
  story.processes.delete(7);
  expect(story.after(400).rows).toEqual([]);
});

it('shows a wait although the translation of its line is refused as speech', () => {
  translateWith(() => 'https://example.invalid');
  onTestFinished(() => translateWith((message) => message));
  const story = new Story().window('here').event('s', 'wait-start');
  expect(story.view.windows[0].roles).toMatchObject([{ state: 'waiting', message: undefined }]);
});

it('plays out the error of a headless Codex that only its log tells of, although the row goes at once', () => {
  const story = new Story().window('here').event('s', 'turn-start', { agent: 'codex', statusPath: '/log' });
  const timestamp = new Date(story.now).toISOString();
  story.write({ timestamp, type: 'event_msg', payload: { type: 'task_complete', error: {} } });
  story.event('s', 'session-end', { agent: 'codex' });
  expect([story.rows, story.view.windows[0].roles[0].pose]).toEqual([[], 'error']);
});

describe("Codex's approval is seen from a child process", () => {
  it.each([
    ['that began after the wait and has lasted', true, { after: 1000 }, 'running'],
    ['but not one that came with the request', true, { after: 100 }, 'waiting'],
    ['or has only just begun', true, { after: 2800 }, 'waiting'],
    ["of its daemon that has the session's id", false, { after: 1000, namesSession: true }, 'running'],
    ["but not one of another session's", false, { after: 1000 }, 'waiting'],
  ])('%s', (_, hasTerminal, { after, namesSession = false }, state) => {
    const story = new Story().running(7, { hasTerminal });
    const command = { agent: 'codex', activity: 'running', pid: 7 };
    story.event('s', 'tool-start', { ...command, call: 'c' }).event('s', 'wait-start', command);
    story.childProcesses = [{ startedAt: story.now + after, namesSession }];
    expect(story.after(3 * SECOND).row.state).toBe(state);
  });

  it.each([
    ['turn-end', 0, 'running'],
    ['turn-start', 0, 'waiting'],
    ['turn-end', 1, 'waiting'],
  ])(
    "whose environment is hidden, after a %s of the daemon's other session, beside %i of a stranger's: %s",
    (kind, strangers, state) => {
      const story = new Story().running(7, { hasTerminal: false });
      const command = { agent: 'codex', activity: 'running', pid: 7 };
      story
        .event('other', 'turn-start', command)
        .event('other', kind, { ...command, outcome: 'success' })
        .after(10 * SECOND);
      story.event('s', 'tool-start', { ...command, call: 'c' }).event('s', 'wait-start', command);
      const startedAt = story.now + SECOND;
      story.childProcesses = [{ startedAt }, ...Array(strangers).fill({ startedAt, namesSession: false })];
      const stateAfter = (ms) => story.after(ms).rows.find(({ id }) => id === 's').state;
      expect([3 * SECOND, 4 * SECOND].map(stateAfter)).toEqual(['waiting', state]);
    },
  );
});

describe('a new hub', () => {
  const savedBy = ({ state, now }) => ({
    state: { sessions: state.sessions, cues: state.cues, leases: state.leases },
    at: now,
  });
  const startedWith = (stored, handedOver, now, inboxOpenSince = undefined) =>
    new Story({ state: restore({ stored, handedOver, inboxOpenSince }, now), now }).window('here');

  it('keeps a wait over a reload, and alerts for it', () => {
    const saved = savedBy(new Story().event('s', 'wait-start'));
    const story = startedWith(saved, undefined, saved.at + 10 * SECOND).after(SECOND);
    expect([story.row, story.alerts]).toMatchObject([
      { state: 'waiting', since: saved.at },
      ['claude:s in here'],
    ]);
  });

  it('alerts again for a wait after an absence, but not after a reload', () => {
    const saved = savedBy(new Story().window('here').event('s', 'wait-start').after(MINUTE));
    const alertsAfter = (ms) => startedWith(saved, undefined, saved.at + ms, 0).after(MINUTE).alerts.length;
    expect([alertsAfter(10 * SECOND), alertsAfter(HOUR)]).toEqual([0, 1]);
  });

  it('sends an alert that is due to the window that has the focus, although another reports first', () => {
    const saved = savedBy(new Story().event('s', 'wait-start').after(MINUTE));
    const story = startedWith(undefined, saved, saved.at).after(100).window('front', { focused: true });
    expect(story.after(SECOND).alerts).toEqual(['claude:s in front']);
  });

  it('no longer says that tests passed, when an edit may have gone unheard', () => {
    const saved = savedBy(new Story().event('s', 'tool-end', { activity: 'testing', verdict: 'passed' }));
    const testsOf = (...sources) => startedWith(...sources, saved.at + SECOND, 0).row.tests;
    expect([testsOf(saved, undefined), testsOf(undefined, saved)]).toEqual([undefined, 'passed']);
  });

  it.each([
    ['wait-start', 'idle'],
    ['tool-start', 'working'],
  ])('has no news of a %s after an absence with no inbox, and the pet rests', (kind, state) => {
    const saved = savedBy(new Story().event('s', kind));
    const { row, view } = startedWith(saved, undefined, saved.at + HOUR);
    expect([row, view.windows[0].roles]).toMatchObject([
      { state, noNewsSince: saved.at },
      [{ pose: 'idle' }],
    ]);
  });

  it("asks an agent's log before it gives up on a session with no process", () => {
    const saved = savedBy(new Story().event('s', 'turn-start', { agent: 'codex', statusPath: '/log' }));
    const story = startedWith(saved, undefined, saved.at + HOUR);
    story.write({ type: 'event_msg', payload: { type: 'token_count' } });
    expect(story.after(SECOND).row).toMatchObject({ state: 'thinking', noNewsSince: undefined });
  });

  it("takes the newer of the file and its window's copy", () => {
    const story = new Story().event('s', 'turn-start');
    const [older, newer] = [savedBy(story), savedBy(story.after(SECOND).event('s', 'wait-start'))];
    for (const [stored, handedOver] of [
      [older, newer],
      [newer, older],
    ])
      expect(startedWith(stored, handedOver, story.now).row.state).toBe('waiting');
  });

  it('keeps a leased pet on stage until its next heartbeat', () => {
    const lease = { id: 'l', requestedPetId: 'bolt', caller: { lineage: [] } };
    const saved = savedBy(new Story().input({ type: 'hold-lease', lease }));
    expect(startedWith(undefined, saved, saved.at + HOUR).view.otherPets).toMatchObject([{ id: 'bolt' }]);
  });
});
