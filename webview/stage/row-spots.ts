import {
  type Box,
  type BubbleSpot,
  clamp,
  companionsOf,
  MARGIN,
  middleOf,
  type Room,
  type Scene,
  type Spot,
  standing,
  TAIL,
} from './scene';
import {
  BUBBLE_EMS,
  type Cell,
  flanksOf,
  GAP,
  heightOf,
  type Look,
  TAG_EMS,
  type Teammate,
  widthOf,
} from './team-rows';

/** Spreads one row across the stage, with its speech above it. */

export interface DrawnRow {
  height: number;
  speechHeight: number;
  putOn(scene: Scene, bottom: number): void;
}

/** `lean` moves a row a little to one side, so that two of the same length do not form a grid. */
export function drawRow(
  cells: Cell[],
  lean: number,
  heard: Teammate[],
  look: Look,
  room: Room,
): DrawnRow | undefined {
  const { em } = room;
  const spare = room.width - 2 * MARGIN - widthOf(cells);
  const extra = Math.min(spare / cells.length, Math.max(look.size * 0.35, 12 * em - look.size));
  const slack = (spare - extra * cells.length) / 2;
  let left = MARGIN + slack + lean * Math.min(slack, look.size / 4);
  const placed = cells.map((cell) => {
    const slot = { x: left, width: cell.width + extra - (cell.beside ? cell.beside.width + TAIL : 0) };
    const [before, after] = flanksOf(cell.petWidth, cell.companions);
    left += cell.width + extra;
    return { cell, slot, middle: slot.x + (slot.width + before - after) / 2 };
  });
  const speakers = placed.filter(({ cell }) => cell.mate && heard.includes(cell.mate) && !cell.beside);
  const bubbles = new Map<Cell, Omit<Box, 'y'>>();
  for (const [index, { cell, middle }] of speakers.entries()) {
    const [previous, next] = [speakers[index - 1], speakers[index + 1]];
    const from = previous ? (previous.middle + middle) / 2 + GAP : MARGIN;
    const to = next ? (next.middle + middle) / 2 - GAP : room.width - MARGIN;
    if (speakers.length > 1 && to - from < BUBBLE_EMS.least * em) return undefined;
    const size = room.measureBubble(
      cell.mate?.key ?? '',
      Math.floor(Math.min(to - from, BUBBLE_EMS.most * em)),
      look,
    );
    bubbles.set(cell, { ...size, x: clamp(middle - size.width / 2, from, to - size.width) });
  }
  const height = heightOf(cells);
  const tagHeight = TAG_EMS * em;
  return {
    height,
    speechHeight: Math.max(0, ...[...bubbles.values()].map((bubble) => bubble.height + TAIL + GAP)),
    putOn(scene, bottom) {
      const feet = Math.floor(bottom - tagHeight);
      for (const { cell, slot, middle } of placed) {
        const reach = Math.min(middle - slot.x, slot.x + slot.width - middle);
        const width = Math.max(2 * reach, cell.tagWidth ?? 0) - GAP;
        const x = clamp(middle - width / 2, slot.x + GAP / 2, slot.x + slot.width - width - GAP / 2);
        const tag = { x, y: feet, width, height: tagHeight };
        if (!cell.mate) {
          scene.more = { ...tag, y: Math.max(feet, bottom - height), height: cell.height - GAP };
          continue;
        }
        const pet = standing(middle, feet, cell.petWidth);
        const over = bubbles.get(cell);
        const bubble: BubbleSpot | undefined = over
          ? {
              ...over,
              y: bottom - height - TAIL - over.height,
              tail: { side: 'bottom', target: { x: middleOf(pet), y: feet - pet.width * room.tallness } },
            }
          : cell.beside && {
              ...cell.beside,
              x: slot.x + slot.width + TAIL,
              y: Math.min(pet.y, bottom - cell.beside.height),
              tail: { side: 'left', target: { x: slot.x + slot.width, y: pet.y + pet.height / 3 } },
            };
        const spot: Spot = {
          pet,
          tag,
          companions: companionsOf(pet, cell.companions),
          bubble: bubble && { ...bubble, isTight: look.isTight },
        };
        scene.spots.set(cell.mate.key, spot);
      }
    },
  };
}
