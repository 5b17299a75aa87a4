import { tmpdir } from 'node:os';
import path from 'node:path';
import { hookEvent } from '../../agents/payloads/hook-event';
import { findAgent } from '../../agents/registry';
import { withEndsKept } from '../../agents/sessions/logged-ends';
import { EMPTY_STATE } from '../../extension/hub/core/state';
import { step } from '../../extension/hub/core/step';
import { layoutOf, viewOf } from '../../extension/hub/core/view';
import { PetFinder } from '../../extension/hub/pet-finder';
import { HOUR } from '../../pets/base/clock';

/** A home with nothing in it, so only the built-in pets. It is never written. */
const NO_HOME = { env: {}, userHome: path.join(tmpdir(), 'openpets-no-home'), platform: process.platform };

export const reportOf = (id, more = {}) => ({
  ...{ id, name: id, pid: -1, folders: [], terminals: [], focused: false, focusedAt: 0 },
  ...{ paused: false, speech: true, petVisible: true, canRaise: false },
  ...more,
});

/** Drives the hub's real `step` on a clock of its own. It has no rules: it answers effects from the facts below. */
export class Story {
  /** By pid, each with its `parent`. */
  processes = new Map();
  childProcesses = [];
  /** What the agent's log and status file hold, with the times of writing. */
  log = [];
  statusFile = undefined;

  /** Each notice, with the window that it was sent to. */
  sent = [];
  /** What it has told of turns. */
  turnNews = [];
  published = 0;
  wakeAt = Number.POSITIVE_INFINITY;

  constructor({ state = EMPTY_STATE, now = HOUR, machine = NO_HOME } = {}) {
    Object.assign(this, { state, now, pets: new PetFinder(machine) });
  }

  input(input) {
    const before = this.state;
    const { state, effects } = step(before, input, this.now);
    Object.assign(this, { state, effects });
    this.onStep?.(before);
    for (const effect of effects) this.answer(effect);
    return this;
  }

  answer(effect) {
    if (effect.type === 'wake') this.wakeAt = this.now + Math.max(0, effect.inMs);
    if (effect.type === 'turn') this.turnNews.push(effect);
    if (effect.type === 'send') this.sent.push({ window: effect.window, ...effect.notice });
    if (effect.type === 'publish') {
      this.published += 1;
      this.onPublish?.();
    }
    if (effect.type === 'trace')
      this.input({
        type: 'traced',
        event: effect.event,
        lineage: this.lineage(effect.hookPid ?? effect.event.pid),
      });
    if (effect.type === 'read-status')
      this.input({ ...effect.input, status: { reading: this.read(effect.request) } });
    if (effect.type !== 'probe') return;
    const quiet = effect.requests.flatMap(
      ({ process, mayBeSuspended }) => (mayBeSuspended && process?.pid) || [],
    );
    if (quiet.length > 0)
      this.input({
        type: 'suspended',
        processes: new Map(quiet.map((pid) => [pid, this.processes.get(pid)?.isStopped === true])),
      });
    const results = effect.requests.map(({ session, process, status }) => ({
      session,
      isGone: process !== undefined && !this.processes.has(process.pid),
      reading: status && this.read(status),
    }));
    this.input({ type: 'probed', results });
    for (const { session } of effect.requests.filter(({ childProcesses }) => childProcesses))
      this.input({ type: 'child-processes', session, found: this.childProcesses });
  }

  lineage(pid) {
    return this.processes.has(pid)
      ? [this.processes.get(pid), ...this.lineage(this.processes.get(pid).parent)]
      : [];
  }

  read({ agent, id }) {
    const { followLog, statusFile } = findAgent(agent).probes.status;
    const followed =
      followLog &&
      this.log.reduce((known, { entry, at }) => withEndsKept(known, followLog(known, entry, at)), undefined);
    const logged = followed && { ...followed, writtenAt: this.log.at(-1).at };
    if (!statusFile || !this.statusFile) return logged;
    return statusFile.interpret(this.statusFile.fields, {
      session: id,
      now: this.now,
      modifiedAt: this.statusFile.at,
      logged,
    });
  }

  /** Lets time pass, with every tick that was asked for on the way. */
  after(ms) {
    const end = this.now + ms;
    while (this.wakeAt <= end) this.setClock(Math.max(this.now, this.wakeAt)).input({ type: 'tick' });
    return this.setClock(end);
  }

  setClock(now) {
    this.onClock?.(now - this.now);
    this.now = now;
    return this;
  }

  running(pid, more = {}) {
    this.processes.set(pid, { pid, name: 'agent', hasTerminal: true, ...more });
    return this;
  }

  write(entry) {
    this.log.push({ entry, at: this.now });
    return this;
  }

  writeStatus(fields) {
    this.statusFile = { fields, at: this.now };
    return this;
  }

  window(id, more = {}) {
    return this.input({ type: 'report', report: reportOf(id, more) });
  }

  event(session, kind, more = {}) {
    return this.input({ type: 'event', event: { agent: 'claude', session, kind, ...more } });
  }

  hook(agent, payload, hookPid = undefined) {
    const event = hookEvent({ args: ['--agent', agent], env: {}, payload });
    return event ? this.input({ type: 'event', event, hookPid }) : this;
  }

  /** As a client with these ancestors asks for it. */
  perform(what, lineage = []) {
    return this.input({ type: 'perform', caller: { lineage }, ...what });
  }

  get view() {
    return viewOf(this.state, layoutOf(this.state, this.pets, this.now));
  }

  get rows() {
    return this.view.sessions;
  }

  get row() {
    return this.rows[0];
  }

  get alerts() {
    return this.sent
      .filter(({ type }) => type === 'alert')
      .map(({ window, session }) => `${session} in ${window}`);
  }
}
