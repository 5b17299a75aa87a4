import type { TurnRecord } from '../../agents/sessions/turn-record';
import type { SessionView } from '../../agents/sessions/view';
import { Alarm } from '../../pets/base/alarm';
import { MINUTE } from '../../pets/base/clock';
import { Signal } from '../../pets/base/signal';
import { FIRST_PET, type Pet } from '../../pets/pet';
import type { HubMessage, HubView, Member, NotReached, Reveal, Role, SameFiles } from '../hub/protocol';
import type { ReviewSummary } from '../review/summary';
import { Pacer } from './pacer';
import type { Settings } from './settings';

export interface Row extends SessionView {
  /** The window that it belongs to, when that is not this one. */
  elsewhere?: HubView['windows'][number];
  /** Its last words, until they are read. */
  unreadSaid?: string;
  /** Of its last turn, once that is over. */
  changes?: ReviewSummary;
  /** The other sessions that have changed one of its files. */
  sameFileAs?: (SameFiles & { label: string })[];
}

/** What is on disk of earlier turns. */
export interface Past {
  /** It goes up with every change. */
  revision: number;
  /** By session key. The newest comes first, among the sessions and among each one's turns. */
  turns: Map<string, TurnRecord[]>;
  /** By the id of the turn. */
  reviews: Map<string, ReviewSummary>;
  /** Why the history cannot be read. */
  problem?: string;
}

export interface ShownRole extends Omit<Role, 'pet'>, Partial<Pick<Member, 'key' | 'who'>> {
  pet: Pet;
  isDemo?: boolean;
}

type DemoStep = Pick<Role, 'pose' | 'message'>;

const NO_VIEW: HubView = { sessions: [], windows: [], defaultPet: FIRST_PET, otherPets: [], lastEvents: {} };

const NO_PAST: Past = { revision: 0, turns: new Map(), reviews: new Map() };

/** The moment from which a row's time is counted. */
export function shownTimeOf({ noNewsSince, since }: SessionView): number {
  return noNewsSince ?? since;
}

/** The hub's view, as seen from one window. It adds only what is the window's own: settings, the demo and pacing. */
export class WindowModel {
  view = NO_VIEW;
  past = NO_PAST;
  /** Every session in every window, waiting first. */
  rows: Row[] = [];
  /** Empty until the hub has answered or failed to. */
  cast: ShownRole[] = [];
  /** Those on stage: a pet for each session, or else the cast. */
  onStage: ShownRole[] = [];
  /** Why there is no hub. */
  problem: string | undefined;
  /** Goes up when a pack may have been replaced. */
  petsGeneration = 0;

  readonly changed = new Signal();
  readonly petsChanged = new Signal();
  readonly alerted = new Signal<Row>();
  readonly pushRequested = new Signal<Row>();
  readonly revealRequested = new Signal<Reveal>();
  readonly notReached = new Signal<NotReached>();

  private demo: DemoStep | undefined;
  private readonly minutes = new Alarm(() => this.redraw());
  private readonly pacer = new Pacer<ShownRole>((roles) => {
    const team = roles.filter(({ key }) => key !== undefined);
    this.cast = roles.filter(({ key }) => key === undefined);
    this.onStage = team.length > 0 ? team : this.cast;
    this.redraw();
  });

  constructor(
    readonly windowId: string,
    public settings: Settings,
  ) {}

  get waiting(): Row[] {
    return this.rows.filter(({ state }) => state === 'waiting');
  }

  /** The demo plays through a pause, and leaves the setting alone. */
  get isPaused(): boolean {
    return this.settings.paused && !this.cast.some(({ isDemo }) => isDemo);
  }

  /** This window's sessions, and the waits of the others. */
  get listed(): Row[] {
    return this.rows.filter(({ elsewhere, state }) => !elsewhere || state === 'waiting');
  }

  row(key: string | undefined): Row | undefined {
    return this.rows.find((row) => row.key === key);
  }

  hear(message: HubMessage): void {
    if (message.type === 'view') {
      this.problem = undefined;
      this.take(message.view);
    } else if (message.type === 'pets-changed') {
      this.petsGeneration += 1;
      this.petsChanged.fire();
    } else if (message.type === 'alert' || message.type === 'push') {
      const row = this.row(message.session);
      if (row) (message.type === 'alert' ? this.alerted : this.pushRequested).fire(row);
    } else if (message.type === 'reveal') this.revealRequested.fire(message);
    else this.notReached.fire(message);
  }

  /** Without a hub nothing is known, and the last rows would soon be wrong. */
  fail(problem: string): void {
    this.problem = problem;
    this.past = NO_PAST;
    this.take({ ...NO_VIEW, defaultPet: this.view.defaultPet });
  }

  configure(settings: Settings): void {
    this.settings = settings;
    this.rows = this.rowsOf(this.view);
    this.redraw();
  }

  playDemo(step: DemoStep | undefined): void {
    this.demo = step && { ...step, message: this.settings.speech ? step.message : undefined };
    this.recast();
  }

  dispose(): void {
    this.pacer.dispose();
    this.minutes.dispose();
  }

  private take(view: HubView): void {
    this.view = view;
    this.rows = this.rowsOf(view);
    this.recast();
  }

  private rowsOf({ sessions, windows, reviews }: HubView): Row[] {
    const labels = new Map(sessions.map(({ key, label }) => [key, label]));
    return sessions.map((session) => {
      const { key, place, turn, said, isSaidUnread } = session;
      const changes = reviews?.lastTurns[key];
      return {
        ...session,
        elsewhere: windows.find(({ id }) => id !== this.windowId && id === place?.window),
        unreadSaid: isSaidUnread && this.settings.speech ? said : undefined,
        changes: turn?.endedAt !== undefined && changes?.turn === turn.id ? changes : undefined,
        sameFileAs: reviews?.sameFileAs[key]?.flatMap((other) => {
          const label = labels.get(other.session);
          return label === undefined ? [] : { ...other, label };
        }),
      };
    });
  }

  private recast(): void {
    const { windows, defaultPet, otherPets } = this.view;
    const demo = this.waiting.length === 0 ? this.demo : undefined;
    const { roles, team = [] } = windows.find(({ id }) => id === this.windowId) ?? {};
    const pose = demo?.pose ?? 'idle';
    this.pacer.offer(
      roles && !demo
        ? [...roles, ...team].map((role) => ({
            ...role,
            pet: otherPets.find(({ id }) => id === role.pet) ?? defaultPet,
          }))
        : [
            {
              ...demo,
              pet: defaultPet,
              pose,
              state: pose,
              others: 0,
              isLead: true,
              isDemo: demo !== undefined,
            },
          ],
    );
  }

  private redraw(): void {
    this.changed.fire();
    const untilNextMinute = (row: Row): number => MINUTE - ((Date.now() - shownTimeOf(row)) % MINUTE);
    this.minutes.setIn(Math.min(...this.listed.map(untilNextMinute)));
  }
}
