/** Where each kind of marking lies, on any species. */
import type { Choice } from '../../hatch/choices';
import { oval, symmetric } from '../paths';

/** The parts that take one colour as a whole, and those under a feature that must be drawn to show on them. */
export type Part =
  | 'leftEar'
  | 'rightEar'
  | 'paws'
  | 'tail'
  | 'tailTip'
  | 'leftEye'
  | 'rightEye'
  | 'muzzle'
  | 'brows'
  | 'forelock';

export interface Marking {
  /** Origin: the middle of the face, with the eyes near (±22, 3). Each eye is wholly inside or outside. */
  readonly face?: string;
  /** Origin: the ground between the feet. */
  readonly front?: string;
  /** Seen in sleep. Origin: the middle of the back. */
  readonly back?: string;
  readonly covers?: readonly Part[];
  readonly alongTail?: 'rings' | 'spots';
  readonly isSoft?: boolean;
}

const spots = (...places: readonly (readonly [x: number, y: number, radius: number])[]): string =>
  places.map(([x, y, radius]) => oval(x, y, radius, 0.88 * radius)).join('');

/** Stripes that taper to their second end. */
const stripes = (...lines: readonly (readonly [x: number, y: number, toX: number, toY: number])[]): string =>
  lines
    .map(([x, y, toX, toY]) => {
      const [wide, tall] = Math.abs(toX - x) > Math.abs(toY - y) ? [0, 4.6] : [5, 0];
      return `M${x - wide} ${y - tall}C${toX - 0.7 * wide} ${toY - 0.7 * tall} ${toX + 0.7 * wide} ${toY + 0.7 * tall} ${x + wide} ${y + tall}Z`;
    })
    .join('');

const CHEST = symmetric('M0 -66L11 -66C12 -50 17 -40 16 -29Q14 -14 0 -13');

export const MARKINGS: Record<Choice<'markings'>, Marking> = {
  none: {},
  bib: {
    face: symmetric('M0 12C7 7 19 12 19 22Q19 28 15 32Q18 40 20 52L0 52'),
    front: CHEST,
    covers: ['muzzle'],
  },
  socks: { covers: ['paws', 'tailTip'] },
  tuxedo: {
    face: symmetric('M0 -6C5 2 7 15 20 17C30 18 38 24 42 52L0 52'),
    front: CHEST,
    covers: ['muzzle', 'paws', 'brows'],
  },
  blaze: {
    face: symmetric('M0 -56L11 -56C9 -30 4 -16 6 -2C8 12 22 13 25 24C27 32 24 42 22 52L0 52'),
    front: CHEST,
    covers: ['muzzle', 'tailTip', 'forelock'],
  },
  tabby: {
    face: stripes(
      [0, -50, 0, -2],
      [-15, -50, -11, -9],
      [15, -50, 11, -9],
      [-68, -9, -28, -2],
      [68, -9, 28, -2],
      [-70, 6, -32, 8],
      [70, 6, 32, 8],
    ),
    front: stripes([-40, -40, -4, -35], [40, -40, 4, -35], [-40, -24, -4, -22], [40, -24, 4, -22]),
    back: stripes([-34, -40, -26, 14], [-18, -42, -11, 12], [-2, -42, 3, 10], [14, -42, 16, 8]),
    alongTail: 'rings',
  },
  patches: {
    face:
      'M-2 -56C2 -34 -7 -22 -6 -6C-5 14 -22 23 -38 18C-50 15 -60 20 -76 22V-56Z' +
      'M22 -56C16 -34 26 -19 40 -19Q54 -18 72 -8V-56Z',
    front: 'M40 -48C14 -52 2 -38 8 -27C11 -20 8 -10 16 0H40Z',
    back: 'M-50 -40V-2C-34 10 -22 -2 -12 -6C0 -12 0 -26 -4 -40Z',
    covers: ['leftEar', 'rightEar', 'leftEye', 'tail'],
  },
  calico: {
    face: 'M2 -56C4 -34 -6 -24 -6 -6C-6 14 -24 21 -38 16C-50 12 -60 16 -76 18V-56Z',
    front: 'M40 -42C18 -46 4 -34 8 -24C11 -16 10 -8 16 0H40Z',
    back: 'M-22 -40C-28 -18 -16 -4 0 -6C16 -8 24 -20 22 -40Z',
    covers: ['leftEar', 'leftEye', 'tail'],
  },
  spots: {
    face: spots(
      [-27, -23, 6.5],
      [-9, -30, 3.6],
      [10, -21, 4.6],
      [30, -27, 5.5],
      [41, -7, 4.4],
      [-42, -3, 4],
      [-27, 30, 3.6],
      [30, 29, 3],
      [-3, -12, 2.4],
    ),
    front: spots([-11, -36, 4.6], [10, -27, 5.5], [-8, -18, 3.6], [13, -43, 3], [-24, -22, 4], [24, -16, 4]),
    back: spots([-28, -8, 6], [-12, -20, 5], [-10, 0, 4], [-26, 12, 4], [6, -10, 5], [-2, 16, 5]),
    covers: ['leftEar'],
    alongTail: 'spots',
  },
  points: { covers: ['leftEar', 'rightEar', 'paws', 'tail'] },
  'eye-patch': {
    face: 'M7 0C6 -16 20 -23 32 -19C44 -14 46 4 39 14C30 25 8 18 7 0Z',
    back: oval(-18, -12, 15, 12),
    covers: ['rightEar', 'rightEye', 'tailTip'],
  },
  mask: { covers: ['leftEar', 'rightEar'] },
};

/** A calico's patches of its other colour. */
export const CALICO_SECOND: Marking = {
  face: 'M14 -56C8 -36 14 -18 30 -15C42 -13 46 -2 72 2V-56Z',
  front: 'M-40 -36C-22 -38 -6 -30 -8 -18Q-9 -8 -14 0H-40Z',
  back: 'M-50 -14C-34 -16 -20 -4 -22 10Q-24 24 -50 26Z',
  covers: ['rightEar', 'tailTip'],
};

/** The part of a marking that lies under the nose and mouth, and is toned down so that they show on it. */
export const MASKS: Partial<Record<Choice<'markings'>, Marking>> = {
  points: {
    face: oval(0, 14, 37, 32),
    covers: ['muzzle'],
    isSoft: true,
  },
  mask: { face: symmetric('M0 0C9 0 11 9 18 14C28 22 23 38 0 38'), covers: ['muzzle'] },
};
