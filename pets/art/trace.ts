/**
 * Turns a black and white drawing into filled outlines. Fonts have no strokes and no way to subtract one
 * shape from another; tracing a large render gives both, with holes wound against their surroundings.
 */
import sharp from 'sharp';
import { type Point, svgDocument } from './svg';

const SAMPLES = 256;
/** How far, in samples, a simplified outline may stray. */
const TOLERANCE = 0.25;
const HALF_TONE = 127.5;

type Coverage = (x: number, y: number) => number;

interface Crossing {
  readonly point: Point;
  readonly next: string;
}

/** Marching squares: links each place where the outline crosses the grid to the next, ink on one side. */
function findCrossings(coverage: Coverage): Map<string, Crossing> {
  const crossings = new Map<string, Crossing>();
  for (let y = -1; y < SAMPLES; y++) {
    for (let x = -1; x < SAMPLES; x++) {
      const inked = coverage(x, y) + coverage(x + 1, y) + coverage(x + 1, y + 1) + coverage(x, y + 1);
      if (inked === 0 || inked === 4 * 255) continue;
      const edges = [
        [x, y, x + 1, y],
        [x + 1, y, x + 1, y + 1],
        [x + 1, y + 1, x, y + 1],
        [x, y + 1, x, y],
      ] as const;
      const crossed = edges.flatMap(([x0, y0, x1, y1]) => {
        const [from, to] = [coverage(x0, y0), coverage(x1, y1)];
        if (from > HALF_TONE === to > HALF_TONE) return [];
        const share = (HALF_TONE - from) / (to - from);
        const point: Point = [x0 + share * (x1 - x0) + 0.5, y0 + share * (y1 - y0) + 0.5];
        return [{ key: `${x0 + x1},${y0 + y1}`, point, leavesInk: from > to }];
      });
      crossed.forEach(({ key, point, leavesInk }, index) => {
        const following = crossed[(index + 1) % crossed.length];
        if (leavesInk && following) crossings.set(key, { point, next: following.key });
      });
    }
  }
  return crossings;
}

function followLoops(crossings: Map<string, Crossing>): Point[][] {
  const loops: Point[][] = [];
  for (const start of crossings.keys()) {
    const loop: Point[] = [];
    let key = start;
    for (let crossing = crossings.get(key); crossing; crossing = crossings.get(key)) {
      crossings.delete(key);
      loop.push(crossing.point);
      key = crossing.next;
    }
    loops.push(loop);
  }
  return loops;
}

/** Douglas-Peucker. */
function simplify(points: readonly Point[]): Point[] {
  const [first, last] = [points[0], points.at(-1)];
  if (!first || !last || points.length < 3) return [...points];
  const [dx, dy] = [last[0] - first[0], last[1] - first[1]];
  const distances = points.map(
    ([x, y]) => Math.abs(dx * (y - first[1]) - dy * (x - first[0])) / Math.hypot(dx, dy),
  );
  const farthest = Math.max(...distances);
  if (!(farthest > TOLERANCE)) return [first, last];
  const split = distances.indexOf(farthest);
  return [...simplify(points.slice(0, split + 1)).slice(0, -1), ...simplify(points.slice(split))];
}

/** The outlines of what is black in a square drawing, in coordinates from 0 to 1. */
export async function trace(drawing: string, size: number): Promise<Point[][]> {
  const pixels = await sharp(Buffer.from(svgDocument(size, size, drawing)), {
    density: (72 * SAMPLES) / size,
  })
    .flatten({ background: '#fff' })
    .extractChannel(0)
    .raw()
    .toBuffer();
  const coverage: Coverage = (x, y) => (x < 0 || x >= SAMPLES ? 0 : 255 - (pixels[y * SAMPLES + x] ?? 255));
  return followLoops(findCrossings(coverage))
    .map((loop) => simplify(loop).map(([x, y]): Point => [x / SAMPLES, y / SAMPLES]))
    .filter((loop) => loop.length > 2);
}
