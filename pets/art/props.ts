/** The signs shown beside any pet, which tell apart the reactions that share a row. Each is 64 x 64. */
import { box, oval, polygon, rotatePoint, sparkle } from './paths';
import { clip, dot, fade, fill, gradient, line, outlined, type Point, place, svgDocument } from './svg';

export const PROP_SIZE = 64;
const INK = '#3b2a3a';
const WHITE = '#fff';

/** A pale rim outside the ink keeps a prop apart from a dark theme and from whichever pet is under it. */
function rim(...paths: string[]): string {
  return line(paths.join(''), WHITE, 6.5);
}

function shape(path: string, top: string, bottom: string, ...markings: string[]): string {
  return (
    gradient(path, top, bottom) + (markings.length > 0 ? clip(path, ...markings) : '') + line(path, INK, 3)
  );
}

function sticker(path: string, top: string, bottom: string, ...markings: string[]): string {
  return rim(path) + shape(path, top, bottom, ...markings);
}

function thoughtCloud(): string {
  const cloud =
    'M17 37C3 38 1 20 13 17C13 5 28 2 34 9C42 2 54 7 53 17C64 21 62 37 49 37C45 45 36 44 33 40C28 45 19 43 17 37Z';
  return [
    sticker(cloud, WHITE, '#e4ecff'),
    sticker(oval(17, 50.5, 4.5), WHITE, '#e4ecff'),
    sticker(oval(7, 57.5, 2.8), WHITE, '#e4ecff'),
    ...[21, 33, 45].map((x) => dot(x, 25, 4, '#6a6fd8')),
  ].join('');
}

function wavingHand(): string {
  const hand =
    'M-14 4V-16C-14 -21 -7.5 -21 -7.5 -16V-21C-7.5 -26 -0.5 -26 -0.5 -21C-0.5 -26 6.5 -26 6.5 -21V-16C6.5 -21 13 -21 13 -16V2L17 -3C21 -7 26 -3 23 2L15 16C9 27 -14 27 -14 4Z';
  const swish = 'M-22 -16Q-26 -8 -22 0M20 -21Q24 -18 25 -12';
  return place(
    { at: [32, 33], rotate: -16 },
    sticker(hand, '#ffe9c9', '#ffc98f'),
    line('M-7.5 -16V-5M-0.5 -21V-6M6.5 -16V-5', INK, 2),
    rim(swish),
    line(swish, INK, 2.5),
  );
}

function gear(): string {
  const tooth: readonly Point[] = [
    [-6.5, -19],
    [-4.8, -27],
    [4.8, -27],
    [6.5, -19],
  ];
  const teeth = Array.from({ length: 8 }, (_, index) => tooth.map((point) => rotatePoint(point, 45 * index)));
  return place(
    { at: [32, 32], rotate: 10 },
    sticker(polygon(teeth.flat()), '#b5d9ff', '#6aa5f0'),
    outlined(oval(0, 0, 8.5), WHITE, INK, 3),
  );
}

function pencil(): string {
  const body = 'M-9 -26Q-9 -32 -3 -32H3Q9 -32 9 -26V15L0 34L-9 15Z';
  return place(
    { at: [32.5, 31.5], rotate: 43 },
    sticker(
      body,
      '#ffd84d',
      '#ffc633',
      fill('M3 -20H10V16H3Z', '#f2a01f'),
      fill('M-10 -34H10V-21H-10Z', '#ff8fa8'),
      outlined('M-12 -21H12V-15H-12Z', '#dfe6f0', INK, 2),
      outlined('M-12 15H12V40H-12Z', '#ffe9c9', INK, 2),
      fill('M-10 25H10V40H-10Z', INK),
    ),
  );
}

function terminal(): string {
  return [
    sticker(box(32, 32, 55, 47, 8), '#2c3650', '#1c2338', fill('M0 0H64V19H0Z', '#b9c4de')),
    dot(13, 14.5, 2.2, '#f2545b'),
    dot(20, 14.5, 2.2, '#e89b0c'),
    dot(27, 14.5, 2.2, '#27a857'),
    line('M15 28L25 36.5L15 45', '#6df59a', 5.5),
    line('M33 45.5H48', WHITE, 5.5),
  ].join('');
}

