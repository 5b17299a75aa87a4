import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { SECOND } from '../../../../pets/base/clock';
import { LEASE_TTL_MS } from '../../../../pets/ipc/protocol';
import { updatePreferences } from '../../../../pets/store/preferences';
import { Story } from '../../../support/story';
import { scratch } from '../../../support/testing';

const SHOP = path.resolve('/code/shop');
const placesIn = (story) =>
  story.rows.map(({ id, place }) => [id, place.window, place.terminal].filter(Boolean).join(' '));
const codexIn = (pid, since) => ({ pid, agent: { id: 'codex', cwd: SHOP, since } });

describe('a session belongs to', () => {
  it('its terminal first, then the longest folder, then the window focused last', () => {
    const story = new Story()
      .running(20, { name: 'zsh' })
      .running(21, { parent: 20 })
      .running(22, { name: 'sh', parent: 21 })
      .window('api', { folders: ['/code'], terminals: [{ pid: 20 }] })
      .window('web', { folders: ['/code/web'] })
      .window('last', { focusedAt: 5 })
      .hook(
        'claude',
        { hook_event_name: 'UserPromptSubmit', session_id: 'by-terminal', cwd: '/code/web' },
        22,
      )
      .event('by-folder', 'turn-start', { project: '/code/web/src' })
      .event('by-focus', 'turn-start', { project: '/code-other' });
    expect(placesIn(story)).toEqual(['by-terminal api 20', 'by-folder web', 'by-focus last']);
    expect(story.row.process.pid).toBe(21);
  });

  it("its client's terminal when a daemon runs it, and ends when that client quits", () => {
    const story = new Story()
      .running(20, { name: 'zsh' })
      .running(21, { parent: 20, hasTerminal: false })
      .window('starter', { terminals: [{ pid: 20 }] })
      .window('client', { terminals: [codexIn(77, 0)] })
      .event('s', 'turn-start', { agent: 'codex', pid: 21, project: SHOP });
    expect(placesIn(story)).toEqual(['s client 77']);
    expect(story.window('client', { terminals: [{ pid: 77 }] }).rows).toEqual([]);
  });

  it('the terminal that runs its command, when Git Bash has cut its ancestors off', () => {
    const story = new Story()
      .running(20, { name: 'sh', parent: 19, hasTerminal: undefined })
      .running(21, { parent: 20, hasTerminal: undefined })
      .window('here', { terminals: [codexIn(77, 0)] })
      .event('s', 'turn-start', { agent: 'codex', pid: 21, project: SHOP });
    expect([placesIn(story), story.row.process.pid]).toEqual([['s here 77'], 21]);
  });

  it('one terminal at most with no other session, so that quitting it leaves the one in tmux', () => {
    const story = new Story().window('here', { terminals: [codexIn(11, 0)] });
    const tell = (session, kind) =>
      story.event(session, kind, { agent: 'codex', project: SHOP, turn: session }).after(SECOND);
    tell('editor', 'turn-start');
    expect(placesIn(tell('tmux', 'turn-start'))).toEqual(['editor here 11', 'tmux here']);
    expect(placesIn(story.window('here', { terminals: [{ pid: 11 }] }))).toEqual(['tmux here']);
    // The guess may have been wrong.
    expect(tell('editor', 'wait-start').row).toMatchObject({ id: 'editor', state: 'waiting' });
  });

  it('the terminal of a session that has come to rest, as after /new, and stays while it waits', () => {
    const story = new Story().window('here', { terminals: [codexIn(11, 0)] });
    const tell = (session, kind) =>
      story.event(session, kind, { agent: 'codex', project: SHOP }).after(SECOND);
    tell('old', 'turn-end');
    expect(placesIn(tell('new', 'wait-start'))).toEqual(['new here 11', 'old here']);
    expect(story.window('here', { terminals: [{ pid: 11 }] }).row.state).toBe('waiting');
  });

  it('its own client among several, and outlives a passing command of the same name and a reload', () => {
    const story = new Story().window('here', { terminals: [codexIn(11, 0)] });
    const start = (session) => story.event(session, 'turn-start', { agent: 'codex', project: SHOP });
    start('a').after(SECOND);
    story.window('here', {
      terminals: [codexIn(11, 0), codexIn(12, story.now), codexIn(13, story.now + 5000)],
    });
    expect(placesIn(start('b'))).toEqual(['a here 11', 'b here 12']);
    expect(placesIn(story.window('here', { terminals: [codexIn(11, 0)] }))).toEqual(['a here 11']);
    expect(placesIn(story.input({ type: 'window-left', window: 'here' }).window('reloaded'))).toEqual([
      'a reloaded',
    ]);
  });
});

describe("a session's pet", () => {
  const stageOf = (story) => story.view.windows[0].roles.map(({ pet, pose }) => `${pet} ${pose}`);
  const lease = { id: 'l', requestedPetId: 'bolt', caller: { lineage: [8, 7] }, clientPid: 8, nonce: 'n' };
  const leased = () =>
    new Story()
      .window('here')
      .running(7)
      .event('s', 'turn-start', { pid: 7 })
      .input({ type: 'hold-lease', lease });

  it("is the workspace's, else the agent's, else its --pet", async () => {
    const { machine } = scratch();
    await updatePreferences(machine, (choices) =>
      Object.assign(choices, { agentPets: { claude: 'bolt' }, workspacePets: { [SHOP]: 'puddle' } }),
    );
    const story = new Story({ machine })
      .window('here')
      .event('a', 'tool-start', { activity: 'editing', pet: 'puddle' })
      .event('b', 'tool-start', { activity: 'testing', project: SHOP })
      .event('c', 'turn-start', { agent: 'pi', pet: 'ghost' });
    expect(stageOf(story)).toEqual(['miso thinking', 'bolt editing', 'puddle testing']);
    expect(story.rows.at(-1)).toMatchObject({ pet: 'miso', fallbackReason: 'pet_not_installed' });
    story.event('a', 'turn-end', { outcome: 'success' }).event('a', 'session-end');
    expect(stageOf(story.perform({ reaction: 'waving' }))).toEqual([
      'miso waving',
      'bolt success',
      'puddle testing',
    ]);
    expect(stageOf(story.after(5 * SECOND))).toEqual(['miso thinking', 'puddle testing']);
  });

  it('is the one that its MCP server holds, until that lease ends', () => {
    const story = leased().after(LEASE_TTL_MS - 1);
    expect([story.row.pet, stageOf(story)]).toEqual(['bolt', ['miso idle', 'bolt thinking']]);
    const { published } = story;
    expect([story.after(1).row.pet, stageOf(story), story.published]).toEqual([
      'miso',
      ['miso thinking'],
      published + 1,
    ]);
  });

  it('stays through heartbeats, which renew one lease and publish nothing', () => {
    const story = leased().after(SECOND);
    const { published } = story;
    for (const id of 'abcdef') story.input({ type: 'hold-lease', lease: { ...lease, id } }).after(5 * SECOND);
    expect([story.row.pet, story.state.leases.map(({ id }) => id), story.published]).toEqual([
      'bolt',
      ['l'],
      published,
    ]);
  });
});
