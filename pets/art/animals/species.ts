import type { Choice, SPECIES_CHOICES } from '../../hatch/choices';
import type { Character } from '../character';
import type { FaceStyle } from '../characters/animal-face';
import type { Pair, Pose } from '../pose';
import type { Point } from '../svg';
import type { Ear } from './ears';
import type { Fur, Underside } from './fur';
import type { Tail } from './tails';

/** The drawn parts that a species lays out for sleep. */
export interface SleepingParts {
  readonly fur: Fur;
  /** With whatever is worn round the neck, which hangs some 55 below its middle. */
  readonly head: string;
  readonly tail: string;
  readonly paw: string;
  readonly foot: string;
  readonly sole: string;
  /** Furs an outline around the origin. */
  back(outline: string): string;
}

/** What sets one kind of animal apart, whatever its colours. */
export interface Species extends Pick<Character, 'neckHeight' | 'headHeight' | 'laptop' | 'perform'> {
  /** Completes "A ginger …". */
  readonly description: string;
  readonly head: string;
  /** An open line that rises from the top of the head. */
  readonly forelock?: string;
  readonly torso: string;
  readonly underside: Underside;
  readonly face: Pick<FaceStyle, 'eye' | 'cheek' | 'eyeScale' | 'mouthY' | 'lip' | 'pupil'>;
  readonly hasBrows: boolean;
  readonly ears: Partial<Record<Choice<'ears'>, Pair<Ear>>>;
  readonly tails: Partial<Record<Choice<'tail'>, Tail>>;
  /** Where a hat sits, and where a bow or a flower does, from the middle of the head. */
  readonly crown: Point;
  readonly temple: Point;
  readonly handScale: number;
  readonly footScale: Point;
  /** The nose and whatever else goes over the face. Origin: the middle of the face. */
  snout(pose: Pose, fur: Fur): string;
  /** Origin: the ground. */
  sleeping(parts: SleepingParts): string;
}

type Offered<Name extends Choice<'species'>> = (typeof SPECIES_CHOICES)[Name];

/** A species with a shape for every ear and tail that a recipe may ask of it. */
export type Complete<Name extends Choice<'species'>> = Species & {
  readonly ears: Record<Offered<Name>['ears'][number], Pair<Ear>>;
  readonly tails: Record<Offered<Name>['tail'][number], Tail>;
};
