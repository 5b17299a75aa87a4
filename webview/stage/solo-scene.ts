import { PROP_OVERHANG } from '../prop-place';
import {
  bottomOf,
  clamp,
  companionsOf,
  companionWidth,
  MARGIN,
  MAX_COMPANIONS,
  type Room,
  type Scene,
  SMALLEST_PET,
  type Spot,
  standing,
  TAIL,
} from './scene';

/** One pet, with its bubble above it or beside it. The pet gives way to the words, which are never cut. */

export interface Soloist {
  key: string;
  hasBubble: boolean;
  hasName: boolean;
  subagents: number;
}

const NAME_EMS = 1.5;
const BUBBLE_EMS = 22;

export function soloScene(actor: Soloist, room: Room): Scene {
  const across = room.width - 2 * MARGIN;
  const flanks = 1 + 2 * Math.max(PROP_OVERHANG, actor.subagents > 0 ? companionWidth(100) / 100 : 0);
  const wanted = Math.floor(Math.min(room.petWidth * room.zoom, across / flanks));
  const best = (isTight: boolean): Spot | undefined =>
    [
      above(actor, room, wanted, Math.min(across, BUBBLE_EMS * room.em), isTight),
      above(actor, room, wanted, across, isTight),
      ...[wanted, (wanted * 2) / 3, wanted / 2, SMALLEST_PET].map((width) =>
        beside(actor, room, Math.floor(width), isTight),
      ),
    ]
      .filter((spot) => spot !== undefined)
      .sort((a, b) => meritOf(b) - meritOf(a))[0];
  const roomy = best(false);
  const spot = roomy && roomy.pet.width >= wanted / 2 ? roomy : (best(true) ?? roomy);
  if (!spot)
    return soloScene(actor, {
      ...room,
      height: room.height + room.em,
      petWidth: SMALLEST_PET,
      zoom: 1,
      width: Math.max(room.width, 2 * SMALLEST_PET + 2 * MARGIN),
    });
  const horizon = bottomOf(spot.pet) - spot.pet.height * 0.14;
  return { spots: new Map([[actor.key, spot]]), horizon, height: room.height };
}

/** A bubble beside the pet moves the pet, which has to be worth it. */
function meritOf({ pet, bubble }: Spot): number {
  return pet.width * (bubble?.tail?.side === 'left' ? 0.66 : 1);
}

function feetIn({ hasName }: Soloist, { height, em }: Room): number {
  return Math.floor(height - MARGIN - 2 - (hasName ? NAME_EMS * em : 0));
}

/** `across` is the width that the pet, its name and its companions have, around `middle`. */
function figure(
  actor: Soloist,
  { em }: Room,
  place: { middle: number; feet: number; width: number; across: number },
): Spot {
  const { middle, feet, width, across } = place;
  const pet = standing(middle, feet, width);
  const pairs = Math.floor((across - width) / 2 / companionWidth(width));
  const tag = { x: middle - across / 2, y: bottomOf(pet), width: across, height: NAME_EMS * em };
  const nameWidth = Math.min(across, Math.max(width, 12 * em));
  return {
    pet,
    tag: actor.hasName ? { ...tag, x: middle - nameWidth / 2, width: nameWidth } : undefined,
    companions: companionsOf(pet, Math.min(actor.subagents, MAX_COMPANIONS, 2 * pairs)),
  };
}

function above(
  actor: Soloist,
  room: Room,
  wanted: number,
  maxWidth: number,
  isTight: boolean,
): Spot | undefined {
  const bubble = actor.hasBubble ? room.measureBubble(actor.key, maxWidth, { isTight }) : undefined;
  const top = MARGIN + (bubble ? bubble.height + TAIL : 0);
  const lowest = feetIn(actor, room);
  const width = Math.min(wanted, Math.floor((lowest - top) / room.tallness));
  if (width < SMALLEST_PET) return undefined;
  // In a large view it stands near the middle, where a bubble that comes or goes does not move it.
  const central = room.zoom > 1 ? room.height * 0.5 + width * 0.6 : lowest;
  const feet = Math.min(lowest, Math.ceil(Math.max(central, top + width * room.tallness)));
  const middle = room.width / 2;
  const spot = figure(actor, room, { middle, feet, width, across: room.width - 2 * MARGIN });
  const target = { x: middle, y: bottomOf(spot.pet) - Math.floor(width * room.tallness) };
  return {
    ...spot,
    bubble: bubble && {
      ...bubble,
      x: middle - bubble.width / 2,
      y: target.y - TAIL - bubble.height,
      isTight,
      tail: { side: 'bottom', target },
    },
  };
}

function beside(actor: Soloist, room: Room, wanted: number, isTight: boolean): Spot | undefined {
  const feet = feetIn(actor, room);
  const width = Math.min(wanted, Math.floor((feet - MARGIN) / room.tallness));
  const across = width + 2 * (actor.subagents > 0 ? companionWidth(width) : Math.ceil(width * PROP_OVERHANG));
  const maxWidth = Math.min(room.width - 2 * MARGIN - across - TAIL, 2 * BUBBLE_EMS * room.em);
  if (!actor.hasBubble || width < SMALLEST_PET || maxWidth < 8 * room.em) return undefined;
  const bubble = room.measureBubble(actor.key, maxWidth, { isTight });
  const margin = Math.min(MARGIN, (room.height - bubble.height) / 2);
  if (margin < 1) return undefined;
  const left = (room.width - across - TAIL - bubble.width) / 2;
  const spot = figure(actor, room, { middle: left + across / 2, feet, width, across });
  const target = { x: left + across, y: spot.pet.y + spot.pet.height / 2 };
  const y = clamp(target.y - bubble.height / 2, margin, room.height - margin - bubble.height);
  return { ...spot, bubble: { ...bubble, x: target.x + TAIL, y, isTight, tail: { side: 'left', target } } };
}
