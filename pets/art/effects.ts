/** Things around a pet that are not part of it. Origin: the ground between its feet. */
import type { Character } from './character';
import { oval, sparkle } from './paths';
import { type Effect, SIDES } from './pose';
import { dot, fill, line, outlined, place, solid } from './svg';

/** A mid tone, because these marks have no outline and must show on dark and light themes alike. */
const MARK = '#f0a020';

function drawPuff({ wake }: Character, x: number, y: number, radius: number): string {
  if (wake === 'bubbles') {
    return (
      outlined(oval(x, y - 2, radius), '#c9efff', '#4fa9dc', 1.8) +
      dot(x - radius / 3, y - 2 - radius / 3, radius / 3.5, '#fff')
    );
  }
  const cloud = 'M-7 4C-12 4 -12 -3 -6 -3C-5 -9 4 -9 5 -3C11 -4 12 4 7 4Z';
  return place({ at: [x, y], scale: radius / 6.5 }, outlined(cloud, '#f1e9df', '#b0a294', 1.8));
}

function drawSparkles(progress: number): string {
  const spread = 0.9 + 0.1 * progress;
  const size = 1.4 - 0.8 * progress;
  const stars = [
    [-78, -166, 10],
    [76, -40, 10],
    [-52, -12, 7],
    [54, -13, 6],
  ] as const;
  return stars
    .map(([x, y, radius]) => outlined(sparkle(x * spread, y, radius * size), '#ffdf5e', '#d98d14', 1.8))
    .join('');
}

export function drawEffect({ kind, progress }: Effect, character: Character): string {
  switch (kind) {
    case 'sparkles':
      return drawSparkles(progress);
    case 'dust':
      return SIDES.map((side) => drawPuff(character, side * (40 + 24 * progress), -5, 6.5 - progress)).join(
        '',
      );
    case 'trail':
      return drawPuff(character, -40 - 26 * progress, -3 - 3 * progress, 6 - 3 * progress);
    case 'shock':
      return line('M-66 -160l-9 -8M-74 -146l-11 -3M66 -160l9 -8M74 -146l11 -3', MARK, 3.6);
    case 'swish':
      return place(
        { at: [0, -8 * progress + 2 * (58 - character.neckHeight)] },
        line('M76 -82q7 8 5 20M84 -87q6 8 6 17', MARK, 3),
      );
    case 'tap':
      return line('M38 -5l8 -1M36 -12l6 -5', MARK, 2.8);
    case 'tears':
      // Tears move with the head, so the face draws them.
      return '';
  }
}

export function drawKeyboard({ laptop }: Character): string {
  const { light, outline } = laptop.material;
  return outlined('M-15 -9H60V0H-15Q-19 0 -19 -4.5Q-19 -9 -15 -9Z', light, outline, 3);
}

/** The lid is seen from behind and to one side, which leaves the typing hands in view. */
export function drawLaptopLid({ laptop }: Character): string {
  const lid = 'M33 -47H78Q84 -47 82.5 -41L73 -5Q71.5 0 66 0H16L26.5 -42Q28 -47 33 -47Z';
  return (
    solid(lid, laptop.material, fill('M24 -47H34L22 0H12Z', laptop.material.light)) +
    place({ at: [51, -24], rotate: 8 }, laptop.emblem)
  );
}