function flask(): string {
  const glass = 'M25 9H39V24L54 49Q59 59 47 59H17Q5 59 10 49L25 24Z';
  const lip = box(32, 8.5, 23, 7, 3.5);
  return [
    rim(glass, lip),
    shape(glass, WHITE, '#dff3ff', gradient('M0 36Q18 30 32 35T64 33V64H0Z', '#c98bff', '#9552ea')),
    shape(lip, WHITE, '#dff3ff'),
    dot(26, 49, 3.6, WHITE),
    dot(39, 44, 2.6, WHITE),
    dot(43, 52, 1.8, WHITE),
    dot(33, 26, 2.6, '#b170f7'),
    dot(31, 18, 1.8, '#b170f7'),
  ].join('');
}

/** A speech bubble with a question, not a warning triangle: the pet is asking, and nothing is wrong. */
function question(): string {
  const bubble = 'M17 4H47Q60 4 60 17V39Q60 52 47 52H26L9 60.5L12 51Q4 48 4 39V17Q4 4 17 4Z';
  return [
    sticker(bubble, '#ffd93d', '#ffab14'),
    line('M22.5 20C23 9 42 9 42 20C42 27 32 26 32 33', INK, 7.5),
    dot(32, 44, 4.4, INK),
  ].join('');
}

function badge(top: string, bottom: string, mark: string): string {
  return [
    sticker(oval(32, 32, 26), top, bottom),
    fade(0.45, line('M13 25Q16 16 25 12.5', WHITE, 2.6)),
    line(mark, WHITE, 8),
  ].join('');
}

function partyPopper(): string {
  const cone = 'M5 59L18 24Q35 28 40 46Z';
  const streamer = (path: string, colour: string): string => line(path, WHITE, 7.4) + line(path, colour, 4.6);
  return [
    sticker(cone, '#ffd84d', '#ffb72b', line('M10 35Q21 40 27 54M5 47Q13 50 16 59', '#f2548b', 5)),
    place({ at: [29, 35], rotate: 45 }, outlined(oval(0, 0, 15.5, 5), '#a8477f', INK, 3)),
    streamer('M29 31C38 25 26 19 33 14Q37 11 35 5', '#35b6f2'),
    streamer('M34 36C41 28 45 38 51 33Q55 29 60 32', '#f2548b'),
    outlined(sparkle(50, 14, 11), '#ffd84d', '#d98d14', 1.8),
    dot(20, 11, 3.6, '#f2548b'),
    dot(53, 47, 3.8, '#3ecb78'),
    dot(9, 18, 2.8, '#3ecb78'),
    dot(42, 24, 2.6, '#a970f5'),
    dot(44, 56, 2.6, '#35b6f2'),
  ].join('');
}

function snores(): string {
  const letters = ['M5 49H14L5 59H14', 'M22 33H34L22 47H34', 'M41 6H58L41 26H58'].join('');
  return line(letters, '#3c4590', 7.6) + line(letters, '#c9d6ff', 4);
}

const DRAWINGS = {
  thinking: thoughtCloud,
  working: gear,
  editing: pencil,
  running: terminal,
  testing: flask,
  waiting: question,
  success: () => badge('#5fdc85', '#23ab58', 'M20 33L28.5 42L44 23'),
  error: () => badge('#ff7470', '#e5323f', 'M22.5 22.5L41.5 41.5M41.5 22.5L22.5 41.5'),
  waving: wavingHand,
  celebrating: partyPopper,
  asleep: snores,
} satisfies Record<string, () => string>;

export type PropName = keyof typeof DRAWINGS;
export const PROP_NAMES = Object.keys(DRAWINGS) as PropName[];

export function drawProp(name: PropName): string {
  return DRAWINGS[name]();
}

export function propSvg(name: PropName): string {
  return svgDocument(PROP_SIZE, PROP_SIZE, drawProp(name));
}
