import { expect, it } from 'vitest';
import { fromSaved, toSaved } from '../../../../extension/hub/saved-state';
import { SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';
import { fc } from '../../../support/testing';

const RUN = { call: 'c1', activity: 'running', commandHash: 1 };
const ASK = { reason: 'approval', activity: 'running', commandHash: 1 };

class ModStory extends Story {
  constructor(options) {
    super(options);
    this.window('w');
  }

  /** `agoMs` is how long ago the mod made it. */
  note(kind, more = {}, agoMs = 0) {
    const who = { agent: 'claude', session: 's' };
    return this.input({
      type: 'note',
      ...who,
      at: this.now - agoMs,
      event: kind && { ...who, kind, ...more },
    });
  }

  context(contextPercent) {
    return this.after(10).input({
      type: 'note',
      agent: 'claude',
      session: 's',
      at: this.now,
      contextPercent,
    });
  }
}

const inTurn = () => new ModStory().event('s', 'turn-start', { turn: 't1', project: '/shop' }).after(100);

it('shows a tool from its note, and ends its wait', () => {
  const story = inTurn().note('tool-start', RUN);
  expect(story.row.state).toBe('running');
  expect(story.after(10).event('s', 'wait-start', ASK).row.state).toBe('waiting');
  expect(
    story
      .after(10)
      .note('tool-end', RUN)
      .after(2 * SECOND).row.state,
  ).toBe('thinking');
});

it('opens no session, and counts no helper that no hook announced as a subagent', () => {
  expect(new ModStory().note('tool-start', RUN).rows).toEqual([]);
  const story = inTurn().note('tool-start', { ...RUN, child: 'memory' });
  expect(story.row).toMatchObject({ state: 'thinking', subagents: 0 });
  story
    .event('s', 'child-start', { child: 'a' })
    .after(10)
    .note('tool-start', { ...RUN, child: 'a' });
  expect(story.row).toMatchObject({ state: 'running', subagents: 1 });
});

it.each([
  ['tools-done', {}],
  ['tool-start', { ...RUN, call: 'c0' }],
  ['tool-end', { ...RUN, call: 'c0' }],
  ['wait-end', {}],
])('a %s from before a wait does not end it', (kind, more) => {
  for (const wait of [ASK, { reason: 'question' }])
    expect(inTurn().event('s', 'wait-start', wait).after(5).note(kind, more, 20).row.state).toBe('waiting');
});

it("takes a late note although a subagent's hook came between", () => {
  const story = inTurn().note('tool-start', RUN).after(50).event('s', 'child-start', { child: 'a' });
  expect(story.note('tool-end', RUN, 20).after(2 * SECOND).row.state).toBe('thinking');
});

it('neither reopens a turn that ended after it, nor shows in the next', () => {
  const ended = () =>
    inTurn()
      .event('s', 'turn-end', { turn: 't1', outcome: 'interrupted' })
      .after(5 * SECOND);
  expect(ended().note('tool-start', RUN, 5 * SECOND + 20).row.state).toBe('idle');
  const stopped = inTurn().event('s', 'turn-end', { turn: 't1', outcome: 'success', holdMs: 400 });
  expect(stopped.note('tool-start', RUN, 20).after(SECOND).row.state).toBe('success');
  expect(ended().event('s', 'turn-start', { turn: 't2' }).note('tool-start', RUN, 20).row.state).toBe(
    'thinking',
  );
});

it('leaves the waits and the stop of a turn that goes on after it was done', () => {
  const story = new ModStory()
    .running(7)
    .event('s', 'turn-start', { turn: 't1', pid: 7, statusPath: '/sessions' });
  const status = (now) => story.writeStatus({ sessionId: 's', status: now, entrypoint: 'cli' });
  const stop = () => story.after(10).event('s', 'turn-end', { turn: 't1', outcome: 'success' });
  stop().after(4 * SECOND);
  status('busy')
    .note('tool-start', RUN)
    .after(2 * SECOND);
  expect(story.event('s', 'wait-start', { ...ASK, turn: 't1' }).row.state).toBe('waiting');
  stop();
  expect(status('idle').after(2 * SECOND).row.state).toBe('success');
});

it('does not end a wait with the late end of the call that it was taken for', () => {
  const story = inTurn().note('tool-start', RUN).after(50).event('s', 'wait-start', ASK);
  expect(story.note('tool-end', RUN, 20).row.state).toBe('waiting');
});

it("keeps an MCP server's form open although the status outside a terminal stays busy", () => {
  const story = new ModStory().running(7).event('s', 'turn-start', { pid: 7, statusPath: '/sessions' });
  story
    .writeStatus({ sessionId: 's', status: 'busy', entrypoint: 'claude-vscode', version: '2.1.358' })
    .after(100);
  expect(story.event('s', 'wait-start', { reason: 'question' }).after(5 * SECOND).row.state).toBe('waiting');
});

it('tells only of tools', () => {
  expect(inTurn().note('session-end').after(10).note('wait-start').row.state).toBe('thinking');
});

it('is not applied again by the next hub', () => {
  const failed = { call: 'c1', activity: 'testing', verdict: 'failed' };
  const story = inTurn().note('tool-start', { activity: 'editing' }).after(10).note('tools-done');
  story.after(10).note('tool-end', failed);
  const { state } = fromSaved(JSON.parse(JSON.stringify(toSaved(story.state, story.now))));
  const next = new ModStory({ state: { ...story.state, ...state }, now: story.now });
  expect(next.note('tool-start', { activity: 'editing' }, 20).row.tests).toBe('failed');
});

it('gives the same row with full hooks beside it, however late the notes come', () => {
  const call = fc.record({
    activity: fc.constantFrom('running', 'testing', 'editing', 'working'),
    asks: fc.boolean(),
    verdict: fc.constantFrom('passed', 'failed'),
  });
  fc.assert(
    fc.property(
      fc.array(call, { minLength: 1 }),
      fc.array(fc.boolean(), { minLength: 40 }),
      (calls, isDue) => {
        const [alone, both, late] = [inTurn(), inTurn(), []];
        const steps = calls.flatMap(({ activity, asks, verdict }, index) => [
          ['tool-start', { call: `c${index}`, activity }],
          ...(asks ? [['wait-start', { reason: 'approval', activity }]] : []),
          ['tool-end', { call: `c${index}`, activity, verdict }],
          ['tools-done', {}],
        ]);
        for (const [index, [kind, more]] of steps.entries()) {
          if (kind !== 'wait-start') late.push([kind, more, both.now + 5]);
          for (const story of [alone, both]) story.after(20).event('s', kind, more);
          if (isDue[index])
            for (const [noted, details, at] of late.splice(0)) both.note(noted, details, both.now - at);
          const shown = ({ row }) => [row.state, row.reason, row.tests];
          expect(shown(both)).toEqual(shown(alone));
        }
      },
    ),
  );
});

it('remembers whether the last turn of each project had the mod', () => {
  const stop = (story, turn) =>
    story.after(10).event('s', 'turn-end', { turn, outcome: 'success' }).state.modTurns;
  const story = inTurn().note();
  expect(stop(story, 't1')).toMatchObject([{ agent: 'claude', project: '/shop', hadMod: true }]);
  expect(stop(story.event('s', 'turn-start', { turn: 't2' }), 't2')).toMatchObject([{ hadMod: false }]);
});

it('marks a context past 85% once, with no alert and no line, until it is compacted', () => {
  const story = inTurn();
  expect(story.context(85).row.isContextFull).toBeUndefined();
  const { row } = story.context(86);
  expect(row).toMatchObject({ isContextFull: true, state: 'thinking', unread: false });
  expect(story.context(97).after(10 * SECOND).row).toEqual(row);
  expect([story.alerts, story.state.cues]).toEqual([[], []]);
  expect(story.event('s', 'compact-end').row.isContextFull).toBeUndefined();
  expect(story.context(90).context(20).row.isContextFull).toBeUndefined();
});

it.each([
  ['with no mod, ends a request that nobody was asked', '2.1.358', false, 'running'],
  ['with the mod, keeps it, since an MCP server may be asking', '2.1.358', true, 'waiting'],
  ['of an earlier version, keeps it', '2.1.200', false, 'waiting'],
])('a status that stays busy without a UI, %s', (_, version, hasMod, state) => {
  const story = new ModStory().running(7).event('s', 'turn-start', { pid: 7, statusPath: '/sessions' });
  story.writeStatus({ sessionId: 's', status: 'busy', entrypoint: 'sdk-cli', version }).after(100);
  if (hasMod) story.note('tool-start', RUN);
  expect(story.after(10).event('s', 'wait-start', ASK).after(2500).row.state).toBe(state);
});
