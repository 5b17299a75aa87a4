import { expect, it } from 'vitest';
import { PROP_HEADROOM, PROP_OVERHANG, placeProps } from '../../webview/prop-place';
import { fc } from '../support/testing';

const [COLUMNS, ROWS] = [32, 35];
const POINTS = Array.from({ length: COLUMNS * ROWS }, (_, index) => [
  ((index % COLUMNS) + 0.5) / COLUMNS,
  (Math.floor(index / COLUMNS) + 0.5) / COLUMNS,
]);

function place(isCovered) {
  const outline = { columns: COLUMNS, covered: POINTS.map(([x, y]) => isCovered(x, y)) };
  const { scale, places } = placeProps(new Map([['idle', outline]]));
  return { scale, ...places.get('idle') };
}

it('a prop touches no part of any pet, and stays within the room that the stage keeps for it', () => {
  const share = fc.double({ min: 0, max: 1, noNaN: true });
  fc.assert(
    fc.property(fc.array(fc.tuple(share, share, share), { maxLength: 5 }), (discs) => {
      const isCovered = (x, y) => discs.some(([left, top, size]) => Math.hypot(x - left, y - top) < size / 2);
      const { scale, x, y, size } = place(isCovered);
      const under = POINTS.filter((point) => isCovered(...point)).filter(([left, top]) => {
        const drawn = [0.5 + (left - 0.5) * scale, ROWS / COLUMNS + (top - ROWS / COLUMNS) * scale];
        return Math.hypot(drawn[0] - x - size / 2, drawn[1] - y - size / 2) < size / 2;
      });
      expect([under, y >= -PROP_HEADROOM, x + size <= 1 + PROP_OVERHANG + 1e-9]).toEqual([[], true, true]);
    }),
    { numRuns: 60 },
  );
});

it('comes down to the head of a low pet', () => {
  const { scale, y, size } = place((x, top) => top > 0.7 && x > 0.2 && x < 0.8);
  expect([scale, size, y > 0.2]).toEqual([1, 0.4, true]);
});

it('makes a pet smaller only when it fills its cell', () => {
  expect([place((x, y) => Math.hypot(x - 0.5, y - 0.55) < 0.5).scale, place(() => true).scale]).toEqual([
    1, 0.9,
  ]);
});
