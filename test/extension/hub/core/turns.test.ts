import { describe, expect, it } from 'vitest';
import { turnFacts } from '../../../../extension/history/turn-text';
import { restore } from '../../../../extension/hub/core/restore';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { play, runsOf } from '../../../agents/replay';
import { Story } from '../../../support/story';

const SHOP = { project: '/code/shop' };
const begun = (more = {}) =>
  new Story()
    .running(10)
    .window('w', { focused: true, terminals: [{ pid: 5 }] })
    .event('a', 'turn-start', { ...SHOP, turn: 't1', pid: 10, ...more });
const lastOf = (story) => [...new Map(story.turnNews.map(({ turn }) => [turn.id, turn])).values()];
const moments = (story) => story.turnNews.flatMap(({ is }) => (is === 'changed' ? [] : is));

const factsOf = (story) => lastOf(story).map((turn) => turnFacts(turn).join(' · '));

/** The next hub, with none of the processes that the last one knew. */
function reopened({ state, now }, laterMs) {
  const restored = restore({ stored: { state, at: now }, inboxOpenSince: 0 }, now + laterMs);
  return new Story({ state: restored, now: now + laterMs });
}

describe('the record of a turn', () => {
  it('has when, how long, each wait, the tests, the outcome and what was said', () => {
    const story = begun()
      .after(MINUTE)
      .event('a', 'wait-start', { call: 'c', reason: 'question', turn: 't1' })
      .after(4 * MINUTE)
      .event('a', 'tool-end', { call: 'c', activity: 'testing', verdict: 'failed', turn: 't1' })
      .perform({ message: 'I need a decision' }, [11, 10])
      .after(SECOND)
      .event('a', 'turn-end', { outcome: 'success', turn: 't1' })
      .after(MINUTE);
    expect(moments(story)).toEqual(['begun', 'over']);
    expect(lastOf(story)).toMatchObject([
      {
        ...{ agent: 'claude', session: 'a', label: 'shop', cwd: '/code/shop' },
        ...{ startedAt: HOUR, endedAt: HOUR + 5 * MINUTE + SECOND, outcome: 'success', tests: 'failed' },
        ...{ waitedMs: 4 * MINUTE, waits: [{ reason: 'question', at: HOUR + MINUTE, ms: 4 * MINUTE }] },
        said: 'I need a decision',
      },
    ]);
  });

  it('leaves the waits, tests and words of the turn before behind', () => {
    const story = begun()
      .event('a', 'wait-start', { call: 'c', turn: 't1' })
      .after(SECOND)
      .event('a', 'tool-end', { call: 'c', activity: 'testing', verdict: 'failed', turn: 't1' })
      .perform({ message: 'Stuck' }, [10])
      .event('a', 'turn-end', { outcome: 'success', turn: 't1' })
      .after(MINUTE)
      .event('a', 'turn-start', { turn: 't2' })
      .event('a', 'turn-end', { outcome: 'error', failure: 'rate-limit', turn: 't2' });
    expect(lastOf(story)[1]).toMatchObject({
      ...{ outcome: 'error', failure: 'rate-limit' },
      ...{ waitedMs: 0, waits: [], tests: undefined, said: undefined },
    });
  });

  it('counts the time in which two requests were open once, and every wait in the total', () => {
    const story = begun()
      .event('a', 'wait-start', { call: 'x', child: 'one' })
      .after(10 * SECOND)
      .event('a', 'wait-start', { call: 'y', child: 'two' })
      .after(10 * SECOND)
      .event('a', 'tool-end', { call: 'x', child: 'one' })
      .after(10 * SECOND)
      .event('a', 'tool-end', { call: 'y', child: 'two' });
    expect(lastOf(story)[0].waitedMs).toBe(30 * SECOND);
    for (let index = 0; index < 30; index += 1) {
      const call = { call: `c${index}`, turn: 't1' };
      story.event('a', 'wait-start', call).after(SECOND).event('a', 'tool-end', call);
    }
    expect([lastOf(story)[0].waitedMs, lastOf(story)[0].waits.length]).toEqual([MINUTE, 10]);
  });

  it('ends as interrupted, with its open wait, when the user quits', () => {
    const story = begun().event('a', 'wait-start', { turn: 't1' }).after(MINUTE).event('a', 'session-end');
    expect(lastOf(story)).toMatchObject([
      { outcome: 'interrupted', endedAt: HOUR + MINUTE, waitedMs: MINUTE },
    ]);
  });

  it('claims no end that nobody saw: before a new prompt, or while the editor was closed', () => {
    const prompted = begun().after(MINUTE).event('a', 'turn-start', { turn: 't2' });
    expect(moments(prompted)).toEqual(['begun', 'over', 'begun']);
    expect(lastOf(prompted)[0]).toMatchObject({ outcome: 'unknown', endedAt: HOUR });

    const killed = reopened(begun().after(SECOND), 5 * HOUR).input({ type: 'tick' });
    expect(lastOf(killed)).toMatchObject([{ outcome: 'unknown', endedAt: HOUR }]);
  });

  it('stays one turn when the clock jumps back', () => {
    const story = begun().after(MINUTE).setClock(MINUTE).input({ type: 'tick' });
    story.after(SECOND).event('a', 'turn-end', { outcome: 'success', turn: 't1' });
    expect([moments(story), lastOf(story).length]).toEqual([['begun', 'over'], 1]);
  });

  it('is not made for a compaction, or for a session that was only opened', () => {
    const story = new Story().window('w').event('a', 'session-start', SHOP).event('a', 'compact-start');
    story.after(MINUTE).event('a', 'compact-end').after(MINUTE).event('a', 'session-end');
    expect(story.turnNews).toEqual([]);
  });

  it('has a name, although the session came and went between two ticks', () => {
    const story = new Story()
      .event('a', 'turn-start', SHOP)
      .event('a', 'turn-end', { outcome: 'success' })
      .event('a', 'session-end');
    expect(lastOf(story)).toMatchObject([{ label: 'shop', outcome: 'success' }]);
  });
});

