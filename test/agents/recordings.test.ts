import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { hookEvent } from '../../agents/payloads/hook-event';
import { findAgent } from '../../agents/registry';
import { HOUR, MINUTE } from '../../pets/base/clock';
import { fc } from '../support/testing';
import { HOME_VARIABLES, play, playFromInbox, RECORDINGS, runsOf, timelineOf } from './replay';
import { TIMELINES } from './timelines';

const names = readdirSync(RECORDINGS, { recursive: true }).flatMap(
  (file) => /^(.*)\.jsonl$/.exec(file.replace('\\', '/'))?.[1] ?? [],
);

const RUNS = {};
for (const name of names) RUNS[name] = await runsOf(name);

it.each(names)('%s replays to what the user did', (name) => {
  expect(RUNS[name].map(timelineOf).join(' | ')).toBe(TIMELINES[name]);
});

it("names Copilot for a turn that came through Claude's hook file", () => {
  expect(play(RUNS['copilot/via-project-claude-settings'][0]).rows).toMatchObject([{ agent: 'copilot' }]);
});

describe('the history', () => {
  const outcomesOf = ({ turnNews }) =>
    [...new Map(turnNews.map(({ turn }) => [turn.id, turn.failure ?? turn.outcome])).values()].join(' ');

  it.each([
    ['claude/stop-hook-interrupted', 'interrupted'],
    ['codex/model-error', 'other success'],
    ['gemini/decline-and-interrupt', 'interrupted interrupted interrupted'],
    ['gemini/model-error', 'other success'],
    ['kilo/compact-and-shell', 'success'],
    ['kilo/suggestion-accepted', 'success success'],
    ['kimi/approve-deny-question-esc-error', 'success success success interrupted other'],
    ['kimi/side-question', 'success success'],
    ['kimi/stop-hook-with-a-tool-then-skill-fails', 'success sign-in'],
    ['kimi/subagents', 'success success interrupted'],
    ['kimi/tests-refused-and-interrupted', 'success interrupted'],
    ['opencode/permission-granted', 'success success'],
    ['qwen/denial-esc-errors', 'interrupted interrupted interrupted other sign-in interrupted'],
  ])('of %s is the same with the editor open and closed', (name, outcomes) => {
    const [run] = RUNS[name];
    expect([play(run), playFromInbox(run)].map(outcomesOf)).toEqual([outcomes, outcomes]);
  });

  it("does not take the stop of Kimi's subagent for the end of a turn that failed later", () => {
    const hook = (t, hook_event_name) => ({
      t: HOUR + t,
      event: hookEvent({
        args: ['--agent', 'kimi'],
        env: HOME_VARIABLES,
        payload: { hook_event_name, session_id: 's', cwd: '/shop' },
      }),
    });
    const entry = (t, type, more) => ({ t: HOUR + t, log: { type, time: HOUR + t, ...more } });
    const story = playFromInbox([
      hook(0, 'UserPromptSubmit'),
      entry(10, 'turn.prompt', { turnId: 0 }),
      entry(20, 'subagent.started', { subagentId: 'a' }),
      hook(MINUTE, 'Stop'),
      entry(MINUTE + 10, 'subagent.completed', { subagentId: 'a' }),
      entry(2 * MINUTE, 'turn.ended', { reason: 'failed', error: { details: { statusCode: 429 } } }),
      hook(2 * MINUTE + 10, 'StopFailure'),
    ]);
    expect([story.row.state, outcomesOf(story)]).toEqual(['error', 'rate-limit']);
  });

  it('goes on through a compaction inside a turn that a stop hook has prolonged', () => {
    const step = (minutes, kind, more) => ({
      t: HOUR + minutes * MINUTE,
      event: { agent: 'codex', session: 's', turn: 't', statusPath: '/log', kind, ...more },
    });
    const story = playFromInbox([
      step(0, 'turn-start'),
      { t: HOUR, log: { type: 'event_msg', payload: { type: 'task_started' } } },
      step(1, 'turn-end', { outcome: 'success' }),
      step(2, 'compact-start'),
      step(3, 'wait-start', { activity: 'running' }),
      { t: HOUR + 3 * MINUTE, log: { type: 'event_msg', payload: { type: 'token_count' } } },
    ]);
    expect([story.row.state, outcomesOf(story)]).toEqual(['waiting', '']);
  });

  it('keeps a success when a turn that Qwen starts by itself fails at once', () => {
    const story = play(RUNS['qwen/approval'][0]).after(MINUTE);
    const { id } = Object.values(story.state.sessions.live)[0];
    const timestamp = new Date(story.now).toISOString();
    story.hook('qwen', { hook_event_name: 'StopFailure', session_id: id, error: 'rate_limit', timestamp });
    expect([story.row.state, outcomesOf(story)]).toEqual(['error', 'success rate-limit']);
  });
});

