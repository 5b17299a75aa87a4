import { describe, expect, it } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';

const ENDS = {
  'says so': (story) => story.event('s', 'session-end'),
  'just exits': (story) => story.processes.delete(7),
};

function ended({ outcome, ms = SECOND, isHeadless = true, how = 'says so' }) {
  const story = new Story().window('here', { minTurnSeconds: 30 }).running(7);
  story.event('s', 'turn-start', { pid: 7, turn: 't', isHeadless, project: '/shop' }).after(ms);
  ENDS[how](story.event('s', 'turn-end', { outcome, turn: 't', failure: 'rate-limit' }));
  story.processes.delete(7);
  return story.after(10 * SECOND);
}

describe('a headless run', () => {
  it.each(Object.keys(ENDS))('that fails and %s stays until it is read, and costs no timer', (how) => {
    const story = ended({ outcome: 'error', how }).after(2 * DAY);
    expect(story.rows).toMatchObject([
      { state: 'error', reason: 'rate-limit', isHeadless: true, hasEnded: true },
    ]);
    expect(story.wakeAt).toBe(Number.POSITIVE_INFINITY);
    expect(story.input({ type: 'mark-read', session: 'claude:s' }).rows).toEqual([]);
  });

  it('that succeeds stays, with an alert, only after a long turn', () => {
    const [short, long] = [SECOND, MINUTE].map((ms) => ended({ outcome: 'success', ms }));
    expect([short.rows.length, short.alerts, long.rows.length, long.alerts]).toEqual([
      0,
      [],
      1,
      ['claude:s in here'],
    ]);
  });

  it.each([
    [true, ['error']],
    [undefined, []],
  ])('of Gemini has failed when it ends in the middle of its turn (headless: %s)', (isHeadless, states) => {
    const story = new Story().window('here');
    for (const kind of ['turn-start', 'session-end']) story.event('s', kind, { agent: 'gemini', isHeadless });
    expect(story.rows.map(({ state }) => state)).toEqual(states);
  });

  it('of Claude has failed when it rests and ends without a stop, and may tell why after that', () => {
    const story = new Story().window('here').running(7);
    story.event('s', 'turn-start', { pid: 7, isHeadless: true, statusPath: '/sessions' }).after(SECOND);
    story.writeStatus({ sessionId: 's', status: 'idle' }).after(SECOND).event('s', 'session-end');
    expect(story.event('s', 'turn-end', { outcome: 'error', failure: 'sign-in' }).rows).toMatchObject([
      { state: 'error', reason: 'sign-in', hasEnded: true },
    ]);
  });

  it('of Copilot gets the kind of its failure from a line that is logged after its end', () => {
    const story = new Story().window('here').running(7);
    const own = { agent: 'copilot', pid: 7, isHeadless: true, statusPath: '/log' };
    story
      .event('s', 'turn-start', own)
      .after(SECOND)
      .event('s', 'session-end', { ...own, outcome: 'error' });
    const timestamp = new Date(story.after(100).now).toISOString();
    story.write({ type: 'session.error', timestamp, data: { statusCode: 401 } });
    expect(story.after(MINUTE).row.reason).toBe('sign-in');
    expect(story.wakeAt).toBe(Number.POSITIVE_INFINITY);
  });

  it('that is killed has failed, unless its own word of success was only late', () => {
    const story = new Story()
      .window('here')
      .running(7)
      .event('s', 'turn-start', { pid: 7, isHeadless: true });
    story.processes.delete(7);
    expect(story.after(SECOND).rows).toMatchObject([{ state: 'error', hasEnded: true }]);
    expect(story.event('s', 'turn-end', { outcome: 'success' }).rows).toEqual([]);
  });

  it('that has stopped and only waited for a subagent has not failed', () => {
    const story = new Story().window('here').event('s', 'turn-start', { isHeadless: true });
    story
      .event('s', 'turn-end', { outcome: 'success', children: ['c'] })
      .event('s', 'child-end', { child: 'c' });
    expect(story.event('s', 'session-end').rows).toEqual([]);
  });

  it('that has ended is shown in its terminal, unless another session is there by now', () => {
    const story = new Story().window('here', { terminals: [{ pid: 5 }], confirmsJumps: true }).running(5);
    story.running(7, { parent: 5 }).event('s', 'turn-start', { agent: 'run', pid: 7, isHeadless: true });
    story.event('s', 'session-end', { agent: 'run', outcome: 'error' });
    const jump = () => story.input({ type: 'reveal', session: 'run:s', from: 'here' }).sent.at(-1).type;
    expect(jump()).toBe('reveal');
    story.running(8, { parent: 5 }).event('next', 'wait-start', { pid: 8 });
    expect(jump()).toBe('not-reached');
  });

  it('is unlike an agent that the user quit after its error', () => {
    expect(ended({ outcome: 'error', isHeadless: false }).rows).toEqual([]);
  });

  it('keeps its failure through a late event, and its name when it is resumed', () => {
    const story = ended({ outcome: 'error' }).event('s', 'tool-start', { turn: 't' });
    expect(story.row).toMatchObject({ state: 'error', hasEnded: true });
    story
      .running(8)
      .event('s', 'session-start', { origin: 'resumed', pid: 8, project: '/shop' })
      .after(MINUTE);
    expect(story.rows).toMatchObject([
      { label: 'shop', state: 'idle', isHeadless: undefined, hasEnded: undefined },
    ]);
  });
});

it('"openpets run" is nobody\'s subagent, and hides no agent that it wraps', () => {
  const story = new Story().window('here').running(2).running(3, { parent: 2 }).running(4, { parent: 3 });
  story.event('outer', 'turn-start', { pid: 2 }).event('run', 'tool-start', { agent: 'run', pid: 3 });
  expect(story.rows.map(({ id }) => id)).toEqual(['outer', 'run']);
  story.event('outer', 'session-end').event('inner', 'wait-start', { pid: 4 });
  expect(story.rows.map(({ id }) => id)).toEqual(['inner', 'run']);
});

it("a short run that fails as an agent's tool leaves no row", () => {
  const story = new Story().window('here').running(2).running(3, { parent: 2 });
  story
    .event('agent', 'turn-start', { pid: 2 })
    .event('s', 'tool-start', { agent: 'run', pid: 3, isHeadless: true });
  expect(
    story.event('s', 'session-end', { agent: 'run', outcome: 'error' }).rows.map(({ id }) => id),
  ).toEqual(['agent']);
});
