import { Alarm } from '../../pets/base/alarm';
import type { Machine } from '../../pets/base/machine';
import { Signal } from '../../pets/base/signal';
import { clearStoredTurns } from '../history/clear';
import type { Effect, Input } from './core/io';
import type { HubState, TurnNews } from './core/state';
import { step } from './core/step';
import { layoutOf, viewOf } from './core/view';
import { snapshotMessage } from './first-link';
import { HistoryKeeper } from './history-keeper';
import { PetFinder } from './pet-finder';
import { Probes } from './probes/probes';
import { TurnReviews } from './review/turn-reviews';
import { toSaved } from './saved-state';
import { AttachedWindows } from './server/attached-windows';

/** Holds the only copy of the state and the clock. It gives each input to `step`, and runs the effects. */
export class HubStore {
  readonly published = new Signal();
  readonly saveRequested = new Signal();
  /** Fires only while an agent is running. */
  readonly probing = new Signal();
  readonly windows = new AttachedWindows((input) => void this.apply(input));
  readonly pets: PetFinder;
  readonly probes: Probes;
  readonly reviews: TurnReviews;
  private readonly history: HistoryKeeper;
  private readonly ticks = new Alarm(() => void this.apply({ type: 'tick' }));
  private readonly onRecordsChanged = (): void => void this.apply({ type: 'records-changed' });
  private disposed = false;

  constructor(
    private readonly machine: Machine,
    private current: HubState,
  ) {
    this.pets = new PetFinder(machine);
    this.probes = new Probes(machine, (input) => this.apply(input));
    this.reviews = new TurnReviews(machine, this.onRecordsChanged);
    this.history = new HistoryKeeper(machine, this.onRecordsChanged);
  }

  get state(): HubState {
    return this.current;
  }

  /** The state changes at once. The promise waits for the probes that it starts, so that a hook stays to be traced. */
  async apply(input: Input): Promise<Effect[]> {
    if (this.disposed) return [];
    if (input.type === 'pets-changed') this.pets.forget();
    const { state, effects } = step(this.current, input, Date.now());
    this.current = state;
    this.history.follow(state);
    this.reviews.follow(state);
    const running = Promise.all(effects.map((effect) => this.run(effect)));
    // Only a tick asks for the next, so one that threw must not be the last.
    if (this.current.needsPublish) this.ticks.ensureIn(0);
    await running;
    return effects;
  }

  async clearHistory(): Promise<void> {
    try {
      await this.reviews.restart(() => clearStoredTurns(this.machine));
    } finally {
      await this.apply({ type: 'history-cleared' });
    }
  }

  dispose(): void {
    this.disposed = true;
    this.ticks.dispose();
    this.history.dispose();
    this.reviews.dispose();
  }

  private async run(effect: Effect): Promise<void> {
    if (effect.type === 'probe') this.probing.fire();
    if (effect.type === 'wake') this.ticks.setIn(effect.inMs);
    else if (effect.type === 'publish') this.publish(Date.now());
    else if (effect.type === 'save') this.saveRequested.fire();
    else if (effect.type === 'send') this.windows.send(effect.window, effect.notice);
    else if (effect.type === 'turn') this.hearTurn(effect);
    else if (effect.type === 'edited') this.reviews.hearEdit(effect.files);
    else if (effect.type !== 'not-shown') await this.probes.run(effect);
  }

  private hearTurn(news: TurnNews): void {
    this.history.hear(news);
    this.reviews.hearTurn(news);
  }

  private publish(now: number): void {
    const { state } = this;
    const layout = layoutOf(state, this.pets, now);
    this.windows.broadcast((linkVersion) =>
      linkVersion === 1
        ? snapshotMessage(state, layout, now)
        : {
            type: 'view',
            view: {
              ...viewOf(state, layout),
              keepsNames: true,
              reviews: this.reviews.view(),
              historyProblem: this.history.problem,
            },
            handover: toSaved(state, now),
          },
    );
    this.published.fire();
  }
}
