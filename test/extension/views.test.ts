import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { reduce } from '../../agents/sessions/reducer';
import { nextToVisit } from '../../extension/commands/next-to-visit';
import { Narrator, withReaction } from '../../extension/hub/core/cues';
import { EMPTY_STATE } from '../../extension/hub/core/state';
import { alertText } from '../../extension/views/alert-text';
import { asNotice } from '../../extension/views/escape';
import { notificationPrograms } from '../../extension/views/os-alerts';
import { statusLine } from '../../extension/views/status-line';
import { WindowModel } from '../../extension/window/model';
import { parseSettings } from '../../extension/window/settings';
import { MINUTE, SECOND } from '../../pets/base/clock';
import { FIRST_PET } from '../../pets/pet';

/** A window that is fed snapshots by hand. Sessions whose id starts with "far" are in another window. */
class Scene {
  state = EMPTY_STATE;
  narrator = new Narrator();
  model = new WindowModel(
    'here',
    parseSettings(() => undefined),
  );

  event(session, kind, more = {}) {
    const key = `claude:${session}`;
    const sessions = reduce(
      this.state.sessions,
      { agent: 'claude', session, kind, project: '/code/shop', ...more },
      Date.now(),
    );
    return this.publish({
      sessions,
      cues: this.narrator.narrate(
        this.state.cues,
        key,
        this.state.sessions.live[key],
        sessions.live[key],
        Date.now(),
      ),
    });
  }

  react(reaction) {
    return this.publish({ cues: withReaction(this.state.cues, { window: 'here' }, reaction, Date.now()) });
  }

  after(ms) {
    vi.advanceTimersByTime(ms);
    return this.publish({ cues: this.state.cues.filter((cue) => cue.at + cue.ms > Date.now()) });
  }

  publish(change) {
    this.state = { ...this.state, ...change };
    const places = Object.fromEntries(
      Object.keys(this.state.sessions.live).map((key) => [
        key,
        { window: key.includes('far') ? 'there' : 'here' },
      ]),
    );
    const windows = ['here', 'there'].map((id) => ({ id, name: id, canRaise: true }));
    this.model.hear({
      type: 'snapshot',
      snapshot: { state: this.state, places, guests: [], defaultPet: FIRST_PET, pets: [], windows },
    });
    return this;
  }

  get role() {
    return this.after(500).model.cast[0];
  }

  line(isPetVisible = true) {
    return statusLine(this.after(500).model, isPetVisible, Date.now());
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
      scene.event('a', 'tool-start', { activity: 'editing' }).event('a', 'wait-start').model.cast[0].pose,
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

  it('gives up the demo for a real wait', () => {
    const scene = new Scene();
    scene.model.playDemo({ pose: 'editing' });
    expect(scene.line().text).toBe('Demo · Editing');
    expect(scene.event('a', 'wait-start').line().text).toBe('1 waiting');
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
      tooltip: 'Claude Code · shop: Waiting 4m\nClaude Code · shop #2: Waiting 1m, in window there',
    });
  });

  it("keeps this window's state beside a wait elsewhere", () => {
    expect(
      new Scene()
        .event('a', 'tool-start', { activity: 'running' })
        .after(15 * MINUTE)
        .event('far', 'wait-start')
        .line(),
    ).toMatchObject({ face: 'running', text: 'Running 15m · 1 waiting elsewhere' });
  });

  it('says "no news" rather than guess', () => {
    const scene = new Scene().event('a', 'turn-start').after(7 * MINUTE);
    scene.state.sessions.live['claude:a'].silent = true;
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
    .event('b', 'wait-start');
  expect(
    [undefined, 'claude:a', 'claude:b'].map((visiting) => nextToVisit(scene.model.rows, visiting).session.id),
  ).toEqual(['a', 'b', 'a']);
  expect(nextToVisit(scene.event('a', 'wait-end').event('b', 'wait-end').model.rows).session.id).toBe('done');
});

it.each([
  [5, undefined],
  [40, 'Claude Code · shop is done.'],
])('a turn of %i seconds alerts with %j', (seconds, text) => {
  const { model } = new Scene()
    .event('a', 'turn-start')
    .after(seconds * SECOND)
    .event('a', 'turn-end', { outcome: 'success' });
  expect(alertText(model.rows[0], model.settings)).toBe(text);
});

it.each(['linux', 'darwin', 'win32'])(
  'a notification on %s never makes its text part of a script or a flag',
  (platform) => {
    const text = '-"; $(x)';
    const [args] = notificationPrograms({ platform, env: {} }, text);
    expect(
      args.filter((arg, index) => arg.includes(text) && (arg !== text || args[index - 1] !== '--')),
    ).toEqual([]);
  },
);
