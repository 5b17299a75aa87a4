import { errorMessage } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { Signal } from '../../../pets/base/signal';
import type { DrawingEnv } from '../../../pets/drawing/in-thread';
import { type Hatched, hatch } from '../../../pets/hatch/hatch';
import type { Recipe } from '../../../pets/hatch/recipe';
import { findPet, resolvePet } from '../../../pets/store/store';
import type { Attempt } from '../../../webview/hatch/messages';

export interface Outcome {
  recipe: Recipe;
  hatched?: Hatched;
  problem?: string;
}

export function hatchedText({ pet, isNew }: Hatched): string {
  return isNew
    ? t('{0} has hatched!', pet.displayName)
    : t('This pet is already there, as {0}.', pet.displayName);
}

/** What became of the last press of Hatch. It outlives the page, which is dropped whenever it is hidden. */
export class Hatchery {
  readonly changed = new Signal();
  private last: Outcome | undefined;

  constructor(private readonly env: DrawingEnv) {}

  get petId(): string | undefined {
    return this.last?.hatched?.pet.id;
  }

  /** Undefined also once the pet has been removed, so that it can be hatched again. */
  get attempt(): Attempt | undefined {
    if (!this.last) return undefined;
    const { recipe, hatched, problem } = this.last;
    if (problem) return { recipe, phase: 'failed', message: problem };
    if (!hatched) return { recipe, phase: 'hatching', message: t('Hatching {0}…', recipe.name) };
    const pet = findPet(this.env.machine, hatched.pet.id);
    if (!pet) return undefined;
    return resolvePet(this.env.machine).pet.id === pet.id
      ? { recipe, phase: 'default', message: t('{0} is your pet now.', pet.displayName) }
      : { recipe, phase: 'hatched', message: hatchedText({ ...hatched, pet }) };
  }

  /** Undefined when that pet is being hatched already. */
  async hatch(recipe: Recipe): Promise<Outcome | undefined> {
    const isUnderWay = this.attempt?.phase === 'hatching';
    if (isUnderWay && JSON.stringify(this.last?.recipe) === JSON.stringify(recipe)) return undefined;
    const outcome: Outcome = { recipe };
    this.last = outcome;
    this.changed.fire();
    try {
      outcome.hatched = await hatch(this.env, recipe);
    } catch (error) {
      outcome.problem = errorMessage(error);
    }
    this.changed.fire();
    return outcome;
  }
}
