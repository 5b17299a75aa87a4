/** Miso, the eager fox kit. */
import type { Character } from '../character';
import { bend, oval, symmetric } from '../paths';
import { type Eyes, onSide, type Pose, SIDES, type Side } from '../pose';
import { dot, fade, fill, line, type Material, outlined, place, solid } from '../svg';
import { drawAnimalFace, type FaceStyle, faceOffset } from './animal-face';

const OUTLINE = '#63291a';
const CREAM = '#fff6e6';
const PAD = '#ffd2c4';
/** Lighter than a real fox's socks, which would vanish on a dark theme. */
const SOCK = '#b55a31';
const FUR: Material = { light: '#ffb04a', base: '#ff8b2b', shade: '#d2491a', outline: OUTLINE };
const SCARF: Material = { light: '#4fd3b8', base: '#2cb8a3', shade: '#0c6f78', outline: OUTLINE };

const FACE: FaceStyle = {
  ink: '#3d1a14',
  iris: '#c46a24',
  blush: '#ff8f85',
  eye: [22, 3],
  cheek: [35, 18],
  eyeScale: 1.08,
  hasMuzzle: true,
  mouthY: 18,
  lip: 'M-9 1Q-4.5 6.5 0 0.5Q4.5 6.5 9 1',
};

const HEAD = symmetric(
  'M0 -39C26 -39 43 -26 47 -6C49 1 53 6 59 8Q57 13 52 15Q54 18 56 21Q51 25 44 25C35 35 18 38 0 38',
);
const MUZZLE = symmetric('M0 8C7 8 9 13 18 13C30 13 36 4 50 3L80 3L80 60L0 60');
const FORELOCK = 'M-11 -37Q-10 -45 -3 -49Q-3 -44 0 -42Q4 -47 11 -46Q7 -42 8 -37';
const EAR = 'M-19 12C-24 -12 -15 -36 -3 -50Q0 -53 3 -50C15 -36 24 -12 19 12Z';
const EAR_TIP = 'M-24 -27L-9 -33L-4 -29L1 -34L6 -29L11 -33L24 -27L10 -60L-10 -60Z';
const INNER_EAR = 'M-11 8C-14 -6 -9 -19 0 -29C9 -19 14 -6 11 8Z';
const EAR_FLUFF = 'M-11 8L-10 -9L-5 -5L-1 -15L3 -5L9 -10L11 8Z';
const TAIL =
  'M4 6C-12 17 -42 16 -56 -4C-66 -18 -67 -36 -62 -50Q-60 -57 -63 -66Q-53 -65 -47 -59Q-47 -63 -48 -66C-32 -60 -20 -47 -18 -33C-16 -20 -8 -14 4 -12Z';
const TAIL_TIP = 'M-74 -14L-59 -27L-54 -19L-47 -32L-39 -26L-36 -39L-27 -36L-14 -52L-40 -90L-80 -80Z';
const TORSO = symmetric('M0 -64L16 -64C24 -52 29 -38 29 -27C29 -13 16 -9 0 -9');

/** Height and slant of the pale brow spots, which carry much of the mood. */
const BROWS: Partial<Record<Eyes, readonly [y: number, slant: number]>> = {
  wide: [-18, 12],
  sad: [-16, 28],
  squeezed: [-12, 20],
  focused: [-13, -6],
  pondering: [-17, 5],
};

function drawEar(pose: Pose, side: Side): string {
  const droop = onSide(pose.droop, side) + side * pose.sway;
  const curl = (path: string): string => bend(path, droop * 0.5, 50);
  const sink = Math.max(0, droop);
  return place(
    { at: [side * (26 + 0.06 * sink) - 2 * pose.facing[0], -27 + 0.14 * sink], scale: [side, 1] },
    place(
      { rotate: 17 + droop * 0.65, scale: [1, 1 - 0.002 * sink] },
      solid(
        curl(EAR),
        FUR,
        fill(curl(EAR_TIP), SOCK),
        place(
          { at: [side * 3 * pose.facing[0], 0] },
          fill(curl(INNER_EAR), '#ffb9a3'),
          fill(curl(EAR_FLUFF), CREAM),
        ),
      ),
    ),
  );
}

