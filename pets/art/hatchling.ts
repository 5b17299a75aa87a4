/** Turns a recipe into a character for the rig. */
import type { Choice } from '../hatch/choices';
import { EYE_COLOURS } from '../hatch/palettes';
import type { Recipe } from '../hatch/recipe';
import { ACCESSORIES, clothOf, type Wearer } from './animals/accessories';
import { CAT } from './animals/cat';
import { DOG } from './animals/dog';
import { drawEar, type Ear } from './animals/ears';
import { FOX } from './animals/fox';
import { drawMarkings, type Fur, furOf, furOn, furry, INK, inkOn, isDark } from './animals/fur';
import { RABBIT } from './animals/rabbit';
import type { Species } from './animals/species';
import { drawTail } from './animals/tails';
import type { Character } from './character';
import { drawAnimalFace, drawBrows, type FaceStyle, faceOffset } from './characters/animal-face';
import { paws } from './characters/paws';
import { luminance } from './colour';
import { onSide, type Pair, type Pose, SIDES } from './pose';
import { fill, line, place } from './svg';

const SPECIES: Record<Choice<'species'>, Species> = { cat: CAT, dog: DOG, rabbit: RABBIT, fox: FOX };

/** The height of the neck for which torsos and their markings are drawn. */
const TORSO_HEIGHT = 58;

function faceOf({ face }: Species, fur: Fur, eyes: Choice<'eyes'>): FaceStyle {
  return {
    ...face,
    ink: INK,
    iris: EYE_COLOURS[eyes],
    blush: '#ff8f95',
    hasMuzzle: true,
    eyeLines: [inkOn(furOn(fur, 'leftEye').base), inkOn(furOn(fur, 'rightEye').base)],
    mouthLine: inkOn(furOn(fur, 'muzzle').base),
  };
}

function drawHead({ species, face }: Wearer, fur: Fur, ears: Pair<Ear>, pose: Pose): string {
  const drawEars = (hanging: boolean): string[] =>
    SIDES.filter((side) => Boolean(onSide(ears, side).hangs) === hanging).map((side) =>
      drawEar(onSide(ears, side), fur, pose, side),
    );
  const at = faceOffset(pose);
  const brows = species.hasBrows ? drawBrows(pose, furOn(fur, 'brows').base) : '';
  const { forelock } = species;
  return [
    ...drawEars(false),
    furry(species.head, fur.coat, place({ at }, drawMarkings(fur, 'face'), brows)),
    forelock
      ? place(
          { at: [at[0] / 2, -0.5] },
          fill(`${forelock}v2h-16Z`, furOn(fur, 'forelock').light),
          line(forelock, fur.coat.outline),
        )
      : '',
    ...drawEars(true),
    drawAnimalFace(face, pose),
    place({ at }, species.snout(pose, fur)),
  ].join('');
}

function pawsOf({ handScale, footScale }: Species, fur: Fur): Pick<Character, 'hand' | 'foot'> {
  const { base, light, outline } = furOn(fur, 'paws');
  const { hand, foot } = paws(
    isDark(base) ? light : base,
    outline,
    luminance(base) > 0.6 ? '#f5879b' : '#ffe2da',
  );
  return {
    hand: (showsPalm) => place({ scale: handScale }, hand(showsPalm)),
    // Seen from below, a long foot is tall.
    foot: (side, showsSole) =>
      place({ scale: showsSole ? [1, Math.sqrt(footScale[0])] : footScale }, foot(side, showsSole)),
  };
}

export function characterOf(recipe: Recipe): Character {
  const species = SPECIES[recipe.species];
  const { neckHeight, headHeight, laptop, perform } = species;
  const ears = species.ears[recipe.ears];
  const tail = species.tails[recipe.tail];
  if (!ears || !tail)
    throw new Error(`A ${recipe.species} cannot have ${recipe.ears} ears and a ${recipe.tail} tail`);
  const fur = furOf(recipe, species.underside);
  const wearer: Wearer = {
    species,
    face: faceOf(species, fur, recipe.eyes),
    cloth: clothOf(recipe, fur.coat),
  };
  const accessory = ACCESSORIES[recipe.accessory];
  const neckwear = (pose: Pose, y: number): string =>
    place({ at: [0, y] }, accessory.neck?.(pose, wearer) ?? '');
  const { hand, foot } = pawsOf(species, fur);
  return {
    id: recipe.species,
    displayName: recipe.name,
    description: `A ${recipe.coat} ${species.description}.`,
    neckHeight,
    headHeight,
    shoulder: [20, 12],
    limb: {
      colour: isDark(fur.coat.base) ? fur.coat.light : fur.coat.base,
      outline: fur.coat.outline,
      width: 11.5,
    },
    laptop,
    wake: 'dust',
    perform,
    head: (pose) =>
      // Asleep there is no torso to carry what is worn round the neck.
      (pose.stance === 'sleeping' ? neckwear(pose, headHeight) : '') +
      drawHead(wearer, fur, ears, pose) +
      (accessory.head?.(pose, wearer) ?? ''),
    torso: (pose) =>
      place(
        { scale: [1, neckHeight / TORSO_HEIGHT] },
        furry(species.torso, fur.coat, place({ at: [9 * pose.turn, 0] }, drawMarkings(fur, 'front'))),
      ) + neckwear(pose, -neckHeight),
    tail: (pose) =>
      place({ at: [-17, -20], rotate: 0.15 * pose.tail - 2 }, drawTail(tail, fur, 0.6 * pose.tail)),
    sleeping: (head) =>
      species.sleeping({
        fur,
        head,
        tail: drawTail(tail, fur, 0),
        paw: hand(false),
        foot: foot(1, false),
        sole: foot(1, true),
        back: (outline) => furry(outline, fur.coat, drawMarkings(fur, 'back')),
      }),
    hand,
    foot,
  };
}
