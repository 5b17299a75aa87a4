/** Draws any species' tail from its shape, and lays markings along it. */
import { bend, bendPoint, polygon, rotatePoint } from '../paths';
import { dot, fill, line, type Point, round } from '../svg';
import { type Fur, furOn, furry, type Layer, markingOn } from './fur';

/** A point on the middle line of a tail, and half the tail's width there. */
type Knot = readonly [x: number, y: number, radius: number];

/** Origin: its root. */
export interface Tail {
  readonly outline: string;
  readonly tip?: string;
  readonly spine: readonly Knot[];
}

const LENGTH = 80;

/** The point beside a knot, `across` times its radius from the middle line. */
function beside(spine: readonly Knot[], index: number, across: number): Point {
  const knot = spine[index] ?? [0, 0, 0];
  const [before, after] = [spine[index - 1] ?? knot, spine[index + 1] ?? knot];
  const [dx, dy] = [after[0] - before[0], after[1] - before[1]];
  const scale = (across * knot[2]) / Math.hypot(dx, dy);
  return [knot[0] - dy * scale, knot[1] + dx * scale];
}

/** A closed curve that rounds off each of the corners. */
function rounded(corners: readonly Point[]): string {
  const curves = corners.map(([x, y], index) => {
    const [nextX, nextY] = corners[(index + 1) % corners.length] ?? [x, y];
    return [x, y, (x + nextX) / 2, (y + nextY) / 2].map(round);
  });
  return `M${curves.at(-1)?.slice(2).join(' ')}${curves.map((curve) => `Q${curve.join(' ')}`).join('')}Z`;
}

/** A ragged patch, for the tip of a tail. */
export function tuft(x: number, y: number, radius: number): string {
  const corners = Array.from({ length: 20 }, (_, index): Point => {
    const [dx, dy] = rotatePoint([radius * (index % 2 ? 0.86 : 1.1), 0], 18 * index);
    return [x + dx, y + dy];
  });
  return polygon(corners);
}

/** A short-haired tail, whose outline just follows its spine. */
export function smoothTail(tipLength: number, ...spine: readonly Knot[]): Tail {
  const edge = (across: number): Point[] => spine.map((_, index) => beside(spine, index, across));
  const [x, y] = spine.at(-1) ?? [0, 0];
  return { spine, outline: rounded([...edge(1), ...edge(-1).reverse()]), tip: tuft(x, y, tipLength) };
}

function drawAlong({ spine }: Tail, { marking, material }: Layer, curl: number): string {
  if (!marking.alongTail) return '';
  const marks = spine.slice(1, -1).map(([, , radius], before) => {
    const at = (across: number): Point => bendPoint(beside(spine, before + 1, across), curl, LENGTH);
    return marking.alongTail === 'rings'
      ? line(polygon([at(-1.5), at(1.5)]), material.base, 6)
      : dot(...at(before % 2 ? 0.4 : -0.4), 2.4 + radius / 6, material.base);
  });
  return marks.join('');
}

export function drawTail(tail: Tail, fur: Fur, curl: number): string {
  const tip = markingOn(fur, 'tailTip');
  return furry(
    bend(tail.outline, curl, LENGTH),
    furOn(fur, 'tail'),
    ...fur.layers.map((layer) => drawAlong(tail, layer, curl)),
    tip && tail.tip ? fill(bend(tail.tip, curl, LENGTH), tip.base) : '',
  );
}
