/** What a hatchling wears. */
import type { Choice, Look } from '../../hatch/choices';
import { ACCESSORY_COLOURS } from '../../hatch/palettes';
import { eyePlacement, type FaceStyle, faceOffset } from '../characters/animal-face';
import { distance, mix } from '../colour';
import { oval, symmetric } from '../paths';
import type { Pose } from '../pose';
import { dot, fade, fill, line, type Material, outlined, type Point, place, round, solid } from '../svg';
import { isDark, tintedUntil } from './fur';
import type { Species } from './species';

const GOLD = '#ffd345';
/** Any nearer to the coat's colour, and an accessory looks like a part of the animal. */
const MIN_CLOTH_DISTANCE = 70;

export interface Wearer {
  readonly cloth: Material;
  readonly species: Species;
  readonly face: FaceStyle;
}

interface Accessory {
  /** Under the chin. Origin: the neck. */
  neck?(pose: Pose, wearer: Wearer): string;
  /** Over the face and ears. Origin: the middle of the head. */
  head?(pose: Pose, wearer: Wearer): string;
}

export function clothOf({ accessoryColour }: Look, coat: Material): Material {
  const base = ACCESSORY_COLOURS[accessoryColour];
  return tintedUntil(
    { light: mix(base, '#ffffff', 0.22), base, shade: mix(base, '#201040', 0.55), outline: coat.outline },
    isDark(coat.base) ? '#ffffff' : '#3a2a66',
    (tone) => distance(tone, coat.base) >= MIN_CLOTH_DISTANCE,
  );
}

const trimOf = ({ base }: Material): string => (distance(base, '#ffffff') < 120 ? '#ec4b4f' : '#fffaf0');

/** Origin: the knot. */
function drawBow(cloth: Material): string {
  const loop =
    outlined('M0 0C5 -8 13 -12 16 -9C19 -5 19 5 16 9C13 12 5 8 0 0Z', cloth.base, cloth.outline, 2.8) +
    line('M5 0H10', cloth.shade, 1.8);
  return (
    loop + place({ scale: [-1, 1] }, loop) + outlined(oval(0, 0, 4.4, 5), cloth.light, cloth.outline, 2.6)
  );
}

function drawCollar({ turn, sway }: Pose, { cloth }: Wearer): string {
  const bell =
    outlined(oval(0, 5, 6.4), GOLD, cloth.outline, 2.4) +
    line('M0 7v3.5', cloth.outline, 1.8) +
    dot(-2.2, 2.8, 1.5, '#fff');
  return (
    outlined('M-21 -4H21L24 6Q0 21 -24 6Z', cloth.base, cloth.outline, 3) +
    place({ at: [7 * turn, 12], rotate: -2 * sway }, bell)
  );
}

function drawScarf({ turn, sway, stance }: Pose, { cloth }: Wearer): string {
  const stripes = line('M-8 13H8M-8 20H8', trimOf(cloth), 2.8);
  // Asleep, the loose end lies along the ground.
  const rotate = stance === 'sleeping' ? -72 : -8 - 2 * sway;
  return (
    place({ at: [9 + 3 * turn, 6], rotate }, solid('M-6 0H6L7.5 26Q0 28 -7.5 26Z', cloth, stripes)) +
    solid('M-22 -4H22Q29 2 25 9Q0 22 -25 9Q-29 2 -22 -4Z', cloth)
  );
}

function drawBandana({ turn, stance }: Pose, { cloth }: Wearer): string {
  // Asleep, its point is folded against the ground.
  const length = stance === 'sleeping' ? 22 : 26;
  const point = 7 * turn;
  const dots = [
    [-12, 9],
    [0, 11],
    [12, 9],
    [-5, 17],
    [5, 17],
  ] as const;
  return solid(
    `M-22 -3H22L25 6Q${round(point + 14)} 18 ${round(point)} ${length}Q${round(point - 14)} 18 -25 6Z`,
    cloth,
    ...dots.map(([x, y]) => dot(x + 0.6 * point, y, 1.8, trimOf(cloth))),
  );
}

function drawGlasses(pose: Pose, { cloth, face }: Wearer): string {
  // Wide enough to clear the widest eyes, wherever they look.
  const radius = 14.2;
  const frame = (path: string): string => line(path, cloth.outline, 4.6) + line(path, cloth.base, 2.6);
  const [left, right] = [eyePlacement(face, pose, -1), eyePlacement(face, pose, 1)];
  const bridge = `M${round(left.at[0] + radius * left.scale[0])} ${face.eye[1] - 2}Q0 ${face.eye[1] - 7} ${round(right.at[0] - radius * right.scale[0])} ${face.eye[1] - 2}`;
  const lenses = [left, right]
    .map(({ at, scale }) => oval(...at, radius * scale[0], radius * scale[1]))
    .join('');
  return place({ at: faceOffset(pose) }, fade(0.07, fill(lenses, '#fff')), frame(bridge + lenses));
}

function drawFlower(cloth: Material): string {
  const petals = [0, 72, 144, 216, 288].map((rotate) =>
    place({ rotate }, outlined(oval(0, -8, 5.6, 6.2), cloth.light, cloth.outline, 2.2)),
  );
  const heart = distance(cloth.base, GOLD) < 80 ? '#a85a22' : GOLD;
  return petals.join('') + outlined(oval(0, 0, 4.6), heart, cloth.outline, 2);
}

/** Origin: the middle of the brim. */
function drawHat(cloth: Material): string {
  return (
    solid(symmetric('M0 -24C8 -24 14 -23 14 -19L12.5 0L0 0'), cloth, line('M-14 -6H14', trimOf(cloth), 5)) +
    outlined('M-20 -2Q0 -5 20 -2C24 5 -24 5 -20 -2Z', cloth.base, cloth.outline, 3)
  );
}

/** Things pinned to the head slide a little as it turns, and wobble with the ears. */
function pinned([x, y]: Point, angle: number, { facing, sway }: Pose, drawing: string): string {
  return place({ at: [x + 4 * facing[0], y + 1.5 * facing[1]], rotate: angle + 0.6 * sway }, drawing);
}

export const ACCESSORIES: Record<Choice<'accessory'>, Accessory> = {
  none: {},
  collar: { neck: drawCollar },
  scarf: { neck: drawScarf },
  bandana: { neck: drawBandana },
  'bow-tie': { neck: ({ turn }, { cloth }) => place({ at: [7 * turn, 12], scale: 0.95 }, drawBow(cloth)) },
  bow: { head: (pose, { cloth, species }) => pinned(species.temple, 24, pose, drawBow(cloth)) },
  glasses: { head: drawGlasses },
  flower: { head: (pose, { cloth, species }) => pinned(species.temple, 10, pose, drawFlower(cloth)) },
  hat: { head: (pose, { cloth, species }) => pinned(species.crown, 7, pose, drawHat(cloth)) },
};
