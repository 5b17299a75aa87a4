/** Miso, the eager fox kit. */
import type { Character } from '../character';
import { bend, oval } from '../paths';
import { onSide, type Pose, SIDES, type Side } from '../pose';
import { dot, fade, fill, line, type Material, outlined, place, solid } from '../svg';
import { drawAnimalFace, drawBrows, type FaceStyle, faceOffset } from './animal-face';
import {
  EAR,
  EAR_FLUFF,
  EAR_TIP,
  FEATURES,
  FORELOCK,
  HEAD,
  INNER_EAR,
  MUZZLE,
  NOSE,
  SLEEPING_TAIL,
  SLEEPING_TAIL_TIP,
  TAIL,
  TAIL_TIP,
  TORSO,
} from './fox-shapes';
import { paws } from './paws';

const OUTLINE = '#63291a';
const CREAM = '#fff6e6';
const PAD = '#ffd2c4';
/** Lighter than a real fox's socks, which would vanish on a dark theme. */
const SOCK = '#b55a31';
const FUR: Material = { light: '#ffb04a', base: '#ff8b2b', shade: '#d2491a', outline: OUTLINE };
const SCARF: Material = { light: '#4fd3b8', base: '#2cb8a3', shade: '#0c6f78', outline: OUTLINE };
const PAWS = paws(SOCK, OUTLINE, PAD);

const FACE: FaceStyle = {
  ink: '#3d1a14',
  iris: '#c46a24',
  blush: '#ff8f85',
  hasMuzzle: true,
  ...FEATURES,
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
  const nose = outlined(NOSE, FACE.ink, FACE.ink, 2);
  const [faceX, faceY] = faceOffset(pose);
  return [
    ...SIDES.map((side) => drawEar(pose, side)),
    solid(HEAD, FUR, place({ at: [faceX, faceY] }, fill(MUZZLE, CREAM), drawBrows(pose, CREAM))),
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
  return [
    solid(oval(-30, -35, 43, 33), FUR),
    place({ at: [14, -50], rotate: 8 }, head),
    place({ at: [45, -9], rotate: -80 }, PAWS.hand(false)),
    solid(SLEEPING_TAIL, FUR, fill(SLEEPING_TAIL_TIP, CREAM)),
  ].join('');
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
  ...PAWS,
};
