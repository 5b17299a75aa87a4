/** Finds room for a prop beside a pet that we did not draw. All lengths are in widths of its cell. */

/** Which points of a cell the pet covers in any frame of a reaction, row by row. */
export interface Outline {
  columns: number;
  covered: boolean[];
}

export interface PropPlace {
  x: number;
  y: number;
  size: number;
}

/** How far a prop may reach past the right of its cell. */
export const PROP_OVERHANG = 0.08;
/** And how far above it. */
export const PROP_HEADROOM = 0.22;
const SIZES = [0.4, 0.35, 0.3, 0.26];
/** A pet that fills its cell is drawn smaller, towards its feet. The last leaves room for any. */
const FIGURE_SCALES = [1, 0.9, 0.8, 0.6];
const STEP = 0.02;
/** A prop is a rounded shape, so the very corners of its square are empty. */
const REACH = 0.54;

/** The largest prop that touches nothing, as near as can be to the right of the head. */
export function placeProp({ columns, covered }: Outline, scale: number): PropPlace | undefined {
  const height = covered.length / columns / columns;
  const points = covered.flatMap((isCovered, index) => {
    const [x, y] = [((index % columns) + 0.5) / columns, (Math.floor(index / columns) + 0.5) / columns];
    return isCovered ? [{ x: 0.5 + (x - 0.5) * scale, y: height + (y - height) * scale }] : [];
  });
  const top = points[0]?.y ?? 0;
  for (const size of SIZES) {
    const radius = size * REACH + scale / columns / 2;
    const lowest = Math.min(top + (height - top) * 0.35, height) - size / 2;
    const places: PropPlace[] = [];
    for (let y = -PROP_HEADROOM; y <= Math.max(0, lowest); y += STEP)
      for (let x = 1 + PROP_OVERHANG - size; x >= 0.5 - size / 2; x -= STEP) places.push({ x, y, size });
    const distance = ({ x, y }: PropPlace): number => Math.hypot(x + size / 2 - 0.8, y + size / 2 - top);
    const place = places
      .sort((a, b) => distance(a) - distance(b))
      .find(({ x, y }) =>
        points.every((point) => (point.x - x - size / 2) ** 2 + (point.y - y - size / 2) ** 2 > radius ** 2),
      );
    if (place) return place;
  }
  return undefined;
}

/** One scale for all reactions, so that the pet does not change its size with them. */
export function placeProps<Name>(outlines: Map<Name, Outline>): {
  scale: number;
  places: Map<Name, PropPlace>;
} {
  for (const scale of FIGURE_SCALES) {
    const places = new Map<Name, PropPlace>();
    for (const [name, outline] of outlines) {
      const place = placeProp(outline, scale);
      if (!place) break;
      places.set(name, place);
    }
    if (places.size === outlines.size) return { scale, places };
  }
  return { scale: 1, places: new Map() };
}
