/** The key frames that all the pets share, in the order of the sheet's rows. */
import { both, type Effect, type Foot, type Hand, type Pair, type Pose, REST } from './pose';

type Key = Partial<Pose>;

function frames(common: Key, keys: readonly Key[]): Pose[] {
  return keys.map((key) => ({ ...REST, ...common, ...key }));
}

/** One pose for each step of a loop; `phase` runs once around the circle. */
function cycle(count: number, key: (phase: number, index: number) => Key): Pose[] {
  return Array.from({ length: count }, (_, index) => ({
    ...REST,
    ...key((2 * Math.PI * index) / count, index),
  }));
}

const hand = (x: number, y: number): Hand => ({ at: [x, y] });
const palm = (x: number, y: number): Hand => ({ at: [x, y], showsPalm: true });
const effect = (kind: Effect['kind'], progress: number): Effect[] => [{ kind, progress }];
const kicked = (out: number, up: number, rotate: number): Pair<Foot> => [
  { at: [-out, -up], rotate },
  { at: [out, -up], rotate: -rotate },
];

const idle = frames({ tilt: -3 }, [
  {},
  { eyes: 'half', stretch: 0.99, droop: [3, -5], tail: 3 },
  { eyes: 'closed', stretch: 0.975, tilt: -2, droop: [6, 26], sway: 5, tail: 8 },
  { eyes: 'half', stretch: 0.995, tilt: -3.5, droop: [0, -10], sway: -5, tail: 11 },
  { stretch: 1.012, tilt: -4.5, droop: [-4, 12], sway: 3, tail: 4 },
  { stretch: 1.004, tilt: -3.5, droop: [1, -3], sway: -1, tail: -3 },
]);

const walkRight = cycle(8, (phase, index) => {
  const stride = Math.cos(phase);
  const swing = Math.sin(phase);
  // Two steps a loop; whatever dangles runs a beat behind the body.
  const bounce = Math.sin(2 * phase - 0.5);
  const lag = Math.sin(2 * phase - 1.9);
  return {
    stance: 'walking',
    lift: 2 + 2 * bounce,
    stretch: 1 + 0.03 * Math.sin(2 * phase),
    lean: 6,
    tilt: -4 + 2.5 * swing,
    headOffset: [1, 1.5 * lag],
    facing: [0.95, 0],
    gaze: [0.6, 0],
    turn: 1,
    mouth: 'open',
    droop: both(3 + 7 * lag),
    sway: -9 + 3 * lag,
    tail: 2 + 7 * lag,
    hands: [hand(20 + 15 * stride, 28 - 5 * stride ** 2), hand(27 + 11 * stride, 26 - 6 * stride)],
    feet: [
      { at: [13 + 19 * stride, -8 * Math.max(0, -swing) - 2 * stride ** 2], rotate: -24 * stride },
      { at: [-13 - 19 * stride, -8 * Math.max(0, swing) - 2 * stride ** 2], rotate: 24 * stride },
    ],
    effects: effect('trail', (index % 4) / 3),
  };
});

const walkLeft = walkRight.map((pose): Pose => ({ ...pose, mirrored: true }));

const waving = frames({ mouth: 'open', facing: [-0.1, -0.1] }, [
  { lean: -1, tilt: -5, stretch: 0.98, droop: [3, 6], sway: 4, tail: 8, hands: [hand(30, 30), palm(52, 4)] },
  {
    lean: -4,
    tilt: -9,
    stretch: 1.02,
    eyes: 'happy',
    mouth: 'grin',
    tail: 3,
    hands: [hand(32, 27), palm(60, -13)],
    effects: effect('swish', 1),
  },
  {
    lean: -3,
    tilt: -10,
    eyes: 'happy',
    mouth: 'grin',
    sway: -5,
    tail: 12,
    hands: [hand(31, 28), palm(50, -22)],
  },
  {
    lean: -2,
    tilt: -7,
    stretch: 1.01,
    sway: -2,
    tail: 1,
    hands: [hand(31, 29), palm(60, -4)],
    effects: effect('swish', 0),
  },
]);

const jumping = frames({ eyes: 'happy', mouth: 'grin' }, [
  {
    stretch: 0.85,
    eyes: 'squeezed',
    mouth: 'smile',
    facing: [0, 0.4],
    headOffset: [0, 3],
    droop: both(6),
    tail: 10,
    hands: both(hand(13, 20)),
  },
  {
    lift: 10,
    stretch: 1.09,
    eyes: 'open',
    mouth: 'open',
    facing: [0, -0.5],
    droop: both(24),
    tail: -16,
    hands: both(palm(50, 10)),
    feet: kicked(-3, -2, -35),
    effects: effect('dust', 0.2),
  },
  {
    lift: 23,
    tilt: -5,
    facing: [0, -0.3],
    droop: both(8),
    tail: -4,
    hands: both(palm(60, -13)),
    feet: kicked(8, 6, 35),
    effects: effect('sparkles', 0.5),
  },
  {
    lift: 12,
    stretch: 1.02,
    tilt: 3,
    droop: both(-11),
    sway: -3,
    tail: 14,
    hands: both(palm(55, -20)),
    feet: kicked(3, 0, -15),
    effects: effect('sparkles', 1),
  },
  {
    stretch: 0.92,
    mouth: 'open',
    headOffset: [0, 2],
    droop: both(16),
    sway: 3,
    tail: 4,
    hands: both(hand(42, 20)),
    feet: kicked(3, 0, 0),
    effects: effect('dust', 0.8),
  },
]);

