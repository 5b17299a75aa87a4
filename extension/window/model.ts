import type { Session } from '../../agents/sessions/schema';
import { Alarm } from '../../pets/base/alarm';
import { MINUTE } from '../../pets/base/clock';
import { Signal } from '../../pets/base/signal';
import { FIRST_PET } from '../../pets/pet';
import { EMPTY_STATE } from '../hub/core/state';
import { inListOrder, sessionLabels } from '../hub/core/status';
import type { HubMessage, Place, Snapshot } from '../hub/protocol';
import { castOf, type Role } from '../views/cast';
import { shownTimeOf } from '../views/wording';
import { Pacer } from './pacer';
import type { Settings } from './settings';

export interface Row {
  key: string;
  session: Session;
  label: string;
  place?: Place;
  /** The window that it belongs to, when that is not this one. */
  elsewhere?: Snapshot['windows'][number];
}

/** One window's view of the world. Every view draws from this, and none decides anything. */
export class WindowModel {
  snapshot: Snapshot = {
    state: EMPTY_STATE,
    places: {},
    guests: [],
    defaultPet: FIRST_PET,
    pets: [],
    windows: [],
  };
  /** Every session in every window, waiting first. */
  rows: Row[] = [];
  /** Empty until the hub has answered or failed to. */
  cast: Role[] = [];
  /** Why there is no hub. */
  problem: string | undefined;
  /** Goes up when a pack may have been replaced. */
  petsGeneration = 0;

  readonly changed = new Signal();
  readonly petsChanged = new Signal();
  readonly alerted = new Signal<Row>();
  readonly revealRequested = new Signal<Row>();

  private demo: Pick<Role, 'pose' | 'message'> | undefined;
  private readonly minutes = new Alarm(() => this.redraw());
  private readonly pacer = new Pacer((cast) => {
    this.cast = cast;
    this.redraw();
  });

  constructor(
    readonly windowId: string,
    public settings: Settings,
  ) {}

  get waiting(): Row[] {
    return this.rows.filter(({ session }) => session.state === 'waiting');
  }

  /** This window's sessions, and the waits of the others. */
  get listed(): Row[] {
    return this.rows.filter(({ elsewhere, session }) => !elsewhere || session.state === 'waiting');
  }

  row(key: string | undefined): Row | undefined {
    return this.rows.find((row) => row.key === key);
  }

  hear(message: HubMessage): void {
    if (message.type === 'snapshot') {
      this.problem = undefined;
      this.take(message.snapshot);
    } else if (message.type === 'pets-changed') {
      this.petsGeneration += 1;
      this.petsChanged.fire();
    } else {
      const row = this.row(message.session);
      if (row) (message.type === 'alert' ? this.alerted : this.revealRequested).fire(row);
    }
  }

  /** Without a hub nothing is known, and the last rows would soon be wrong. */
  fail(problem: string): void {
    this.problem = problem;
    this.take({ ...this.snapshot, state: EMPTY_STATE, guests: [] });
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.redraw();
  }

  playDemo(step: Pick<Role, 'pose' | 'message'> | undefined): void {
    this.demo = step;
    this.recast();
  }

  dispose(): void {
    this.pacer.dispose();
    this.minutes.dispose();
  }

  private take(snapshot: Snapshot): void {
    const { state, places, windows } = snapshot;
    const labels = sessionLabels(state.sessions.live);
    this.snapshot = snapshot;
    this.rows = inListOrder(state.sessions.live).map(([key, session]) => ({
      key,
      session,
      label: labels.get(key) ?? '',
      place: places[key],
      elsewhere: windows.find(({ id }) => id !== this.windowId && id === places[key]?.window),
    }));
    this.recast();
  }

  private recast(): void {
    const { demo, snapshot } = this;
    const isDemo = demo !== undefined && this.waiting.length === 0;
    this.pacer.offer(
      isDemo
        ? [{ ...demo, pet: snapshot.defaultPet, state: demo.pose, others: 0, isDemo }]
        : castOf(snapshot, this.windowId),
    );
  }

  private redraw(): void {
    this.changed.fire();
    const untilNextMinute = ({ session }: Row): number =>
      MINUTE - ((Date.now() - shownTimeOf(session)) % MINUTE);
    this.minutes.setIn(Math.min(...this.listed.map(untilNextMinute)));
  }
}
