import { clip, dot, line, type Material, place, solid } from '../../pets/art/svg';

const SHELL: Material = { light: '#fffdf7', base: '#fbeed6', shade: '#b98a5a', outline: '#6b4a36' };
/** Origin: the ground under it. */
const EGG = 'M0-128C30-128 52-82 52-50C52-19 30 0 0 0C-30 0-52-19-52-50C-52-82-30-128 0-128Z';
const CRACK = 'M-52-56L-34-70L-18-52L0-72L18-52L34-70L52-56';
const SPOTS = [
  [-20, -92, 10],
  [24, -78, 7],
  [-34, -36, 9],
  [10, -30, 13],
  [46, -38, 8],
  [12, -112, 5],
] as const;

const egg = (colour: string): string =>
  solid(
    EGG,
    SHELL,
    ...SPOTS.map(([x, y, radius]) => dot(x, y, radius + 1.2, SHELL.shade) + dot(x, y, radius, colour)),
  );

/** Its spots tell of the coat inside. */
export function eggDrawing(colour: string): string {
  return place({ at: [96, 201] }, egg(colour));
}

/** The two halves, on the ground at either side of the pet. */
export function shellsDrawing(colour: string): string {
  const half = (edge: number): string =>
    clip(`${CRACK}H60V${edge}H-60V-56Z`, egg(colour)) + line(CRACK, SHELL.outline, 4);
  return (
    place({ at: [20, 202], rotate: -14, scale: 0.27 }, half(10)) +
    place({ at: [180, 170], rotate: 196, scale: 0.27 }, half(-140))
  );
}
