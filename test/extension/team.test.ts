import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { hiddenReason } from '../../extension/hub/server/answers';
import { actorsOf } from '../../extension/views/stage/actors';
import { statusLine } from '../../extension/views/status-line';
import { WindowModel } from '../../extension/window/model';
import { parseSettings } from '../../extension/window/settings';
import { MINUTE, SECOND } from '../../pets/base/clock';
import { announcement, wakesPet } from '../../webview/stage/news';
import { Story } from '../support/story';
import { scratch } from '../support/testing';

/** One window and its stage. Each session is named after its folder. */
class Team extends Story {
  onClock = (ms) => vi.advanceTimersByTime(ms);
  onPublish = () => this.model.hear({ type: 'view', view: this.view });

  constructor(stage = 'each', machine = undefined) {
    super({ now: Date.now(), machine });
    this.model = new WindowModel('here', { ...parseSettings(() => undefined), stage });
    this.window('here', { focused: true, showsTeam: stage === 'each' }).window('there', {
      folders: ['/far'],
    });
  }

  event(session, kind, more = {}) {
    return super.event(session, kind, { project: `/code/${session}`, ...more }).after(10);
  }

  get actors() {
    return actorsOf(this.after(500).model, ({ id }) => ({ id }), this.now);
  }

  get tags() {
    return this.actors.map(({ pet, tag }) => `${pet.id} ${tag.name} ${tag.state}`.trim());
  }
}

const three = (stage) =>
  new Team(stage)
    .running(7)
    .event('shop', 'tool-start', { activity: 'editing', pid: 7 })
    .event('api', 'tool-start', { activity: 'testing', pet: 'bolt' })
    .event('docs', 'wait-start', { reason: 'question' });

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe('a stage of each', () => {
  it('is the default', () => expect(parseSettings(() => undefined).stage).toBe('each'));

  it("has the window's own sessions, each with its pet and state, in an order that no wait changes", () => {
    const team = three().event('other', 'turn-start', { project: '/far' });
    expect(team.tags).toEqual(['miso shop Editing', 'bolt api Testing', 'miso docs Question']);
    expect(team.actors.map(({ key }) => key)).toEqual(team.model.onStage.map(({ session }) => session));
    expect(statusLine(team.model, true, team.now).text).toBe('1 waiting');
  });

  it.each([0, 1])('with %i sessions is the stage of one', (count) => {
    const [each, one] = ['each', 'one'].map(
      (stage) => (count ? new Team(stage).event('shop', 'wait-start') : new Team(stage)).actors,
    );
    expect([each.length, each]).toEqual([1, one]);
  });

  it('gives words and reactions to their own session, also while another waits', () => {
    const team = three().perform({ message: 'Green', reaction: 'celebrating' }, [7]);
    expect(hiddenReason(team, 'celebrating')).toBeUndefined();
    expect(team.actors.map(({ reaction, message, speaker }) => [reaction, message, speaker])).toEqual([
      ['celebrating', 'Green', undefined],
      ['testing', undefined, undefined],
      ['waiting', 'There is a question for you', undefined],
    ]);
    expect(hiddenReason(three('one').perform({ reaction: 'celebrating' }, [7]), 'celebrating')).toBe(
      'agent_waiting',
    );
  });

  it('says so when a reaction cannot show because its own session waits', () => {
    const team = three().event('shop', 'wait-start', { pid: 7 }).perform({ reaction: 'success' }, [7]);
    expect([hiddenReason(team, 'success'), team.actors[0].reaction]).toEqual(['agent_waiting', 'waiting']);
  });

  it("brings on a visitor for a script, and for a pet that is not the speaker's own, until it has spoken", () => {
    const team = three().perform({ message: 'Deployed' }).perform({ message: 'Me too', pet: 'puddle' }, [7]);
    expect(team.actors.slice(3).map(({ pet, tag, message }) => [pet.id, tag.name, message])).toEqual([
      ['miso', 'Miso', 'Deployed'],
      ['puddle', 'shop', 'Me too'],
    ]);
    expect(team.after(6 * SECOND).actors.length).toBe(3);
  });

  it('counts subagents as companions, which a stage of one leaves out', () => {
    const [each, one] = ['each', 'one'].map((stage) =>
      three(stage).event('api', 'child-start', { child: 'a' }).event('api', 'child-start', { child: 'b' }),
    );
    expect(each.actors[1]).toMatchObject({
      subagents: 2,
      description: 'Bolt: Testing. api · Claude Code. 2 subagents',
    });
    expect(each.event('api', 'child-end', { child: 'a' }).actors[1].subagents).toBe(1);
    expect(one.actors.map(({ subagents }) => subagents)).toEqual([0, 0]);
  });

  it('claims no state for a session of which there is no news', () => {
    expect(three().after(20 * MINUTE).tags[1]).toBe('bolt api No news');
  });

  it('lets such a pet fall asleep, although its minutes go on', () => {
    const team = three().after(20 * MINUTE);
    const [before, after] = [team.actors[1], team.after(2 * MINUTE).actors[1]];
    expect([before.description === after.description, wakesPet(before, after)]).toEqual([false, false]);
    expect(wakesPet(after, team.event('api', 'tool-start', { pet: 'bolt' }).actors[1])).toBe(true);
  });

  it('tells a screen reader of a wait once, and of no step of the work', () => {
    const team = three();
    const first = team.actors;
    expect(announcement([], first)).toBe('Miso: Question. docs · Claude Code. There is a question for you');
    const later = team
      .event('api', 'tool-start', { activity: 'editing', call: 'next', pet: 'bolt' })
      .after(10 * SECOND);
    expect(announcement(first, later.actors)).toBe('');
  });

  it('is one sleeping pet in a pause', () => {
    const team = three();
    team.model.configure({ ...team.model.settings, paused: true });
    expect(team.actors).toMatchObject([{ caption: 'Paused' }]);
  });
});

it('a stage of one has a pet for all the sessions that share it', () => {
  expect(three('one').actors).toMatchObject([
    { pet: { id: 'miso' }, reaction: 'waiting', caption: 'docs · Claude Code', others: '+1 busy' },
    { pet: { id: 'bolt' }, reaction: 'testing' },
  ]);
});

it('only a name that the user gave a pet is on stage', () => {
  const home = scratch();
  home.write('.openpets-editor/preferences.json', { version: 1, petNames: { miso: 'Biscuit' } });
  const team = new Team('each', home.machine)
    .event('shop', 'turn-start')
    .event('api', 'turn-start', { pet: 'bolt' });
  expect(team.actors.map(({ petName }) => petName)).toEqual(['Biscuit', undefined]);
});
