import { WindowLink } from '../../extension/window/link';
import { WindowModel } from '../../extension/window/model';
import { PastReader } from '../../extension/window/past';
import { parseSettings } from '../../extension/window/settings';
import { until } from './scratch';
import { reportOf } from './story';

let windows = 0;

/** Everything of an editor window below its views: the real link, hub and model. */
export class HeadlessWindow {
  /** Each state that a session was seen in, each pose and line that the default pet showed, and each alert. */
  states = [];
  speech = [];
  alerts = [];
  reveals = [];
  views = 0;
  logs = [];

  constructor(machine, report = {}) {
    windows += 1;
    const id = `window-${process.pid}-${windows}`;
    this.lastReport = reportOf(id, { focusedAt: windows, ...report });
    this.model = new WindowModel(
      id,
      parseSettings(() => undefined),
    );
    this.pastReader = new PastReader(machine);
    this.model.alerted.on(({ key }) => this.alerts.push(key));
    this.model.revealRequested.on((row) => this.reveals.push(row));
    this.link = new WindowLink(machine, this.lastReport, {
      onMessage: (message) => this.hear(message),
      onProblem: (problem) => this.model.fail(problem),
      log: (line) => this.logs.push(line),
    });
  }

  static async open(scratch, report = {}) {
    const window = new HeadlessWindow(scratch.machine, report);
    scratch.cleanUps.push(() => window.close());
    await window.link.connect();
    await until(() => window.views > 0 || window.model.problem, 'the first view');
    return window;
  }

  get sessions() {
    return this.model.rows;
  }

  /** The hub's own record of each session, in its saved form, for what no view shows. */
  get saved() {
    return Object.values(this.link.handover.sessions.live);
  }

  get ownRows() {
    return this.model.rows.filter(({ elsewhere }) => !elsewhere);
  }

  untilState(state, timeoutMs = undefined) {
    const seen = () => `"${state}", after ${this.states.join(' ')}`;
    return until(
      () =>
        state === 'gone'
          ? this.sessions.length === 0
          : this.sessions.find((session) => session.state === state),
      seen,
      timeoutMs,
    );
  }

  report(change) {
    this.lastReport = { ...this.lastReport, ...change };
    this.link.report(this.lastReport);
  }

  hear(message) {
    if (message.type === 'view') this.model.past = this.pastReader.read(message.view);
    this.model.hear(message);
    if (message.type !== 'view') return;
    this.views += 1;
    const { cues } = message.handover;
    // An agent without a UI can be gone before the next view; its result is then still a cue.
    const result = cues.find(
      ({ cause, reaction, session }) => cause === 'state' && reaction && !session,
    )?.reaction;
    const state = this.sessions.map((session) => session.state).join('+') || result;
    if (state && state !== this.states.at(-1)) this.states.push(state);
    for (const { message: line } of cues) if (line && !this.speech.includes(line)) this.speech.push(line);
  }

  /** Only for the window that is the hub. */
  onEachEvent(listener) {
    const { store } = this.link.election.hub;
    const apply = store.apply.bind(store);
    store.apply = (input) => {
      if (input.type === 'note' ? input.event : input.type === 'event' && !input.status)
        listener(input.event);
      return apply(input);
    };
  }

  close() {
    this.link.dispose();
    this.model.dispose();
  }
}
