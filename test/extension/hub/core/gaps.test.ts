import { expect, it } from 'vitest';
import { isAboutTools } from '../../../../agents/sessions/event';
import { reduce } from '../../../../agents/sessions/reducer';
import { restore } from '../../../../extension/hub/core/restore';
import { needsFollowing } from '../../../../extension/hub/inbox/following';
import { fromSaved, toSaved } from '../../../../extension/hub/saved-state';
import { HOUR, MINUTE, SECOND } from '../../../../pets/base/clock';
import { Story } from '../../../support/story';
import { fc } from '../../../support/testing';

const AGENTS = { codex: 7, gemini: 8, pi: 9 };
const savedNow = ({ state, now }) => fromSaved(JSON.parse(JSON.stringify(toSaved(state, now))));

/** Three agents that know the truth about themselves, and hubs that come and go. */
class Day extends Story {
  truth = Object.fromEntries(Object.keys(AGENTS).map((agent) => [agent, { turns: 0, calls: 0 }]));
  /** Absent while a hub is up. */
  inbox = undefined;
  onPublish = () => {
    this.handedOver = savedNow(this);
  };

  constructor() {
    super();
    for (const pid of Object.values(AGENTS)) this.running(pid);
    this.write({ type: 'event_msg', payload: { type: 'token_count' } }).write({ type: 'gemini' });
    this.stored = savedNow(this);
    this.window('here');
  }

  send(agent, kind, more = {}) {
    const { turns, calls } = this.truth[agent];
    // Gemini gives calls no ids, and only its prompt names the turn.
    const ids =
      agent === 'gemini'
        ? { turn: kind === 'turn-start' ? `t${turns}` : undefined }
        : {
            turn: `t${turns}`,
            call: kind.startsWith('tool') || agent === 'pi' ? `${kind.slice(0, 4)}${calls}` : undefined,
          };
    const statusPath = agent === 'pi' ? undefined : '/log';
    const event = { agent, session: 's', kind, pid: AGENTS[agent], statusPath, ...ids, ...more };
    if (kind.startsWith('turn')) event.call = undefined;
    if (this.inbox) this.leave(event);
    else this.input({ type: 'event', event });
    this.pass(5);
  }

  answer(effect) {
    if (effect.type === 'save') this.stored = savedNow(this);
    super.answer(effect);
  }

  /** As the launcher and the plugins do. */
  leave(event) {
    const known = this.inbox.reduce(
      (sessions, left) => reduce(sessions, left.event, left.at),
      this.stored.state.sessions,
    );
    const session = known.live[`${event.agent}:s`];
    if (event.agent === 'pi' || !isAboutTools(event) || (session && needsFollowing(session)))
      this.inbox.push({ event, at: this.now });
  }

  pass(ms) {
    if (this.inbox) this.setClock(this.now + ms);
    else this.after(ms);
  }

  /** The agent's next move: a prompt, the answer to its wait, or whichever of its own moves is given. */
  move(agent, choice) {
    const own = this.truth[agent];
    const running = { activity: 'running' };
    if (own.askedAt) {
      Object.assign(own, { askedAt: undefined, isDismissed: false });
      if (agent === 'pi') this.send(agent, 'wait-end');
      this.send(agent, 'tool-end', running);
    } else if (!own.isInTurn) {
      Object.assign(own, { isInTurn: true, turns: own.turns + 1 });
      this.send(agent, 'turn-start');
    } else if (choice === 'finish') {
      own.isInTurn = false;
      this.send(agent, 'turn-end', { outcome: 'success' });
    } else {
      own.calls += 1;
      this.send(agent, 'tool-start', running);
      if (choice === 'ask')
        Object.assign(own, { askedAt: this.now, alertsBefore: this.alertsOf(agent), mayAlert: 1 });
      this.send(agent, choice === 'ask' ? 'wait-start' : 'tool-end', running);
    }
  }

  dismiss(agent) {
    const row = this.inbox ? undefined : this.rowOf(agent);
    if (!row) return;
    this.truth[agent].isDismissed = this.truth[agent].askedAt !== undefined;
    this.input({ type: 'dismiss', session: row.key, state: row.state }).after(100);
    this.stored = savedNow(this);
  }

  /** A hub that is killed saves nothing more. One that is closed alone leaves no window to take over. */
  end(how) {
    if (this.inbox) return;
    if (how === 'quit') this.stored = savedNow(this);
    if (how !== 'takeover') this.handedOver = undefined;
    // What it had alerted since its last save is alerted again.
    if (how === 'kill') for (const own of Object.values(this.truth)) own.mayAlert += 1;
    Object.assign(this, { inbox: [], wakeAt: Number.POSITIVE_INFINITY });
  }

  start() {
    const { inbox, stored, handedOver, now } = this;
    if (!inbox) return;
    if (!handedOver && now - stored.at >= 30 * SECOND)
      for (const own of Object.values(this.truth)) own.mayAlert += 1;
    Object.assign(this, { inbox: undefined, state: restore({ stored, handedOver, inboxOpenSince: 0 }, now) });
    for (const { event, at } of inbox) this.input({ type: 'event', event, left: { at } });
    this.stored = savedNow(this);
    this.input({ type: 'tick' }).window('here').after(100);
  }

  rowOf(agent) {
    return this.rows.find((row) => row.agent === agent);
  }

  alertsOf(agent) {
    return this.alerts.filter((alert) => alert.startsWith(agent)).length;
  }
}

it('no order of hub gaps, takeovers and dismissals leaves a pending wait unshown, or shows one that is over', () => {
  const agent = fc.constantFrom(...Object.keys(AGENTS));
  const action = fc.oneof(
    {
      weight: 8,
      arbitrary: fc.tuple(fc.constant('move'), agent, fc.constantFrom('ask', 'ask', 'work', 'finish')),
    },
    { weight: 2, arbitrary: fc.tuple(fc.constant('dismiss'), agent) },
    { weight: 2, arbitrary: fc.tuple(fc.constant('end'), fc.constantFrom('quit', 'kill', 'takeover')) },
    { weight: 2, arbitrary: fc.constant(['start']) },
    {
      weight: 3,
      arbitrary: fc.tuple(fc.constant('pass'), fc.constantFrom(50, SECOND, 5 * SECOND, MINUTE, 12 * HOUR)),
    },
  );
  fc.assert(
    fc.property(fc.array(action, { maxLength: 60, size: 'max' }), (actions) => {
      const day = new Day();
      const check = () => {
        for (const [name, { askedAt, isDismissed }] of Object.entries(day.truth)) {
          const row = day.rowOf(name);
          expect(row?.state === 'waiting' ? row.since : undefined, name).toBe(
            isDismissed ? undefined : askedAt,
          );
        }
      };
      for (const [name, first, ...rest] of actions) {
        // Hours only pass with no hub, which has no ticks to play.
        day[name](name === 'pass' && !day.inbox ? Math.min(first, MINUTE) : first, ...rest);
        if (!day.inbox) check();
      }
      day.start();
      day.after(5 * SECOND);
      check();
      for (const [name, { askedAt, isDismissed, alertsBefore, mayAlert }] of Object.entries(day.truth))
        if (askedAt && !isDismissed)
          expect(day.alertsOf(name) - alertsBefore).toSatisfy((count) => count >= 1 && count <= mayAlert);
    }),
    { numRuns: 500 },
  );
});
