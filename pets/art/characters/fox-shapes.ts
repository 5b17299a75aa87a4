/** The outlines that Miso shares with the foxes that are hatched. */
import { symmetric } from '../paths';

export const HEAD = symmetric(
  'M0 -39C26 -39 43 -26 47 -6C49 1 53 6 59 8Q57 13 52 15Q54 18 56 21Q51 25 44 25C35 35 18 38 0 38',
);
export const MUZZLE = symmetric('M0 8C7 8 9 13 18 13C30 13 36 4 50 3L80 3L80 60L0 60');
export const FORELOCK = 'M-11 -37Q-10 -45 -3 -49Q-3 -44 0 -42Q4 -47 11 -46Q7 -42 8 -37';
export const EAR = 'M-19 12C-24 -12 -15 -36 -3 -50Q0 -53 3 -50C15 -36 24 -12 19 12Z';
export const EAR_TIP = 'M-24 -27L-9 -33L-4 -29L1 -34L6 -29L11 -33L24 -27L10 -60L-10 -60Z';
export const INNER_EAR = 'M-11 8C-14 -6 -9 -19 0 -29C9 -19 14 -6 11 8Z';
export const EAR_FLUFF = 'M-11 8L-10 -9L-5 -5L-1 -15L3 -5L9 -10L11 8Z';
export const TAIL =
  'M4 6C-12 17 -42 16 -56 -4C-66 -18 -67 -36 -62 -50Q-60 -57 -63 -66Q-53 -65 -47 -59Q-47 -63 -48 -66C-32 -60 -20 -47 -18 -33C-16 -20 -8 -14 4 -12Z';
export const TAIL_TIP = 'M-74 -14L-59 -27L-54 -19L-47 -32L-39 -26L-36 -39L-27 -36L-14 -52L-40 -90L-80 -80Z';
export const TORSO = symmetric('M0 -64L16 -64C24 -52 29 -38 29 -27C29 -13 16 -9 0 -9');

export const NOSE = 'M-3.6 -2Q0 -3.2 3.6 -2Q3 1.6 0 2.6Q-3 1.6 -3.6 -2Z';
export const SLEEPING_TAIL =
  'M-71 -44C-84 -22 -74 1 -42 1C-20 1 2 3 20 -3Q30 -6 37 -14Q30 -15 25 -14Q27 -18 27 -22C12 -14 0 -18 -14 -26C-32 -36 -58 -22 -71 -44Z';
export const SLEEPING_TAIL_TIP = 'M-14 -40L-7 -24L-15 -19L-5 -13L-13 -7L-3 6H50V-40Z';

export const FEATURES = {
  eye: [22, 3],
  cheek: [35, 18],
  eyeScale: 1.08,
  mouthY: 18,
  lip: 'M-9 1Q-4.5 6.5 0 0.5Q4.5 6.5 9 1',
} as const;
