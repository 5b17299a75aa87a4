import { PROP_OVERHANG } from '../prop-place';
import {
  type Box,
  type BubbleSpot,
  clamp,
  companionsOf,
  companionWidth,
  MARGIN,
  middleOf,
  type Room,
  type Scene,
  type Size,
  type Spot,
  standing,
  sum,
  TAIL,
} from './scene';

/** Sets a team out in rows on the ground, with those that wait in front and each row's speech above it. */

export interface Teammate {
  key: string;
  isWaiting: boolean;
  /** From 0 to 9. The least urgent are the first to go when room runs out. */
  urgency: number;
  subagents: number;
  /** What its tag needs to show its state whole, and its name, which only one that waits may ask for. */
  stateWidth: number;
  nameWidth: number;
  /** While it says something: greater for later words. */
  spokeAt?: number;
}

export interface Look {
  size: number;
  waiterSize: number;
  /** Those that wait have the front to themselves. */
  waitersApart: boolean;
  /** The most that one pet has at its side. */
  companions: number;
  spareHeight: number;
  shortensNames?: boolean;
  speaksBeside?: boolean;
  isTight?: boolean;
}

interface LineUp {
  shown: Teammate[];
  hidden: Teammate[];
  /** Those whose words show, the latest first. */
  heard: Teammate[];
}

/** The room that a pet takes in its row. The "+N" has no `mate`. */
interface Cell extends Size {
  mate?: Teammate;
  petWidth: number;
  companions: number;
  tagWidth?: number;
  beside?: Size;
}

export const TAG_EMS = 2.5;
const LEAST_TAG_EMS = 5.2;
export const MOST_TAG_EMS = 9;
const GAP = 2;
const BUBBLE_EMS = { least: 10, most: 24 };

/** Undefined when they do not fit. */
export function arrange(lineUp: LineUp, look: Look, room: Room): Scene | undefined {
  const rows = rowsOf(lineUp, look, room);
  if (!rows || sum(rows.map(heightOf)) > room.height - 2 * MARGIN) return undefined;
  const drawn = rows.map((cells, index) =>
    drawRow(
      cells,
      rows.length > 1 && cells.length === rows[index + (index % 2 ? -1 : 1)]?.length
        ? (index % 2) * 2 - 1
        : 0,
      lineUp.heard,
      look,
      room,
    ),
  );
  if (!drawn.every((row) => row !== undefined)) return undefined;
  const unseen = lineUp.heard.find((mate) => !lineUp.shown.includes(mate));
  const asideSize =
    unseen &&
    room.measureBubble(unseen.key, Math.min(room.width - 2 * MARGIN, BUBBLE_EMS.most * room.em), {
      ...look,
      isAside: true,
    });
  const speech =
    sum(drawn.map(({ speechHeight }) => speechHeight)) + (asideSize ? asideSize.height + GAP : 0);
  const free = room.height - 2 * MARGIN - sum(drawn.map(({ height }) => height));
  if (free < Math.max(speech, look.spareHeight)) return undefined;

  // What is left goes between the rows, so that speech finds room there, and then under them in a large view.
  const between = Math.min(free / (rows.length + 1), 3.5 * room.em);
  const gaps = drawn.map(({ speechHeight }, index) => (index > 0 ? Math.max(0, between - speechHeight) : 0));
  const squeeze = Math.min(1, (free - speech) / (sum(gaps) || 1));
  const under = Math.min(
    room.zoom > 1 ? (free - between * rows.length) * 0.42 : free * 0.06,
    free - speech - sum(gaps) * squeeze,
  );
  const scene: Scene = { spots: new Map(), horizon: 0, height: room.height };
  let bottom = room.height - MARGIN - under;
  for (const [index, row] of [...drawn.entries()].reverse()) {
    row.putOn(scene, Math.floor(bottom));
    bottom -= row.height + row.speechHeight + (gaps[index] ?? 0) * squeeze;
  }
  const feet = [...scene.spots.values()].map(({ pet }) => pet.y + pet.height * 0.6);
  return {
    ...scene,
    horizon: Math.min(room.height * 0.8, ...feet),
    aside: unseen &&
      asideSize && {
        ...asideSize,
        key: unseen.key,
        x: (room.width - asideSize.width) / 2,
        y: MARGIN,
        isTight: look.isTight,
      },
  };
}

