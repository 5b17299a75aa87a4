/** Where everything on stage stands, in pixels from its top left. */

export interface Point {
  x: number;
  y: number;
}

export interface Size {
  width: number;
  height: number;
}

export type Box = Point & Size;

/** The tail points down or left, to `target`. */
export interface BubbleSpot extends Box {
  tail?: { side: 'bottom' | 'left'; target: Point };
  isTight?: boolean;
}

export interface Spot {
  pet: Box;
  tag?: Box;
  companions: Box[];
  bubble?: BubbleSpot;
}

export interface Scene {
  /** By actor. One that has no spot is counted in `more`. */
  spots: Map<string, Spot>;
  more?: Box;
  /** The words of one that has no spot. */
  aside?: BubbleSpot & { key: string };
  horizon: number;
  /** More than the room's when not even the least fits, and then the page scrolls. */
  height: number;
}

export interface Room extends Size {
  /** The size of the text. */
  em: number;
  /** What the setting asks for, and how much a large view may add to it. */
  petWidth: number;
  zoom: number;
  /** What a pet and its prop take upwards, in widths of the pet. */
  tallness: number;
  /** A tight bubble has smaller text, and an aside has its speaker's name. */
  measureBubble(key: string, maxWidth: number, kind: { isTight?: boolean; isAside?: boolean }): Size;
}

export const MARGIN = 6;
export const TAIL = 8;
export const PET_ASPECT = 208 / 192;
export const SMALLEST_PET = 28;
export const MAX_COMPANIONS = 4;
const COMPANION_SCALE = 0.38;

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));
export const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
export const middleOf = ({ x, width }: Box): number => x + width / 2;
export const bottomOf = ({ y, height }: Box): number => y + height;

export function overlaps(a: Box, b: Box): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < bottomOf(b) && b.y < bottomOf(a);
}

export function standing(middle: number, feet: number, width: number): Box {
  const height = Math.floor(width * PET_ASPECT);
  return { x: Math.round(middle - width / 2), y: Math.round(feet) - height, width, height };
}

export const companionWidth = (petWidth: number): number => Math.floor(petWidth * COMPANION_SCALE);

/** They take turns at its right and its left. */
export function companionsOf(pet: Box, count: number): Box[] {
  const width = companionWidth(pet.width);
  return Array.from({ length: count }, (_, index) => {
    const distance = width * Math.floor(index / 2);
    const left = index % 2 === 0 ? pet.x + pet.width + distance : pet.x - distance - width;
    return standing(left + width / 2, bottomOf(pet), width);
  });
}

export function boxesIn({ spots, more, aside }: Scene): Box[] {
  const ofActors = [...spots.values()].flatMap(({ pet, tag, bubble, companions }) => [
    pet,
    tag,
    bubble,
    ...companions,
  ]);
  return [...ofActors, more, aside].filter((box) => box !== undefined);
}

/** The first corner that is free, for the ball. */
export function freeCorner(scene: Scene, room: Size, side: number): Box | undefined {
  const taken = boxesIn(scene);
  const [left, right] = [MARGIN, room.width - MARGIN - side];
  return [room.height - MARGIN - side, MARGIN]
    .flatMap((y) => [right, left].map((x) => ({ x, y, width: side, height: side })))
    .find((corner) => !taken.some((box) => overlaps(box, corner)));
}
