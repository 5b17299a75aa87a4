import { describe, expect, it } from 'vitest';
import { restore } from '../../../../extension/hub/core/restore';
import { fromSaved, toSaved } from '../../../../extension/hub/saved-state';
import { HOUR, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';
import { fc } from '../../../support/testing';

/** Each session runs as its own process, below the terminal whose id is 100 more. */
class Shop extends Story {
  constructor(options) {
    super(options);
    this.window('here');
  }

  open(id, pid, more = {}) {
    this.running(pid + 100, { name: 'zsh' }).running(pid, { parent: pid + 100 });
    const { checkout, name, ...rest } = more;
    this.event(id, 'session-start', { project: '/code/shop', origin: 'new', pid, ...rest });
    return this.details(id, { checkout, record: { name } }, rest.agent).after(100);
  }

  details(id, details, agent = 'claude') {
    return this.input({ type: 'details', found: [{ session: `${agent}:${id}`, ...details }] });
  }

  end(id) {
    return this.event(id, 'session-end').after(100);
  }

  rename(id, name) {
    return this.input({ type: 'rename', session: `claude:${id}`, name }).after(100);
  }

  nameTerminal(pid, name) {
    return this.window('here', { terminals: [{ pid, name }] }).after(100);
  }

  /** Another hub, with nothing but what this one saved. */
  takenOver() {
    const stored = fromSaved(JSON.parse(JSON.stringify(toSaved(this.state, this.now))));
    const next = new Shop({ state: restore({ stored }, this.now), now: this.now });
    return Object.assign(next, { processes: this.processes }).after(100);
  }

  get names() {
    return Object.fromEntries(this.rows.map(({ id, label }) => [id, label]));
  }
}

describe('a name', () => {
  it('is the first of a rename, the name in the agent, that of the terminal, the worktree', () => {
    const shop = new Shop();
    const steps = [
      () => shop.open('a', 11, { project: '/code/wt/src', checkout: { worktree: 'wt' } }),
      () => shop.nameTerminal(111, 'left'),
      () => shop.details('a', { record: { name: 'billing' } }),
      () => shop.rename('a', ' mine\n'),
      () => shop.details('a', { record: { name: 'invoices' } }),
      () => shop.rename('a', ''),
    ];
    expect(steps.map((step) => step().names.a)).toEqual([
      'wt',
      'left',
      'billing',
      'mine',
      'mine',
      'invoices',
    ]);
  });

  it("goes back to its folder's when the terminal's is taken back, but not while that is unknown", () => {
    const shop = new Shop().open('a', 11).open('b', 2).nameTerminal(102, 'left');
    expect([undefined, ''].map((name) => shop.nameTerminal(102, name).names.b)).toEqual(['left', 'shop #2']);
  });

  it.each([
    ['/code/shop', 'fix', 'shop #2'],
    ['/clone/shop', 'fix', 'fix'],
    ['/clone/shop', 'trunk', 'clone/shop'],
    ['/clone/shop', 'main', 'clone/shop'],
    ['/code/api', 'fix', 'api'],
  ])('beside a session in /code/shop on trunk, one in %s on %s is %j', (project, branch, name) => {
    const shop = new Shop().open('a', 11, { checkout: { branch: 'trunk' } });
    expect(shop.open('b', 2, { project, checkout: { branch } }).names).toEqual({ a: 'shop', b: name });
  });

  it("is numbered across agents, and when the user gives another session's", () => {
    const shop = new Shop().open('a', 11).open('b', 2, { agent: 'pi' });
    shop.open('c', 3, { name: 'api' }).open('d', 4, { name: 'api' }).open('e', 5, { name: 'shop' });
    expect(shop.names).toEqual({ a: 'shop', b: 'shop #2', c: 'api', d: 'api #2', e: 'shop #3' });
    expect(shop.end('c').open('f', 6, { name: 'api' }).names).toMatchObject({ d: 'api #2', f: 'api' });
  });

  it('of a session that ended is not given again until the next day, unless it is resumed', () => {
    const shop = new Shop().open('a', 11).open('b', 2).end('a').end('b').open('c', 3);
    expect(shop.open('a', 4, { origin: 'resumed' }).names).toEqual({ c: 'shop #3', a: 'shop' });
    expect(
      shop
        .end('a')
        .setClock(shop.now + 9 * HOUR)
        .open('d', 5).names,
    ).toEqual({ c: 'shop #3', d: 'shop' });
  });

  it.each([
    ['ends the old session first', true, 'cleared'],
    ['only says that it was cleared', false, 'cleared'],
    ['only starts a new one', false, 'new'],
  ])('survives a clear where the agent %s', (_, sendsEnd, origin) => {
    const shop = new Shop().open('a', 11).open('b', 2).open('c', 3).rename('c', 'mine');
    for (const [id, pid] of [
      ['a', 11],
      ['c', 3],
    ]) {
      if (sendsEnd) shop.end(id);
      shop.open(`${id}2`, pid, { origin });
    }
    expect(shop.names).toEqual({ a2: 'shop', b: 'shop #2', c2: 'mine' });
    expect(shop.open('a', 9, { origin: 'resumed' }).names).toMatchObject({ a2: 'shop', a: 'shop #4' });
  });

  it("survives a clear under a daemon, and is its terminal's, by the terminal that the user was at", () => {
    const shop = new Shop().running(9, { hasTerminal: false });
    const terminals = ['left', 'right'].map((name, index) => ({
      ...{ pid: index + 1, name },
      agent: { id: 'codex', cwd: '/code/shop', since: index },
    }));
    const start = (id, origin, activeTerminal) =>
      shop
        .window('here', { terminals, focused: true, activeTerminal })
        .event(id, 'session-start', { agent: 'codex', project: '/code/shop', pid: 9, origin })
        .after(SECOND);
    start('a', 'new', 1);
    expect(start('b', 'new', 2).names).toEqual({ a: 'left', b: 'right' });
    expect(start('a2', 'cleared', 1).names).toEqual({ a2: 'left', b: 'right' });
    // One that is cleared in tmux takes no terminal, name or row.
    start('far', 'cleared', 3);
    expect(shop.rows.map(({ label, place }) => [label, place.terminal])).toEqual([
      ['right', 2],
      ['left', 1],
      ['shop', undefined],
    ]);
  });

  it('survives a clear before a slow system has traced the new session', () => {
    const shop = new Shop().open('a', 11).rename('a', 'billing').end('a');
    shop.lineage = () => [];
    expect(shop.open('a2', 11, { origin: 'cleared' }).names).toEqual({ a2: 'billing' });
  });

  it('does not pass to a later process with the same id', () => {
    const shop = new Shop()
      .open('a', 11)
      .rename('a', 'billing')
      .end('a')
      .after(2 * HOUR);
    expect(shop.open('b', 11).names).toEqual({ b: 'shop #2' });
  });

  it('may be one that another session no longer shows', () => {
    const shop = new Shop().open('a', 11).open('b', 2).rename('a', 'mine').rename('b', 'shop');
    expect([shop.names, shop.rename('a', '').names]).toEqual([
      { a: 'mine', b: 'shop' },
      { a: 'shop #3', b: 'shop' },
    ]);
  });

  it("of the user's comes back with a chat that rested, however many runs ended meanwhile", () => {
    const shop = new Shop().event('chat', 'session-start').rename('chat', 'billing').after(HOUR);
    for (let run = 0; run < 100; run += 1) shop.event(`${run}`, 'session-start').end(`${run}`);
    expect(shop.event('chat', 'turn-start').names).toEqual({ chat: 'billing' });
  });

  it('of a terminal stays there when its session is resumed in another', () => {
    const shop = new Shop().open('a', 11).nameTerminal(111, 'left').end('a');
    expect(shop.open('a', 2, { origin: 'resumed' }).names).toEqual({ a: 'shop' });
  });

  it('does not pass to another conversation that is resumed in the same process', () => {
    expect(new Shop().open('a', 11).end('a').open('b', 11, { origin: 'resumed' }).names).toEqual({
      b: 'shop #2',
    });
  });

  it("is not used up by an agent that another's tool runs", () => {
    const shop = new Shop().open('a', 11).running(5, { parent: 11 });
    shop.event('nested', 'turn-start', { project: '/code/shop', pid: 5 }).after(100).end('nested');
    expect(shop.open('b', 2).names).toEqual({ a: 'shop', b: 'shop #2' });
  });

  it('never changes or passes on, whoever comes and goes, clears, is dismissed or takes over', () => {
    const action = fc.tuple(
      fc.constantFrom('open', 'open', 'end', 'clear', 'dismiss', 'wait', 'take over'),
      fc.integer({ min: 0, max: 5 }),
      fc.constantFrom('/code/shop', '/clone/shop', '/code/shop #2', '/code/api'),
    );
    const play = (actions) => {
      let shop = new Shop();
      const [agents, owners, given] = [[], new Map(), new Map()];
      for (const [index, [what, which, project]] of actions.entries()) {
        const agent = agents[which % agents.length];
        if (what === 'open') {
          agents.push({ id: `s${index}`, pid: index + 2, project });
          shop.open(`s${index}`, index + 2, { project });
        } else if (what === 'take over') shop = shop.takenOver();
        else if (!agent) continue;
        else if (what === 'end') shop.end(agents.splice(agents.indexOf(agent), 1)[0].id);
        else if (what === 'wait') shop.event(agent.id, 'wait-start');
        else if (what === 'dismiss') shop.input({ type: 'dismiss', session: `claude:${agent.id}` });
        else {
          shop.end(agent.id).open(`s${index}`, agent.pid, { project: agent.project, origin: 'cleared' });
          agent.id = `s${index}`;
        }
        for (const { label, process } of shop.rows) {
          expect([given.get(process.pid) ?? label, owners.get(label) ?? process.pid]).toEqual([
            label,
            process.pid,
          ]);
          given.set(process.pid, label);
          owners.set(label, process.pid);
        }
      }
    };
    fc.assert(fc.property(fc.array(action, { minLength: 10, maxLength: 40 }), play), { numRuns: 60 });
  });
});