function cellOf(mate: Teammate, look: Look, { em, tallness }: Room): Cell {
  const petWidth = mate.isWaiting ? look.waiterSize : look.size;
  const companions = Math.min(mate.subagents, look.companions);
  const figure = sum(flanksOf(petWidth, companions)) + petWidth;
  const words = Math.max(mate.stateWidth, look.shortensNames ? 0 : mate.nameWidth);
  const tagWidth = clamp(words, LEAST_TAG_EMS * em, MOST_TAG_EMS * em);
  const width = Math.max(figure, tagWidth);
  return {
    mate,
    tagWidth,
    petWidth,
    companions,
    width,
    height: Math.ceil(petWidth * tallness + TAG_EMS * em),
  };
}

/** What its companions and its prop take beside a pet. */
function flanksOf(petWidth: number, companions: number): [left: number, right: number] {
  const each = companionWidth(petWidth);
  return [
    Math.floor(companions / 2) * each,
    Math.max(Math.ceil(companions / 2) * each, petWidth * PROP_OVERHANG),
  ];
}

/** From the back to the front. */
function rowsOf({ shown, hidden, heard }: LineUp, look: Look, room: Room): Cell[][] | undefined {
  const { em } = room;
  const across = room.width - 2 * MARGIN;
  const [moreWidth, moreHeight] = hidden.some(({ isWaiting }) => isWaiting) ? [5.8, TAG_EMS] : [3, 1.8];
  const more: Cell[] =
    hidden.length > 0
      ? [{ width: moreWidth * em, height: moreHeight * em + GAP, petWidth: 0, companions: 0 }]
      : [];
  const cells = shown.map((mate) => {
    const cell = cellOf(mate, look, room);
    if (!look.speaksBeside || mate !== heard[0]) return cell;
    const maxWidth = clamp(
      across - cell.width - TAIL - (more[0]?.width ?? 0),
      BUBBLE_EMS.least * em,
      BUBBLE_EMS.most * em,
    );
    const beside = room.measureBubble(mate.key, Math.floor(maxWidth), look);
    return {
      ...cell,
      beside,
      width: cell.width + TAIL + beside.width,
      height: Math.max(cell.height, beside.height),
    };
  });
  if (cells.some(({ width }) => width > across)) return undefined;
  const waiters = cells.filter(({ mate }) => mate?.isWaiting);
  const others = cells.filter(({ mate }) => !mate?.isWaiting);
  const groups =
    look.waitersApart && others.length > 0
      ? [[...more, ...others], waiters]
      : [[...more, ...others, ...waiters]];
  return groups.flatMap((group) => evenRows(group, across)).map(withWaitersInTheMiddle);
}

/** As few rows as can be, each about as long as the others. */
function evenRows(cells: Cell[], across: number): Cell[][] {
  const pack = (limit: number): Cell[][] => {
    const rows: Cell[][] = [];
    for (const cell of cells.toReversed()) {
      const [row] = rows;
      if (row && widthOf(row) + cell.width <= limit) row.unshift(cell);
      else rows.unshift([cell]);
    }
    return rows;
  };
  const fewest = pack(across);
  for (let limit = widthOf(cells) / fewest.length; limit < across; limit += across / 20) {
    const rows = pack(limit + 1);
    if (rows.length === fewest.length && rows.every((row) => widthOf(row) <= across)) return rows;
  }
  return fewest;
}

const heightOf = (cells: Cell[]): number => Math.max(...cells.map(({ height }) => height));
const widthOf = (cells: Cell[]): number => sum(cells.map(({ width }) => width));

/** The "+N" ends its row. */
function withWaitersInTheMiddle(row: Cell[]): Cell[] {
  const others = row.filter(({ mate }) => mate && !mate.isWaiting);
  const more = row.filter(({ mate }) => !mate);
  const half = Math.ceil(others.length / 2);
  return [
    ...others.slice(0, half),
    ...row.filter(({ mate }) => mate?.isWaiting),
    ...others.slice(half),
    ...more,
  ];
}

interface DrawnRow {
  height: number;
  speechHeight: number;
  putOn(scene: Scene, bottom: number): void;
}

/** `lean` moves a row a little to one side, so that two of the same length do not form a grid. */
function drawRow(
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
