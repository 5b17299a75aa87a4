import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  CHOICES,
  choicesFor,
  FIELDS,
  isShown,
  parseRecipe,
  recipeFromSeed,
  SWATCHES,
  withChoice,
} from '../../pets/hatch/recipe';

const SEEDED = { seed: 17, numRuns: 300 };
const seeded = (count: number) => Array.from({ length: count }, (_, index) => recipeFromSeed(String(index)));

describe('parseRecipe', () => {
  it('gives every missing field its default', () => {
    expect(parseRecipe({})).toEqual({
      version: 1,
      name: 'Pip',
      species: 'cat',
      ears: 'pointed',
      tail: 'slim',
      coat: 'ginger',
      markings: 'none',
      markingColour: 'white',
      whiteMarkings: 'none',
      eyes: 'brown',
      accessory: 'none',
      accessoryColour: 'teal',
    });
  });

  it.each([
    [{ species: 'dog' }, { ears: 'floppy', tail: 'slim' }],
    [
      { species: 'rabbit', ears: null },
      { ears: 'upright', tail: 'short' },
    ],
    [{ coat: 'grey', markings: 'tabby' }, { markingColour: 'grey' }],
    [{ coat: 'white', markings: 'spots' }, { markingColour: 'black' }],
    [{ coat: 'white', markings: 'calico' }, { markingColour: 'ginger' }],
    [{ coat: 'cream', markings: 'points' }, { markingColour: 'chocolate' }],
    [
      { species: ' DOG ', coat: 'Blue Gray', markings: 'eye_patch' },
      { species: 'dog', coat: 'blue-grey', markings: 'eye-patch' },
    ],
    [{ name: ' 小猫 ' }, { name: '小猫' }],
    [{ name: '🐈'.repeat(24) }, { name: '🐈'.repeat(24) }],
  ])('reads %j', (given, expected) => {
    expect(parseRecipe(given)).toMatchObject(expected);
  });

  it.each([
    [{ species: 'horse' }, /"species" cannot be "horse"\. Allowed values: cat, dog, rabbit, fox\./],
    [
      { species: 'fox', ears: 'floppy' },
      /"ears" cannot be "floppy"\. Allowed values for a fox: pointed, large\./,
    ],
    [{ coat: 7 }, /"coat" cannot be 7\. Allowed values: black, white, /],
    [{ coat: ['black'] }, /"coat" cannot be \["black"\]/],
    [{ eyes: 'constructor' }, /"eyes" cannot be "constructor"/],
    [{ accessory: 'x'.repeat(5000) }, /"accessory" cannot be "x{39}…\. Allowed/],
    [{ colour: 'red' }, /no field "colour"\. Its fields are: version, name, species, /],
    [{ version: 2, wings: 'blue' }, /"version" 2, and this release reads version 1\. Update/],
    [{ version: '1' }, /"version" cannot be "1"\. Allowed values: 1\./],
    [{ name: ' ' }, /"name" cannot be " "\. Use 1 to 24 characters/],
    [{ name: 'x'.repeat(25) }, /"name" cannot be "x{25}"/],
    [{ name: 'a\u001b[2Jb' }, /"name" cannot be "a\\u001b\[2Jb"/],
    [{ name: 'a\u202Eb' }, /"name" cannot be "a\\u202eb"/],
    [[], /A recipe is a JSON object/],
    [null, /A recipe is a JSON object/],
  ])('says what is wrong with bad recipe %#', (given, message) => {
    expect(() => parseRecipe(given)).toThrow(
      expect.objectContaining({ code: 'invalid_recipe', message: expect.stringMatching(message) }),
    );
  });

  it('either reads any JSON for good or refuses it as a recipe', () => {
    const value = fc.oneof(fc.jsonValue(), fc.constantFrom(...Object.values(CHOICES).flat()));
    const fields = fc.dictionary(fc.constantFrom('version', 'name', ...FIELDS), value, { maxKeys: 2 });
    fc.assert(
      fc.property(fields, (given) => {
        let recipe: unknown;
        try {
          recipe = parseRecipe(given);
        } catch (error) {
          expect(error).toMatchObject({ code: 'invalid_recipe' });
          return;
        }
        expect(parseRecipe(recipe)).toEqual(recipe);
      }),
      SEEDED,
    );
  });
});

describe('choices', () => {
  it('offers each kind of ears and tail to some species', () => {
    for (const field of ['ears', 'tail'] as const) {
      const offered = CHOICES.species.flatMap((species) => choicesFor({ species })[field]);
      expect(new Set(offered)).toEqual(new Set(CHOICES[field]));
    }
  });

  it.each(['coat', 'markingColour', 'eyes', 'accessoryColour'] as const)(
    'has a swatch for each %s',
    (field) => {
      for (const value of CHOICES[field]) expect(SWATCHES[field]?.[value]).toMatch(/^#[\da-f]{6}$/);
    },
  );

  it('hides a colour that has nothing to colour', () => {
    const hidden = (given: object) => FIELDS.filter((field) => !isShown(parseRecipe(given), field));
    expect(hidden({})).toEqual(['markingColour', 'accessoryColour']);
    expect(hidden({ markings: 'bib', accessory: 'hat' })).toEqual([]);
  });

  it('keeps through a change of species all that the new one can have', () => {
    const dog = parseRecipe({ name: 'Rex', species: 'dog', ears: 'floppy', tail: 'curled', coat: 'black' });
    expect(withChoice(dog, 'species', 'rabbit')).toEqual({ ...dog, species: 'rabbit', tail: 'short' });
    expect(withChoice(dog, 'coat', 'tan')).toEqual({ ...dog, coat: 'tan' });
  });
});

describe('recipeFromSeed', () => {
  // People keep seeds. If one of these fails, put the lists in seeds.ts back rather than change the test.
  it.each([
    ['', '1 Acorn cat pointed slim blue-grey tuxedo white none blue collar pink'],
    ['openpets', '1 Crumpet cat tufted slim white points blue-grey none blue bow-tie purple'],
    ['42', '1 Mochi fox pointed fluffy golden socks brown none brown none red'],
    ['小猫 🐈', '1 Tofu dog folded slim black tuxedo tan none brown bow red'],
  ])('always hatches the same pet from %j', (seed, expected) => {
    expect(Object.values(recipeFromSeed(seed)).join(' ')).toBe(expected);
  });

  it('always hatches the same pets from the first 2000 numbers', () => {
    expect(
      createHash('sha256')
        .update(JSON.stringify(seeded(2000)))
        .digest('hex')
        .slice(0, 16),
    ).toBe('38d2da2a0c6c5c27');
  });

  it('does not mind how an accent is encoded', () => {
    expect(recipeFromSeed('caf\u00e9')).toEqual(recipeFromSeed('cafe\u0301'));
  });

  it('gives a valid recipe for any text', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (seed) => {
        expect(parseRecipe(recipeFromSeed(seed))).toEqual(recipeFromSeed(seed));
      }),
      SEEDED,
    );
  });

  it('gives different pets for seeds that differ little', () => {
    const looks = seeded(100).map((recipe) => FIELDS.map((field) => recipe[field]).join());
    expect(new Set(looks).size).toBeGreaterThan(95);
  });
});