const slumped: Key = {
  stance: 'sitting',
  eyes: 'sad',
  facing: [0, 0.45],
  headOffset: [0, 3],
  hands: both(hand(11, 30)),
};

const failed = frames({ mouth: 'wobble' }, [
  {
    stretch: 1.06,
    lift: 3,
    eyes: 'wide',
    mouth: 'round',
    droop: both(-9),
    tail: 14,
    hands: both(palm(46, 12)),
    effects: effect('shock', 1),
  },
  { stretch: 0.97, eyes: 'squeezed', tilt: 3, droop: both(18), tail: 6, hands: both(hand(30, -4)) },
  {
    ...slumped,
    stretch: 0.9,
    eyes: 'squeezed',
    droop: both(36),
    tail: 10,
    hands: both(hand(38, 22)),
    effects: effect('dust', 0.6),
  },
  { ...slumped, tilt: -2, droop: both(60), tail: -8, effects: effect('tears', 0.1) },
  { ...slumped, tilt: -5, mouth: 'frown', droop: both(52), tail: -5, effects: effect('tears', 0.5) },
  {
    ...slumped,
    stretch: 1.025,
    eyes: 'squeezed',
    tilt: -2,
    droop: [46, 50],
    tail: -2,
    hands: [hand(11, 30), hand(27, -12)],
    effects: effect('tears', 0.9),
  },
  {
    ...slumped,
    stretch: 0.975,
    eyes: 'squeezed',
    tilt: 2,
    droop: [56, 54],
    tail: -6,
    hands: [hand(11, 30), hand(21, -10)],
    effects: effect('tears', 0.3),
  },
  {
    ...slumped,
    stretch: 0.985,
    tilt: -3,
    mouth: 'frown',
    droop: both(55),
    tail: -7,
    effects: effect('tears', 0.7),
  },
]);

const waiting = cycle(6, (phase, index) => {
  const toeIsUp = index % 3 !== 0;
  return {
    stretch: toeIsUp ? 1 + 0.008 * (index % 3) : 0.98,
    lean: -1.5,
    tilt: -7 - 3 * Math.sin(phase - 0.5),
    facing: [0, -0.2],
    eyes: 'wide',
    mouth: 'round',
    droop: [-6, -2 + 7 * Math.sin(phase - 1.6)],
    sway: -4 * Math.sin(phase - 1.6),
    tail: 7 + 6 * Math.sin(phase - 1),
    hands: both(hand(7.5, toeIsUp ? 17 : 19)),
    feet: [{ at: [0, 0] }, { at: [3, toeIsUp ? -2.5 * (index % 3) : 0], rotate: -16 * (index % 3) }],
    effects: toeIsUp ? [] : effect('tap', 0),
  };
});

const working = cycle(6, (phase, index) => {
  const leftIsUp = index % 2 === 0;
  return {
    shift: -4,
    stance: 'sitting',
    hasLaptop: true,
    lean: 2,
    tilt: 3 + 2 * Math.sin(phase),
    headOffset: [0, leftIsUp ? -2 : -0.5],
    facing: [0.55, 0.3],
    gaze: [0.6 + 0.4 * Math.sin(phase), 0.6],
    turn: 0.6,
    eyes: 'focused',
    mouth: 'tongue',
    droop: [leftIsUp ? 0 : 4, leftIsUp ? 8 : 3],
    sway: 4 * Math.sin(phase - 1.2),
    tail: 7 + 5 * Math.sin(phase - 1),
    hands: [hand(7, leftIsUp ? 20 : 33), hand(13, leftIsUp ? 32 : 18)],
  };
});

const thinking = cycle(6, (phase, index) => ({
  lean: -2,
  stretch: 1 + 0.01 * Math.sin(phase),
  tilt: -8 - 2.5 * Math.sin(phase - 0.5),
  facing: [0.35 + 0.1 * Math.sin(phase), -0.55],
  gaze: [0.8 + 0.2 * Math.sin(phase), -1],
  eyes: 'pondering',
  mouth: 'aside',
  droop: [-3, 30 + 7 * Math.sin(phase - 1.5)],
  sway: 4 * Math.sin(phase - 1.5),
  tail: 6 + 6 * Math.sin(phase - 1.5),
  hands: [hand(27, 29), hand(13, index % 3 === 1 ? 4 : 1)],
}));

const looking = cycle(16, (phase) => {
  const [x, y] = [Math.sin(phase), -Math.cos(phase)];
  return {
    lean: 1.5 * x,
    stretch: 1 - 0.018 * y,
    tilt: 5 * x * y,
    headOffset: [3 * x, 2 * y],
    facing: [x, y],
    gaze: [x, y],
    droop: both(-5 * y),
    sway: -3 * x,
    tail: 4 - 3 * x,
  };
});

export const ASLEEP: Pose = {
  ...REST,
  stance: 'sleeping',
  facing: [0, 0.2],
  eyes: 'closed',
  droop: [26, 22],
};

const NEUTRAL: Pose = REST;

export const ROWS: readonly (readonly Pose[])[] = [
  [...idle, NEUTRAL],
  walkRight,
  walkLeft,
  waving,
  jumping,
  failed,
  waiting,
  working,
  thinking,
  looking.slice(0, 8),
  looking.slice(8),
];
