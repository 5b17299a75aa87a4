import { describe, expect, it } from 'vitest';
import { restore } from '../../../../extension/hub/core/restore';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';

const SHOP = { project: '/code/shop' };
const begun = (more = {}) =>
  new Story()
    .running(10)
    .window('w', { focused: true, terminals: [{ pid: 5 }] })
    .event('a', 'turn-start', { ...SHOP, turn: 't1', pid: 10, ...more });
const lastOf = (story) => [...new Map(story.turnNews.map(({ turn }) => [turn.id, turn])).values()];
const moments = (story) => story.turnNews.flatMap(({ is }) => (is === 'changed' ? [] : is));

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

    const { state, now } = begun().after(SECOND);
    const later = now + 5 * HOUR;
    const reopened = new Story({ state: restore({ stored: { state, at: now } }, later), now: later });
    expect(lastOf(reopened.input({ type: 'tick' }))).toMatchObject([{ outcome: 'unknown', endedAt: HOUR }]);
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
