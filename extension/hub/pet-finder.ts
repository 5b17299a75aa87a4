import { hasElapsed, SECOND } from '../../pets/base/clock';
import type { Machine } from '../../pets/base/machine';
import { type Preferences, readPreferences } from '../../pets/store/preferences';
import { type PetTarget, resolvePet } from '../../pets/store/store';
import type { PetLookup } from './core/pets';

const FRESH_MS = 2 * SECOND;

/** Keeps the disk out of each view, yet soon notices a pack that broke or was added by hand. */
export class PetFinder implements PetLookup {
  private readonly targets = new Map<string | undefined, PetTarget>();
  private known: Preferences | undefined;
  private readAt = 0;

  constructor(private readonly machine: Machine) {}

  forget(): void {
    this.targets.clear();
    this.known = undefined;
    this.readAt = Date.now();
  }

  preferences(): Preferences {
    this.expire();
    this.known ??= readPreferences(this.machine);
    return this.known;
  }

  resolve(requestedId?: string): PetTarget {
    this.expire();
    const target = this.targets.get(requestedId) ?? resolvePet(this.machine, requestedId);
    this.targets.set(requestedId, target);
    return target;
  }

  private expire(): void {
    if (hasElapsed(this.readAt, FRESH_MS, Date.now())) this.forget();
  }
}
