/**
 * What a seed hatches: only looks that go well together. People keep seeds, so these lists are written out
 * and stay as they are. A choice that is added later belongs in `choices.ts` alone.
 */
import { hash } from '../art/hash';
import type { Choice, Look } from './choices';
import type { AccessoryColour, EyeColour, FurColour } from './palettes';

type Some<T> = readonly [T, ...T[]];
type Fur = readonly [
  coat: FurColour,
  markings: Choice<'markings'>,
  markingColour: FurColour,
  whiteMarkings?: Choice<'whiteMarkings'>,
];

interface Litter {
  readonly furs: Some<Fur>;
  readonly ears: Some<Choice<'ears'>>;
  readonly tails: Some<Choice<'tail'>>;
  readonly eyes: Some<EyeColour>;
}

// A value that is listed twice comes up twice as often.
const SPECIES: Some<Choice<'species'>> = [
  'cat',
  'cat',
  'cat',
  'dog',
  'dog',
  'dog',
  'rabbit',
  'rabbit',
  'fox',
];

const LITTERS: Record<Choice<'species'>, Litter> = {
  cat: {
    furs: [
      ['ginger', 'tabby', 'ginger'],
      ['ginger', 'tabby', 'ginger', 'tuxedo'],
      ['silver', 'tabby', 'grey', 'bib'],
      ['grey', 'tabby', 'black', 'socks'],
      ['tan', 'tabby', 'chocolate', 'bib'],
      ['cream', 'tabby', 'ginger'],
      ['black', 'none', 'white'],
      ['black', 'tuxedo', 'white'],
      ['blue-grey', 'none', 'white'],
      ['blue-grey', 'tuxedo', 'white'],
      ['white', 'none', 'black'],
      ['white', 'calico', 'ginger'],
      ['white', 'patches', 'ginger'],
      ['white', 'points', 'blue-grey'],
      ['cream', 'points', 'chocolate'],
      ['golden', 'spots', 'brown', 'bib'],
      ['lavender', 'tabby', 'lavender', 'socks'],
      ['mint', 'tuxedo', 'white'],
    ],
    ears: ['pointed', 'pointed', 'pointed', 'pointed', 'tufted'],
    tails: ['slim', 'slim', 'fluffy'],
    eyes: ['green', 'amber', 'yellow', 'blue'],
  },
  dog: {
    furs: [
      ['golden', 'none', 'white'],
      ['golden', 'bib', 'cream'],
      ['cream', 'none', 'white'],
      ['chocolate', 'tuxedo', 'tan'],
      ['black', 'tuxedo', 'tan'],
      ['black', 'blaze', 'white', 'socks'],
      ['ginger', 'blaze', 'white', 'socks'],
      ['brown', 'blaze', 'white'],
      ['red', 'tuxedo', 'cream'],
      ['blue-grey', 'blaze', 'white', 'socks'],
      ['white', 'spots', 'black'],
      ['white', 'eye-patch', 'brown'],
      ['white', 'patches', 'tan'],
      ['tan', 'mask', 'chocolate'],
      ['silver', 'patches', 'blue-grey', 'blaze'],
      ['sky', 'tuxedo', 'cream'],
    ],
    ears: ['floppy', 'floppy', 'pointed', 'folded'],
    tails: ['slim', 'fluffy', 'curled'],
    eyes: ['brown', 'brown', 'brown', 'amber', 'blue'],
  },
  rabbit: {
    furs: [
      ['white', 'none', 'black'],
      ['silver', 'socks', 'white'],
      ['white', 'calico', 'golden'],
      ['white', 'eye-patch', 'blue-grey'],
      ['cream', 'patches', 'ginger'],
      ['tan', 'bib', 'cream'],
      ['brown', 'tuxedo', 'cream'],
      ['grey', 'blaze', 'white'],
      ['black', 'blaze', 'white', 'socks'],
      ['golden', 'socks', 'white'],
      ['pink', 'bib', 'white'],
      ['lavender', 'blaze', 'white'],
    ],
    ears: ['upright', 'upright', 'lopsided', 'floppy'],
    tails: ['short'],
    eyes: ['brown', 'brown', 'blue', 'violet'],
  },
  fox: {
    furs: [
      ['red', 'socks', 'chocolate'],
      ['white', 'none', 'black'],
      ['cream', 'socks', 'tan'],
      ['golden', 'socks', 'brown'],
      ['grey', 'socks', 'black'],
      ['black', 'none', 'white'],
      ['sky', 'socks', 'blue-grey'],
      ['pink', 'socks', 'white'],
    ],
    ears: ['pointed', 'pointed', 'large'],
    tails: ['fluffy'],
    eyes: ['brown', 'amber', 'green', 'blue'],
  },
};

