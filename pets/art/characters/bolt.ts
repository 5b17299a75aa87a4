/** Bolt, the earnest robot. */
import type { Character } from '../character';
import { bend, box, oval, rotatePoint } from '../paths';
import { type Pose, REST, SIDES } from '../pose';
import { clip, dot, fade, fill, gradient, line, type Material, outlined, place, solid } from '../svg';
import { drawScreenFace } from './screen-face';

const OUTLINE = '#17505e';
const STEEL = '#cfdde6';
const SHELL: Material = { light: '#72e6d4', base: '#33c2b8', shade: '#0b6f8a', outline: OUTLINE };
const BRASS: Material = { light: '#ffe27a', base: '#ffc23d', shade: '#e07a14', outline: OUTLINE };
const LIGHTNING = 'M2 -8L-5 1.5H-0.5L-2 8L5 -1.5H0.5Z';
const SPRING = 'M0 2L0 -4Q12 -6 0 -9Q-12 -12 0 -14Q12 -17 0 -19Q-8 -21 0 -24L0 -28';
const ANTENNA_LENGTH = 32;
const SOLE = outlined(box(0, 0, 19, 24, 8), STEEL, OUTLINE, 3) + line('M-4 -5h8M-4 0h8M-4 5h8', '#7f9bab', 2);

function drawAntenna({ droop, sway, eyes, stance }: Pose): string {
  // What would be a flick of one ear swings the antenna; both ears down make it wilt.
  const wilt = Math.min(droop[0], droop[1]);
  const swing = 2.2 * sway + 0.5 * (droop[1] - droop[0]) - 1.3 * Math.max(0, wilt - 18);
  const extension = 1 - 0.012 * Math.min(wilt, 18);
  const spring = bend(SPRING, swing, ANTENNA_LENGTH);
  const [x, y] = rotatePoint([0, -ANTENNA_LENGTH], swing);
  const isDim = eyes === 'sad' || stance === 'sleeping';
  const bulb: Material = isDim ? { ...BRASS, light: '#e3ddc4', base: '#bfb694' } : BRASS;
  return [
    place({ scale: [1, extension] }, line(spring, OUTLINE, 6.4), line(spring, STEEL, 2.6)),
    place({ at: [x, y * extension] }, solid(oval(0, 0, 8.5), bulb), dot(-2.6, -2.8, 2.2, '#fff')),
    outlined(box(0, 2, 22, 10, 4), STEEL, OUTLINE, 3),
  ].join('');
}

function drawHead(pose: Pose): string {
  const [turn, nod] = pose.facing;
  const screen = box(0, 0, 78 - 5 * Math.abs(turn), 53, 14);
  const knobs = SIDES.map((side) => solid(box(side * 51 - 3 * turn, 3, 16, 27, 6), BRASS));
  return [
    place({ at: [-2 * turn, -41] }, drawAntenna(pose)),
    ...knobs,
    solid(box(0, 0, 100, 76, 20), SHELL, fade(0.7, line('M-43 -20Q-42 -31 -30 -32.5', '#fff', 3))),
    place(
      { at: [6 * turn, 3 * nod] },
      gradient(screen, '#1b3550', '#14263d'),
      clip(screen, fade(0.07, fill('M-40 -30H2L-28 30H-40ZM9 -30H17L-13 30H-21Z', '#fff'))),
      line(screen, OUTLINE, 2.6),
      drawScreenFace(pose),
    ),
  ].join('');
}

function drawTorso({ turn }: Pose): string {
  const badge = place(
    { at: [7 * turn, -33] },
    outlined(oval(0, 0, 11.5), '#f2fffb', OUTLINE, 2.2),
    outlined(LIGHTNING, BRASS.base, '#d9831a', 1.3),
  );
  return outlined(box(0, -56, 24, 12, 3), STEEL, OUTLINE, 3) + solid(box(0, -33, 54, 40, 12), SHELL, badge);
}

/** A power cord with a plug serves as a tail. */
function drawCord({ tail }: Pose): string {
  const swing = 1.4 * tail;
  const cord = bend('M4 0C-14 8 -32 6 -33 -12', swing, 35);
  const plug = [
    line('M-3.5 -10v-6M3.5 -10v-6', OUTLINE, 5.6),
    line('M-3.5 -10v-6M3.5 -10v-6', STEEL, 2.4),
    outlined('M-8 -10H8V-5C8 5 -8 5 -8 -5Z', BRASS.base, OUTLINE, 3),
  ];
  return place(
    { at: [-27, -19] },
    line(cord, OUTLINE, 8),
    line(cord, STEEL, 3.4),
    place({ at: rotatePoint([-33, -12], swing), rotate: 1.6 * swing - 8 }, ...plug),
  );
}

function drawHand(showsPalm: boolean): string {
  if (!showsPalm) return outlined(oval(0, 0, 7.6), BRASS.base, OUTLINE, 3) + dot(-1, -3, 2, BRASS.light);
  const fingers = 'M-3 1L-11 -1M-2 -2L-5.5 -10M1 -2L2.5 -11M3 0L9.5 -7';
  return [
    line(fingers, OUTLINE, 11),
    outlined(oval(0, 0, 9), BRASS.base, OUTLINE, 3),
    line(fingers, BRASS.base, 5.6),
    dot(0, 0, 3.4, BRASS.light),
  ].join('');
}

/** Switched off where it sat, with its head nodding onto its chest. */
function drawSleeping(head: string): string {
  return [
    place({ at: [-2, 12] }, drawCord({ ...REST, tail: -4 }), drawTorso(REST)),
    ...SIDES.map((side) => place({ at: [side * 42 - 2, -8] }, drawHand(false))),
    place({ at: [4, -70], rotate: 10 }, head),
    ...SIDES.map((side) => place({ at: [side * 25 - 2, -13], rotate: side * 28 }, SOLE)),
  ].join('');
}

export const BOLT: Character = {
  id: 'bolt',
  displayName: 'Bolt',
  description: 'An earnest little teal robot with a screen for a face and a springy antenna.',
  neckHeight: 58,
  headHeight: 37,
  shoulder: [27, 14],
  limb: {
    colour: STEEL,
    outline: OUTLINE,
    width: 6,
    joint: outlined(oval(0, 0, 6), SHELL.light, OUTLINE, 2.6),
  },
  laptop: {
    material: { light: '#ffe9dc', base: '#ffb59a', shade: '#d9604a', outline: '#7a3a35' },
    emblem: place({ scale: 1.25 }, outlined(LIGHTNING, '#fff', '#fff', 1.5)),
  },
  wake: 'dust',
  // Metal gives less than fur does.
  perform: (pose) => ({
    ...pose,
    stretch: 1 + 0.65 * (pose.stretch - 1),
    tilt: 0.8 * pose.tilt,
    lift: 0.85 * pose.lift,
    // Its arms hang from the corners of a box, so they rest further out.
    hands: pose.hands === REST.hands ? [{ at: [37, 33] }, { at: [37, 33] }] : pose.hands,
  }),
  head: drawHead,
  torso: drawTorso,
  tail: drawCord,
  sleeping: drawSleeping,
  hand: drawHand,
  foot: (side, showsSole) =>
    showsSole
      ? SOLE
      : place(
          { scale: [side, 1] },
          outlined('M-10 7V2C-10 -8 13 -8 13 3V7Z', SHELL.base, OUTLINE, 3),
          line('M-7 4.2H10', '#f2fffb', 2.2),
        ),
};
