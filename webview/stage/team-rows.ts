import { PROP_OVERHANG } from '../prop-place';
import { clamp, companionWidth, MARGIN, type Room, type Size, sum, TAIL } from './scene';

/** Divides a team into rows, with those that wait in front. */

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

export interface LineUp {
  shown: Teammate[];
  hidden: Teammate[];
  /** Those whose words show, the latest first. */
  heard: Teammate[];
}

/** The room that a pet takes in its row. The "+N" has no `mate`. */
export interface Cell extends Size {
  mate?: Teammate;
  petWidth: number;
  companions: number;
  tagWidth?: number;
  beside?: Size;
}

export const TAG_EMS = 2.5;
const LEAST_TAG_EMS = 5.2;
export const MOST_TAG_EMS = 9;
export const GAP = 2;
export const BUBBLE_EMS = { least: 10, most: 24 };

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
export function flanksOf(petWidth: number, companions: number): [left: number, right: number] {
  const each = companionWidth(petWidth);
  return [
    Math.floor(companions / 2) * each,
    Math.max(Math.ceil(companions / 2) * each, petWidth * PROP_OVERHANG),
  ];
}

/** From the back to the front. */
export function rowsOf({ shown, hidden, heard }: LineUp, look: Look, room: Room): Cell[][] | undefined {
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

export const heightOf = (cells: Cell[]): number => Math.max(...cells.map(({ height }) => height));
export const widthOf = (cells: Cell[]): number => sum(cells.map(({ width }) => width));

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
