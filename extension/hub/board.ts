import type { Socket } from 'node:net';
import { TEST_SESSION_PREFIX } from '../../agents/launcher/hook-wire';
import { findAgent } from '../../agents/registry';
import type { AgentEvent } from '../../agents/sessions/event';
import {
  attachProcess,
  closeSession,
  forTopSession,
  reduce,
  updateSession,
} from '../../agents/sessions/reducer';
import type { Session, Sessions } from '../../agents/sessions/schema';
import { sessionKey } from '../../agents/sessions/session';
import { advance, nextChangeAt } from '../../agents/sessions/time';
import { Alarm } from '../../pets/base/alarm';
import type { Machine } from '../../pets/base/machine';
import { alertDueAt, isAlertDue } from './core/alerts';
import { detachCues, liveCues, Narrator, withReaction } from './core/cues';
import { clientTerminals, isWatched } from './core/placement';
import { placeOf, placesOf, snapshotOf } from './core/snapshot';
import type { HubState } from './core/state';
import { PetFinder } from './pet-finder';
import { awaitsCommandApproval, hasCommandStarted } from './probes/approvals';
import { agentProcessIn, lineageOf } from './probes/processes';
import { checkAgents, watchInterval, withLoggedFailure } from './probes/watch-agents';
import type { Place, WindowMessage, WindowReport } from './protocol';
import { AttachedWindows } from './server/attached-windows';

/** The first change goes out at once; a burst is gathered, for longer as snapshots grow. */
const SNAPSHOT_GAP_MS = 20;
const SNAPSHOT_GAP_PER_SESSION_MS = 2;

const reportsEveryEnd = (agent: string): boolean => findAgent(agent)?.reportsEveryEnd === true;

/** Holds the only copy of the state, and tells every window when it changes. */
export class Board {
  readonly windows = new AttachedWindows();
  readonly pets: PetFinder;
  /** The doctor's last test event. */
  lastProbe: string | undefined;

  private readonly narrator = new Narrator();
  private readonly identifying = new Set<string>();
  private readonly publishing = new Alarm(() => this.publish());
  private readonly deadline = new Alarm(() => this.publish());
  private readonly watching = new Alarm(() => this.watch());
  private publishedAt = Number.NEGATIVE_INFINITY;
  private disposed = false;

  constructor(
    machine: Machine,
    public state: HubState,
    private readonly onPublish: () => void,
  ) {
    this.pets = new PetFinder(machine);
    this.watch();
  }

  update(change: Partial<HubState>): void {
    if (this.disposed) return;
    this.state = { ...this.state, ...change };
    if (this.publishing.isSet) return;
    const gap = SNAPSHOT_GAP_MS + SNAPSHOT_GAP_PER_SESSION_MS * Object.keys(this.state.sessions.live).length;
    this.publishing.setIn(this.publishedAt + gap - performance.now());
  }

  heardFrom(agent: string): void {
    this.update({ lastEvents: { ...this.state.lastEvents, [agent]: Date.now() } });
  }

  /** The event takes effect at once. The promise only tells how long a hook should stay, to be traced to its agent. */
  async accept(heard: AgentEvent, hookPid?: number): Promise<void> {
    const event = withLoggedFailure(this.state.sessions, forTopSession(this.state.sessions, heard));
    if (event.session.startsWith(TEST_SESSION_PREFIX)) {
      this.lastProbe = event.session;
      return;
    }
    const key = sessionKey(event.agent, event.session);
    const before = this.state.sessions.live[key];
    // An agent without a UI leaves as soon as its model fails; the error is still shown.
    if (event.kind === 'session-end' && event.outcome && before?.phase === 'active')
      void this.accept({ ...event, kind: 'turn-end' });
    this.setSessions(reduce(this.state.sessions, event, Date.now()), [key]);
    this.heardFrom(event.agent);
    if (!(key in this.state.sessions.live)) return;
    if (!before && event.kind === 'session-start' && event.origin !== 'resumed') {
      this.update({
        cues: withReaction(this.state.cues, { session: key }, 'waving', Date.now(), 'greeting'),
      });
    }
    const mayHaveMoved =
      event.kind === 'session-start' ||
      (event.kind === 'turn-start' && (!before?.process || process.platform === 'linux'));
    // On Windows a hook is gone before its ancestors can be listed.
    const pid = process.platform === 'win32' ? event.pid : (hookPid ?? event.pid);
    if (pid && (!before || mayHaveMoved)) await this.identify(key, event, pid);
  }

  attach(socket: Socket): void {
    this.windows.attach(
      socket,
      (message, earlier) => this.hear(message, earlier),
      () => this.update({}),
    );
  }

  petsChanged(): void {
    this.pets.forget();
    this.windows.send(undefined, { type: 'pets-changed' });
    this.update({});
  }

  places(): Record<string, Place> {
    return placesOf(this.state, this.windows.reports, this.pets);
  }