describe('with events dropped, doubled and delayed', () => {
  const isEnd = ({ event }) => event.kind === 'turn-end';
  const statusOf = ({ agent }) => findAgent(agent).probes?.status;
  const eventRuns = Object.values(RUNS)
    .flat()
    .map((run) => run.filter(({ event }) => event));
  const oneSession = eventRuns.filter((run) => new Set(run.map(({ event }) => event.session)).size === 1);
  const withFates = (runs, fate) =>
    fc
      .constantFrom(...runs)
      .chain((run) =>
        fc.tuple(fc.constant(run), fc.array(fate, { minLength: run.length, maxLength: run.length })),
      );
  const states = (run) => timelineOf(run).replace(/ (?:passed|failed)/g, '');

  it('doubling changes nothing', () => {
    fc.assert(
      fc.property(withFates(eventRuns, fc.boolean()), ([run, doubled]) => {
        expect(states(run.flatMap((step, index) => (doubled[index] ? [step, step] : [step])))).toBe(
          states(run),
        );
      }),
      { numRuns: 1000 },
    );
  });

  it('the last turn ends as it really did, whatever of it is lost or comes late', () => {
    const ended = oneSession
      .filter(([{ event }]) => !statusOf(event)?.decidesEnds)
      .filter((run) => run.some(isEnd))
      .map((run) => run.slice(0, run.findLastIndex(isEnd) + 1))
      // With a subagent still at work, that was not the end. Of two ends of one turn, only a status can tell the last.
      .filter((run) => play(run).row?.state !== 'working')
      .filter(
        (run) =>
          run.filter((step) => isEnd(step) && step.event.turn && step.event.turn === run.at(-1).event.turn)
            .length < 2,
      );
    fc.assert(
      fc.property(
        withFates(ended, fc.constantFrom('kept', 'kept', 'dropped', 'late', 'repeated late')),
        ([run, fates]) => {
          const end = run.at(-1);
          // An end that names no turn, with nothing heard since the end before it, looks like a double of that one.
          const lastPrompt = run.findLast(({ event }) => event.kind === 'turn-start');
          const isOnlySign = (step) => !end.event.turn && step === lastPrompt && run.filter(isEnd).length > 1;
          // Where an end lists no subagents, one whose own end is lost must be taken to work on.
          const isUnlisted = ({ event }) => event.kind === 'child-end' && !end.event.children;
          const fateOf = (step, index) =>
            step === end || isOnlySign(step) || isUnlisted(step) || step.event.kind.startsWith('session-')
              ? 'kept'
              : fates[index];
          const onTime = run.filter((step, index) => ['kept', 'repeated late'].includes(fateOf(step, index)));
          // Without turn ids, a prompt that comes only late cannot be told from a new one.
          const isOfLastTurn = ({ event }) =>
            event.turn === end.event.turn &&
            (event.turn || !event.kind.startsWith('turn-')) &&
            event.kind !== 'turn-end';
          const late = run
            .filter((step, index) => fateOf(step, index).endsWith('late') && isOfLastTurn(step))
            .map((step) => ({ ...step, t: end.t + 100 }));
          const finalStates = (steps) => play(steps).rows.map(({ state }) => state);
          expect(finalStates([...onTime, ...late])).toEqual(finalStates(run));
        },
      ),
      { numRuns: 2000 },
    );
  });

  it.each(['gemini', 'copilot'])(
    'a prompt of %s that comes again after its turn revives nothing',
    (agent) => {
      expect.hasAssertions();
      const runs = names.filter((name) => name.startsWith(agent)).flatMap((name) => RUNS[name]);
      for (const run of runs.filter((steps) => steps.some(({ event }) => event?.outcome))) {
        const ended = run.slice(0, run.findLastIndex(({ event }) => event?.kind === 'turn-end') + 1);
        const again = ended
          .filter(({ event }) => event?.kind === 'turn-start')
          .map((step) => ({ ...step, t: ended.at(-1).t + 5000 }));
        expect(timelineOf([...ended, ...again])).toBe(timelineOf(ended));
      }
    },
  );

  it('nothing that comes after the goodbye makes a row', () => {
    const closed = oneSession.filter((run) => run.at(-1).event.kind === 'session-end');
    fc.assert(
      fc.property(withFates(closed, fc.boolean()), ([run, repeated]) => {
        const late = run
          .filter(({ event }, index) => repeated[index] && event.origin !== 'resumed')
          .map((step) => ({ ...step, t: run.at(-1).t + 100 }));
        expect(play([...run, ...late]).rows).toEqual([]);
      }),
      { numRuns: 1000 },
    );
  });

  it('a success is never shown unless the agent reported one, however long the hub then waits', () => {
    const runs = Object.values(RUNS).flat();
    fc.assert(
      fc.property(withFates(runs, fc.integer({ min: -3, max: 3 })), fc.nat(), ([run, shifts], cut) => {
        // The steps change places but the times do not, and the agent may fall silent at any point.
        const steps = run
          .map((step, index) => [step, index + shifts[index]])
          .sort((a, b) => a[1] - b[1])
          .map(([step], index) => ({ ...step, t: run[index].t }))
          .slice(0, (cut % run.length) + 1);
        const successes = [];
        const story = play(steps, ({ sessions }, before) => {
          for (const [key, { id, state }] of Object.entries(sessions.live))
            if (state === 'success' && before.sessions.live[key]?.state !== 'success') successes.push(id);
        }).after(MINUTE);
        story.processes.clear();
        story.after(9 * HOUR);
        const first = run.find(({ event }) => event)?.event;
        const isLogged = (log) => log && first && statusOf(first).followLog(undefined, log, 0)?.hasSucceeded;
        const reports = steps.flatMap(({ event, log }) =>
          event?.outcome === 'success' || isLogged(log) ? (event ?? first).session : [],
        );
        const count = (ids, id) => ids.filter((other) => other === id).length;
        expect(successes.filter((id) => count(successes, id) > count(reports, id))).toEqual([]);
      }),
      { numRuns: 300 },
    );
  });
});