describe('the turns of a recording', () => {
  it.each([
    ['claude/wake-up', ['Done · took 0s', 'Done · took 1s']],
    ['claude/startup-nudge', []],
    ['claude/own-dialogs', ['Done · took 4s']],
    ['codex/plan-approve', ['Done · took 4s · waited 4s', 'Done · took 0s']],
    ['codex/auto-review-allow', ['Done · took 4s']],
    ['pi/startup-dialog-before', []],
  ])('%s', async (name, facts) => {
    expect(factsOf(play((await runsOf(name))[0]))).toEqual(facts);
  });
});

describe('what happened while the editor was closed', () => {
  const left = (story, at, kind, more = {}) =>
    story.input({ type: 'event', event: { agent: 'claude', session: 'a', kind, ...more }, left: { at } });
  const WITH_STATUS = { statusPath: '/status' };
  const status = (word, at) => ({ fields: { sessionId: 'a', status: word, statusUpdatedAt: at }, at });

  it('has the time at which a request was declined', () => {
    const asking = begun(WITH_STATUS).after(SECOND).event('a', 'wait-start', { turn: 't1' });
    const story = reopened(asking, 8 * HOUR).running(10);
    story.statusFile = status('idle', asking.now + 2 * SECOND);
    expect(factsOf(story.input({ type: 'tick' }))).toEqual(['Interrupted · took 3s · waited 2s']);
  });

  it('gives no hours to a run that was killed, or killed and resumed', () => {
    const headless = begun({ isHeadless: true }).after(MINUTE).event('a', 'tool-start', { turn: 't1' });
    expect(factsOf(reopened(headless, 8 * HOUR).input({ type: 'tick' }))).toEqual(['Error · took 1m']);
    const resumed = left(reopened(begun(), 8 * HOUR), 7 * HOUR, 'session-start', { origin: 'resumed' });
    expect(factsOf(resumed.running(10).after(MINUTE))).toEqual(['End not seen']);
  });

  it('does not join a finished turn to the one that the agent is busy with now', () => {
    const story = reopened(begun(WITH_STATUS).after(SECOND), HOUR).running(10);
    story.statusFile = status('busy', HOUR + 30 * MINUTE);
    left(story, HOUR + MINUTE, 'turn-end', { outcome: 'success', turn: 't1' });
    left(story, HOUR + 30 * MINUTE, 'turn-start', { turn: 't2' });
    expect(factsOf(story)).toEqual(['Done · took 1m', 'No end yet']);
  });

  it("does not give a finished turn a later one's failure", () => {
    const story = reopened(begun({ ...WITH_STATUS, agent: 'codex' }).after(SECOND), HOUR).running(10);
    story.read = () => ({ status: 'failed', at: HOUR + 30 * MINUTE });
    left(story, HOUR + MINUTE, 'turn-end', { agent: 'codex', outcome: 'success', turn: 't1' });
    expect(factsOf(story)).toEqual(['Done · took 1m']);
  });
});

