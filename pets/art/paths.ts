/** Builders of path data. */
import svgpath from 'svgpath';
import { type Point, round } from './svg';

export function oval(x: number, y: number, radiusX: number, radiusY: number = radiusX): string {
  const arc = `a${round(radiusX)} ${round(radiusY)} 0 1 0`;
  return `M${round(x - radiusX)} ${round(y)}${arc} ${round(2 * radiusX)} 0${arc} ${round(-2 * radiusX)} 0Z`;
}

/** A rounded rectangle, given by its centre. */
export function box(x: number, y: number, width: number, height: number, radius: number): string {
  const across = round(width - 2 * radius);
  const down = round(height - 2 * radius);
  const corner = (dx: number, dy: number): string =>
    `a${radius} ${radius} 0 0 1 ${dx * radius} ${dy * radius}`;
  return (
    `M${round(x - across / 2)} ${round(y - height / 2)}h${across}${corner(1, 1)}v${down}${corner(-1, 1)}` +
    `h${-across}${corner(-1, -1)}v${-down}${corner(1, -1)}Z`
  );
}

export function polygon(points: readonly Point[]): string {
  return `M${points.map((point) => point.map(round).join(' ')).join('L')}Z`;
}

export function rotatePoint([x, y]: Point, degrees: number): Point {
  const angle = (degrees * Math.PI) / 180;
  return [x * Math.cos(angle) - y * Math.sin(angle), x * Math.sin(angle) + y * Math.cos(angle)];
}

/** A four-pointed twinkle. */
export function sparkle(x: number, y: number, radius: number): string {
  const waist = radius * 0.18;
  const data = `M0 ${-radius}Q${waist} ${-waist} ${radius} 0Q${waist} ${waist} 0 ${radius}Q${-waist} ${waist} ${-radius} 0Q${-waist} ${-waist} 0 ${-radius}Z`;
  return svgpath(data).translate(x, y).round(2).toString();
}

interface Segment {
  readonly command: string;
  readonly points: readonly Point[];
}

/** Reads paths written with absolute M, L, Q, C and Z only, where every pair of numbers is a point. */
function parse(path: string): Segment[] {
  return [...path.matchAll(/([A-Za-z])([^A-Za-z]*)/g)].map(([, command = '', numbers = '']): Segment => {
    if (!'MLQCZ'.includes(command)) throw new Error(`Cannot reshape the path command ${command} in ${path}`);
    const points = [...numbers.matchAll(/(-?[\d.]+)[ ,]*(-?[\d.]+)/g)].map(
      ([, x, y]): Point => [Number(x), Number(y)],
    );
    return { command, points };
  });
}

function format(segments: readonly Segment[]): string {
  const coordinate = (value: number): string => String(Math.round(value * 10) / 10);
  return segments.map(({ command, points }) => command + points.flat().map(coordinate).join(' ')).join('');
}

/** Closes the right half of an outline, which starts and ends on x = 0, with its mirror image. */
export function symmetric(half: string): string {
  const segments = parse(half);
  const returning = segments
    .flatMap((segment) => segment.points)
    .map(([x, y]): Point => [-x, y])
    .reverse()
    .slice(1);
  const mirrored = segments
    .slice(1)
    .reverse()
    .map(({ command, points }): Segment => ({ command, points: returning.splice(0, points.length) }));
  return `${format([...segments, ...mirrored])}Z`;
}

export function bendPoint(point: Point, degrees: number, length: number): Point {
  return rotatePoint(point, (degrees * Math.hypot(...point)) / length);
}

/** Curls a shape rooted at the origin: the root stays, and a point `length` away turns by `degrees`. */
export function bend(path: string, degrees: number, length: number): string {
  const curl = (point: Point): Point => bendPoint(point, degrees, length);
  return format(parse(path).map(({ command, points }) => ({ command, points: points.map(curl) })));
}
