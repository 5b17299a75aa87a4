/** The words that a recipe may use. People keep recipes, so a word may be added here but never removed. */
import { ACCESSORY_COLOURS, EYE_COLOURS, FUR_COLOURS } from './palettes';

const namesOf = <Name extends string>(palette: Record<Name, string>): readonly Name[] =>
  Object.keys(palette) as Name[];

/** In the order in which a picker offers them. A field comes after those that it depends on. */
export const CHOICES = {
  species: ['cat', 'dog', 'rabbit', 'fox'],
  ears: ['pointed', 'folded', 'floppy', 'tufted', 'upright', 'lopsided', 'large'],
  tail: ['slim', 'fluffy', 'curled', 'short'],
  coat: namesOf(FUR_COLOURS),
  markings: [
    'none',
    'bib',
    'socks',
    'tuxedo',
    'blaze',
    'tabby',
    'patches',
    'calico',
    'spots',
    'points',
    'eye-patch',
    'mask',
  ],
  markingColour: namesOf(FUR_COLOURS),
  /** Drawn over the markings, for such as a tabby with white socks. */
  whiteMarkings: ['none', 'bib', 'socks', 'tuxedo', 'blaze'],
  eyes: namesOf(EYE_COLOURS),
  accessory: ['none', 'collar', 'scarf', 'bandana', 'bow-tie', 'bow', 'glasses', 'flower', 'hat'],
  accessoryColour: namesOf(ACCESSORY_COLOURS),
} as const;

export type Field = keyof typeof CHOICES;
export type Choice<Of extends Field> = (typeof CHOICES)[Of][number];
export type Choices = { readonly [Of in Field]: readonly Choice<Of>[] };
/** All that decides how a pet looks. */
export type Look = { readonly [Of in Field]: Choice<Of> };

export const FIELDS = Object.keys(CHOICES) as readonly Field[];

/** The first of each list is the species' default. */
export const SPECIES_CHOICES = {
  cat: { ears: ['pointed', 'folded', 'tufted'], tail: ['slim', 'fluffy', 'short'] },
  dog: { ears: ['floppy', 'pointed', 'folded'], tail: ['slim', 'fluffy', 'curled', 'short'] },
  rabbit: { ears: ['upright', 'floppy', 'lopsided'], tail: ['short'] },
  fox: { ears: ['pointed', 'large'], tail: ['fluffy'] },
} as const satisfies Record<Choice<'species'>, Partial<Choices>>;

/** Ears and tails depend on the species. */
export function choicesFor({ species }: Pick<Look, 'species'>): Choices {
  return { ...CHOICES, ...SPECIES_CHOICES[species] };
}

/** False for a colour that has nothing to colour, which a picker can leave out. */
export function isShown(look: Look, field: Field): boolean {
  if (field === 'markingColour') return look.markings !== 'none';
  if (field === 'accessoryColour') return look.accessory !== 'none';
  return true;
}

/** The colour to show for each value of the fields that are colours. */
export const SWATCHES: { readonly [Of in Field]?: Readonly<Record<string, string>> } = {
  coat: FUR_COLOURS,
  markingColour: FUR_COLOURS,
  eyes: EYE_COLOURS,
  accessoryColour: ACCESSORY_COLOURS,
};