it('tells a session that has only been quiet from one that ended', () => {
  const story = new Story().window('w');
  for (const id of ['quiet', 'ended']) story.event(id, 'session-start', SHOP);
  expect(story.event('ended', 'session-end').after(HOUR).view.forgotten).toEqual(['claude:quiet']);
});

describe('what a session said', () => {
  const spoken = () => {
    const story = begun();
    story.running(10, { parent: 5 }).running(5).event('a', 'session-start', { pid: 10 });
    return story.after(SECOND).perform({ message: 'I need a decision' }, [10]).after(MINUTE);
  };

  it('is unread until the user marks it, or goes to its terminal', () => {
    expect(spoken().row).toMatchObject({ said: 'I need a decision', isSaidUnread: true });
    const marked = spoken().input({ type: 'mark-read', session: 'claude:a' });
    expect(marked.row).toMatchObject({ said: 'I need a decision', isSaidUnread: undefined });

    const visited = spoken();
    const report = { focused: true, terminals: [{ pid: 5 }], activeTerminal: 5 };
    expect(visited.window('w', { ...report, terminalUsedAt: HOUR }).row.isSaidUnread).toBe(true);
    expect(visited.window('w', { ...report, terminalUsedAt: visited.now }).row.isSaidUnread).toBeUndefined();
  });

  it.each([
    ['a prompt', {}, {}, undefined],
    ["a background task's end", {}, { prompt: '<task-notification>\n<id>1</id>' }, 'I need a decision'],
    ['a wake-up', { session_crons: [{ loop: true }] }, {}, 'I need a decision'],
  ])('after %s stays only if nobody was there, and is not in the new record', (_, stop, prompt, said) => {
    const hook = (name, more) => ['claude', { hook_event_name: name, session_id: 'a', ...more }];
    const story = spoken()
      .hook(...hook('Stop', stop))
      .after(MINUTE);
    story.hook(...hook('UserPromptSubmit', prompt));
    expect([story.row.said, ...lastOf(story).map((turn) => turn.said)]).toEqual([
      said,
      'I need a decision',
      undefined,
    ]);
  });

  it('keeps the row of a short headless run until it is read', () => {
    const story = begun({ isHeadless: true }).perform({ message: 'I need a decision' }, [10]);
    story.event('a', 'turn-end', { outcome: 'success' }).event('a', 'session-end').after(HOUR);
    expect(story.rows).toMatchObject([{ hasEnded: true, isSaidUnread: true }]);
    expect(story.input({ type: 'mark-read', session: 'claude:a' }).rows).toEqual([]);
  });

  it('finds its row when the speaker is traced late, unless that has moved on', () => {
    const late = (story, at) =>
      story.input({ type: 'late-speech', caller: { lineage: [11, 10] }, message: 'Late', at }).row.said;
    expect(late(begun().after(SECOND), HOUR + 1)).toBe('Late');
    expect(late(begun().after(SECOND).event('a', 'turn-start', { turn: 't2' }), HOUR + 1)).toBeUndefined();
    expect(late(spoken(), HOUR + 1)).toBe('I need a decision');
  });
});