  dispose(): void {
    this.disposed = true;
    for (const alarm of [this.publishing, this.deadline, this.watching]) alarm.dispose();
  }

  private async identify(key: string, event: AgentEvent, pid: number): Promise<void> {
    if (this.identifying.has(key)) return;
    this.identifying.add(key);
    const found = agentProcessIn(await lineageOf(pid), findAgent(event.agent)?.sharesProcess === true);
    this.identifying.delete(key);
    if (found) this.setSessions(attachProcess(this.state.sessions, event, found, Date.now()));
  }

  private hear(message: WindowMessage, earlier: WindowReport[]): void {
    const now = Date.now();
    if (message.type === 'report') this.closeAbandoned(earlier, now);
    else if (message.type === 'snooze') this.update({ snoozedUntil: message.until });
    else if (message.type === 'pets-changed') this.petsChanged();
    else if (message.type === 'dismiss')
      this.setSessions(closeSession(this.state.sessions, message.session, now));
    else this.amend(message.session, { unread: false, alerted: true });
    const window = message.type === 'reveal' && this.places()[message.session]?.window;
    if (window) this.windows.send(window, message);
    this.update({});
  }

  /** A daemon outlives its client and says nothing when that quits, but the client's terminal shows it. */
  private closeAbandoned(earlier: WindowReport[], now: number): void {
    for (const [key, session] of Object.entries(this.state.sessions.live)) {
      const [client] = session.process?.shared === false ? [] : clientTerminals(session, earlier);
      const isStillThere = clientTerminals(session, this.windows.reports).some(
        ({ terminal }) => terminal.pid === client?.terminal.pid,
      );
      if (client && !isStillThere) this.setSessions(closeSession(this.state.sessions, key, now));
    }
  }

  private amend(key: string, change: Partial<Session>): void {
    this.setSessions(
      updateSession(this.state.sessions, key, Date.now(), (session) => ({ ...session, ...change })),
      [key],
    );
  }

  private setSessions(sessions: Sessions, changedKeys?: string[]): void {
    const before = this.state.sessions;
    if (sessions === before) return;
    let { cues } = this.state;
    for (const key of changedKeys ?? new Set([...Object.keys(before.live), ...Object.keys(sessions.live)])) {
      const [was, is] = [before.live[key], sessions.live[key]];
      if (is && is !== was) cues = this.narrator.narrate(cues, key, was, is, Date.now());
      if (was && !is)
        cues = detachCues(cues, key, was, placeOf(was, this.state, this.windows.reports, this.pets));
    }
    this.update({ sessions, cues });
  }

  private watch(): void {
    this.setSessions(checkAgents(this.state.sessions, Date.now()));
    this.watching.setIn(watchInterval(this.state.sessions));
    for (const [key, session] of Object.entries(this.state.sessions.live)) {
      if (!awaitsCommandApproval(session)) continue;
      void hasCommandStarted(session).then((hasStarted) => {
        if (hasStarted && this.state.sessions.live[key]?.waits === session.waits)
          this.amend(key, { waits: [] });
      });
    }
  }

  private publish(): void {
    const now = Date.now();
    this.setSessions(advance(this.state.sessions, now, reportsEveryEnd));
    const { reports } = this.windows;
    const places = this.places();
    const alerts = this.takeAlerts(places, now);
    this.state = { ...this.state, cues: liveCues(this.state.cues, now), changedAt: now };
    this.publishing.setIn(undefined);
    this.publishedAt = performance.now();

    this.windows.broadcast({
      type: 'snapshot',
      snapshot: snapshotOf(this.state, places, reports, this.pets, now),
    });
    // A toast is only seen in the window that has the focus.
    const focused = reports.find((window) => window.focused && !window.paused);
    for (const session of alerts)
      this.windows.send(focused?.id ?? places[session]?.window, { type: 'alert', session });
    this.deadline.setIn(this.nextDeadline(now) - now);
    this.watching.ensureIn(watchInterval(this.state.sessions));
    this.onPublish();
  }

  private takeAlerts(places: Record<string, Place>, now: number): string[] {
    const alerts: string[] = [];
    for (const [key, session] of Object.entries(this.state.sessions.live)) {
      const watched = isWatched(places[key], this.windows.reports);
      if (watched && session.unread) this.amend(key, { unread: false });
      if (!places[key] || !isAlertDue(session, now)) continue;
      this.amend(key, { alerted: true });
      if (!watched && now >= (this.state.snoozedUntil ?? 0)) alerts.push(key);
    }
    return alerts;
  }

  private nextDeadline(now: number): number {
    const { sessions, cues, leases } = this.state;
    return Math.min(
      nextChangeAt(sessions, reportsEveryEnd),
      ...Object.values(sessions.live)
        .map(alertDueAt)
        .filter((due) => due > now),
      ...cues.map(({ at, ms }) => at + ms),
      ...leases
        .filter(({ requestedPetId, expiresAt }) => requestedPetId && expiresAt > now)
        .map(({ expiresAt }) => expiresAt),
    );
  }
}
