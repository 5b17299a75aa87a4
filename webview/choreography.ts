import { isOneShot, type Reaction } from '../pets/reactions';
import { type AnimationName, type Frame, framesOf, POSES, type Sheet, stillOf } from '../pets/sheet';

export interface Step extends Frame {
  /** Sideways, in widths of the pet. */
  x?: number;
}

/** Ends when the last step is to be held. */
export type Routine = Iterable<Step>;

const REST_MS = 5000;
const RESTS_BETWEEN_WALKS = 5;
const WALK_DISTANCE = 0.3;

export function still(sheet: Sheet, reaction: Reaction): Routine {
  return [{ cell: stillOf(sheet, reaction), ms: 0 }];
}

export function* perform(sheet: Sheet, reaction: Reaction): Routine {
  const { animation } = POSES[reaction];
  if (!isOneShot(reaction)) yield* repeat(sheet, animation);
  for (let round = 0; round < 2; round += 1) yield* framesOf(sheet, animation);
  // A jump must not end in mid-air.
  yield* still(sheet, POSES[reaction].animation === 'jumping' ? 'idle' : reaction);
}

/** From any of its frames, so that a team does not move as one. */
export function* repeat(sheet: Sheet, name: AnimationName): Routine {
  const frames = framesOf(sheet, name);
  yield* frames.slice(Math.floor(Math.random() * frames.length));
  while (frames.length > 0) yield* frames;
}

/**
 * Mostly one held frame, because the cost of a sprite is the number of frames it paints. In company each rests that
 * much longer, so a team at rest costs what one pet does.
 */
export function* idle(sheet: Sheet, canWalk: boolean, company = 1): Routine {
  const [rest, ...fidget] = framesOf(sheet, 'idle');
  for (let round = 1; rest; round += 1) {
    yield { cell: rest.cell, ms: REST_MS * (1 + Math.random() * (2 * company - 1)) };
    if (canWalk && round % RESTS_BETWEEN_WALKS === 0)
      yield* stroll(sheet, Math.random() < 0.5 ? -1 : 1, rest.cell);
    else yield* fidget;
  }
}

function* stroll(sheet: Sheet, direction: number, restCell: number): Routine {
  const far = direction * WALK_DISTANCE;
  yield* walk(sheet, 0, far);
  yield { cell: restCell, ms: REST_MS * 2, x: far };
  yield* walk(sheet, far, 0);
}

function walk(sheet: Sheet, from: number, to: number): Step[] {
  const frames = framesOf(sheet, to > from ? 'running-right' : 'running-left');
  return frames.map((frame, index) => ({ ...frame, x: from + ((to - from) * (index + 1)) / frames.length }));
}