function drawHead(pose: Pose): string {
  const [browY, browSlant] = BROWS[pose.eyes] ?? [-15, 8];
  const brows = SIDES.map((side) =>
    place({ at: [side * 18, browY], rotate: side * browSlant }, fill(oval(0, 0, 5, 3), CREAM)),
  );
  const nose = outlined('M-3.6 -2Q0 -3.2 3.6 -2Q3 1.6 0 2.6Q-3 1.6 -3.6 -2Z', FACE.ink, FACE.ink, 2);
  const [faceX, faceY] = faceOffset(pose);
  return [
    ...SIDES.map((side) => drawEar(pose, side)),
    solid(HEAD, FUR, place({ at: [faceX, faceY] }, fill(MUZZLE, CREAM), ...brows)),
    place({ at: [faceX / 2, -0.5] }, fill(`${FORELOCK}V-35H-11Z`, FUR.light), line(FORELOCK, OUTLINE)),
    drawAnimalFace(FACE, pose),
    place({ at: [faceX + 2.5 * pose.facing[0], faceY + 13] }, nose, fade(0.7, dot(-1.2, -1.2, 1, '#fff'))),
  ].join('');
}

function drawTorso({ turn }: Pose): string {
  const body = solid(TORSO, FUR, fill(oval(9 * turn, -31, 16, 19), CREAM));
  const point = 7 * turn;
  return body + solid(`M-21 -60H21L23 -53Q${point + 12} -44 ${point} -39Q${point - 12} -44 -23 -53Z`, SCARF);
}

function drawTail({ tail }: Pose): string {
  const curl = (path: string): string => bend(path, tail * 0.6, 80);
  return place(
    { at: [-17, -20], rotate: tail * 0.15 - 2 },
    solid(curl(TAIL), FUR, fill(curl(TAIL_TIP), CREAM)),
  );
}

/** Curled up, with the tail brought round the front as a pillow. */
function drawSleeping(head: string): string {
  const tail =
    'M-71 -44C-84 -22 -74 1 -42 1C-20 1 2 3 20 -3Q30 -6 37 -14Q30 -15 25 -14Q27 -18 27 -22C12 -14 0 -18 -14 -26C-32 -36 -58 -22 -71 -44Z';
  const tip = 'M-14 -40L-7 -24L-15 -19L-5 -13L-13 -7L-3 6H50V-40Z';
  return [
    solid(oval(-30, -35, 43, 33), FUR),
    place({ at: [14, -50], rotate: 8 }, head),
    place({ at: [45, -9], rotate: -80 }, drawPaw(false)),
    solid(tail, FUR, fill(tip, CREAM)),
  ].join('');
}

function drawPaw(showsPalm: boolean): string {
  return showsPalm
    ? place({ scale: 1.1 }, outlined(oval(0, 0, 10.5), SOCK, OUTLINE, 2.8), drawPads())
    : outlined(oval(0, 0, 7.6, 8), SOCK, OUTLINE, 3) + line('M-2.4 -7v3M2.4 -7v3', OUTLINE, 1.5);
}

function drawPads(): string {
  return (
    fill(oval(0, 2.6, 4.2, 3.4), PAD) +
    dot(-4.6, -2.6, 1.8, PAD) +
    dot(0, -4.8, 1.9, PAD) +
    dot(4.6, -2.6, 1.8, PAD)
  );
}

export const MISO: Character = {
  id: 'miso',
  displayName: 'Miso',
  description: 'An eager tangerine fox kit, mostly ears and tail.',
  neckHeight: 58,
  headHeight: 34,
  shoulder: [20, 12],
  limb: { colour: FUR.base, outline: OUTLINE, width: 11.5 },
  laptop: {
    material: { light: '#f4f6fc', base: '#c9d1e6', shade: '#6f7aa3', outline: '#464b6b' },
    emblem: dot(0, 1, 7.5, FUR.base) + fill('M0 -5Q1 -12 8 -11Q7 -4 0 -5Z', '#3cae6a'),
  },
  wake: 'dust',
  perform: (pose) => pose,
  head: drawHead,
  torso: drawTorso,
  tail: drawTail,
  sleeping: drawSleeping,
  hand: drawPaw,
  foot: (side, showsSole) =>
    showsSole
      ? outlined(oval(0, 0, 10.5, 12.5), SOCK, OUTLINE, 3) + drawPads()
      : place(
          { scale: [side, 1] },
          outlined('M-9 2C-10 -9 12 -10 13 2Q13 7 7 7H-4Q-9 7 -9 2Z', SOCK, OUTLINE, 3),
          line('M2 6v-3.5M7 6v-3.5', OUTLINE, 1.5),
        ),
};