const ACCESSORIES: Some<Choice<'accessory'>> = [
  'none',
  'collar',
  'collar',
  'scarf',
  'bandana',
  'bow-tie',
  'bow',
  'glasses',
  'flower',
  'hat',
];

const ON_NEUTRAL: Some<AccessoryColour> = ['red', 'teal', 'blue', 'pink', 'green', 'purple'];
const ON_WARM: Some<AccessoryColour> = ['teal', 'blue', 'green', 'purple'];
const ON_DARK: Some<AccessoryColour> = ['red', 'yellow', 'teal', 'pink'];
const ON_COOL: Some<AccessoryColour> = ['red', 'yellow', 'pink', 'orange'];
const ACCESSORY_COLOURS_ON: Partial<Record<FurColour, Some<AccessoryColour>>> = {
  black: ON_DARK,
  chocolate: ON_DARK,
  golden: ['red', 'teal', 'blue'],
  ginger: ON_WARM,
  red: ['teal', 'blue', 'yellow'],
  tan: ['red', 'teal', 'blue'],
  brown: ['teal', 'yellow', 'blue'],
  grey: ON_DARK,
  'blue-grey': ON_COOL,
  pink: ['teal', 'purple', 'blue'],
  lavender: ['yellow', 'teal'],
  mint: ['pink', 'purple', 'orange'],
  sky: ON_COOL,
};

const NAMES: Some<string> = [
  'Acorn',
  'Almond',
  'Bagel',
  'Basil',
  'Bean',
  'Biscuit',
  'Bramble',
  'Button',
  'Cashew',
  'Chai',
  'Clover',
  'Comet',
  'Cricket',
  'Crumpet',
  'Dumpling',
  'Fennel',
  'Fern',
  'Fig',
  'Gnocchi',
  'Hazel',
  'Juniper',
  'Kiwi',
  'Lentil',
  'Mango',
  'Maple',
  'Marble',
  'Mochi',
  'Muffin',
  'Noodle',
  'Nori',
  'Nutmeg',
  'Olive',
  'Pebble',
  'Pepper',
  'Pickle',
  'Pixel',
  'Poppy',
  'Pretzel',
  'Quince',
  'Radish',
  'Sesame',
  'Sprout',
  'Taro',
  'Thimble',
  'Toffee',
  'Tofu',
  'Waffle',
  'Willow',
];

/** Each part is drawn by its own hash, so that no part depends on how many were drawn before it. */
function pick<T>(seed: string, part: string, values: Some<T>): T {
  // Systems differ in how they encode an accented letter.
  return values[hash(`${part}:${seed.normalize('NFC')}`) % values.length] ?? values[0];
}

export function nameFromSeed(seed: string): string {
  return pick(seed, 'name', NAMES);
}

export function lookFromSeed(seed: string): Look {
  const species = pick(seed, 'species', SPECIES);
  const litter = LITTERS[species];
  const [coat, markings, markingColour, whiteMarkings = 'none'] = pick(seed, 'fur', litter.furs);
  return {
    species,
    ears: pick(seed, 'ears', litter.ears),
    tail: pick(seed, 'tail', litter.tails),
    coat,
    markings,
    markingColour,
    whiteMarkings,
    eyes: markings === 'points' ? 'blue' : pick(seed, 'eyes', litter.eyes),
    accessory: pick(seed, 'accessory', ACCESSORIES),
    accessoryColour: pick(seed, 'accessoryColour', ACCESSORY_COLOURS_ON[coat] ?? ON_NEUTRAL),
  };
}
