/** Works out a hatchling's colours, so that any coat shows on any theme and any marking on any coat. */
import type { Look } from '../../hatch/choices';
import { FUR_COLOURS, type FurColour } from '../../hatch/palettes';
import { contrast, distance, luminance, mix } from '../colour';
import { fill, line, type Material, place, smudge, solid } from '../svg';
import { CALICO_SECOND, MARKINGS, MASKS, type Marking, type Part } from './markings';

export const INK = '#2b1a22';
const PALE_INK = '#f3e9e4';
const MIN_MARKING_DISTANCE = 62;

/** Picked by eye, because a colour that is merely mixed with black looks muddy. */
const TONES: Record<FurColour, Omit<Material, 'base'>> = {
  black: { light: '#625e77', shade: '#1d1a2b', outline: '#15121d' },
  white: { light: '#ffffff', shade: '#b3a5c2', outline: '#5d4b5c' },
  cream: { light: '#fff1d8', shade: '#d79f62', outline: '#6b4530' },
  golden: { light: '#fcd485', shade: '#c47a24', outline: '#653a19' },
  ginger: { light: '#ffb65c', shade: '#cf531a', outline: '#63291a' },
  red: { light: '#ea8445', shade: '#8f3318', outline: '#4f1c13' },
  tan: { light: '#ebc08f', shade: '#9e6236', outline: '#57331f' },
  brown: { light: '#c28f60', shade: '#673c24', outline: '#402317' },
  chocolate: { light: '#93624c', shade: '#3f2119', outline: '#2b1511' },
  silver: { light: '#e8e8ee', shade: '#83849c', outline: '#434258' },
  grey: { light: '#b6b3ba', shade: '#585467', outline: '#35313f' },
  'blue-grey': { light: '#a3b2cd', shade: '#49557d', outline: '#2b314d' },
  pink: { light: '#ffd8e4', shade: '#e0659a', outline: '#7d2f58' },
  lavender: { light: '#dccdfb', shade: '#8560cf', outline: '#47307a' },
  mint: { light: '#c6f4dc', shade: '#3aa58a', outline: '#225a50' },
  sky: { light: '#c4e6fd', shade: '#4a8bd2', outline: '#284a7a' },
};

export interface Layer {
  readonly marking: Marking;
  readonly material: Material;
}

export interface Fur {
  readonly coat: Material;
  /** Bottom to top. */
  readonly layers: readonly Layer[];
}

/** What is paler on a species whatever its coat, and how much. */
export interface Underside {
  readonly marking: Marking;
  readonly paleness: number;
  /** Stays pale on the darkest coat, because teeth or a tongue are a muddle among pale lines. */
  readonly snout?: string;
}

const materialOf = (colour: FurColour): Material => ({ base: FUR_COLOURS[colour], ...TONES[colour] });

/** The line that shows best on some fur. */
export function inkOn(colour: string): string {
  return contrast(INK, colour) >= contrast(PALE_INK, colour) ? INK : PALE_INK;
}

export const isDark = (colour: string): boolean => inkOn(colour) !== INK;

export function tinted(material: Material, colour: string, share: number): Material {
  return { ...material, light: mix(material.light, colour, share), base: mix(material.base, colour, share) };
}

/** The first of the tones on the way to `colour` that is good enough. */
export function tintedUntil(
  material: Material,
  colour: string,
  isEnough: (tone: string) => boolean,
): Material {
  const tones = Array.from({ length: 20 }, (_, step) => tinted(material, colour, step / 20));
  return tones.find(({ base }) => isEnough(base)) ?? tinted(material, colour, 1);
}

/** A marking too near the coat's colour moves away from it: a ginger tabby's stripes are a deeper ginger. */
function markingMaterial(colour: FurColour, coat: string): Material {
  const material = materialOf(colour);
  const goesPaler = material.base === coat ? isDark(coat) : luminance(material.base) > luminance(coat);
  const away = goesPaler ? '#ffffff' : material.shade;
  return tintedUntil(material, away, (tone) => distance(tone, coat) >= MIN_MARKING_DISTANCE);
}

/** Brings a mask nearer to the coat until the same ink shows on both. */
function maskMaterial(material: Material, coat: string): Material {
  return tintedUntil(material, coat, (tone) => inkOn(tone) === inkOn(coat));
}

function undersideLayers(coat: Material, { marking, paleness, snout }: Underside): Layer[] {
  // Half-way to white, a dark coat would be a dull grey: it goes nearly all the way, or hardly at all.
  const share = isDark(coat.base) && paleness < 0.7 ? 0.2 * paleness : paleness;
  const material = tinted(coat, '#fffaf0', share);
  if (!snout) return [{ marking, material }];
  const pale = tintedUntil(material, sheenOf(coat), (tone) => contrast(tone, INK) >= 4.5);
  return [
    { marking, material },
    { marking: { face: snout, covers: ['muzzle'] }, material: pale },
  ];
}

function markingLayers({ coat, markings, markingColour }: Look): Layer[] {
  if (markings === 'none') return [];
  const layer = { marking: MARKINGS[markings], material: markingMaterial(markingColour, FUR_COLOURS[coat]) };
  const mask = MASKS[markings];
  if (mask) return [layer, { marking: mask, material: maskMaterial(layer.material, FUR_COLOURS[coat]) }];
  if (markings !== 'calico') return [layer];
  const third = (['black', 'ginger'] as const).find((colour) => colour !== coat && colour !== markingColour);
  return [layer, { marking: CALICO_SECOND, material: materialOf(third ?? 'white') }];
}

export function furOf(look: Look, underside: Underside): Fur {
  const coat = materialOf(look.coat);
  const layers = [
    ...undersideLayers(coat, underside),
    ...markingLayers(look),
    ...(look.whiteMarkings === 'none'
      ? []
      : [{ marking: MARKINGS[look.whiteMarkings], material: materialOf('white') }]),
  ];
  // One outline goes round every part, so it is darkened for a marking that it would not show against.
  const outline = layers
    .map(({ material }) => material)
    .filter(({ base }) => contrast(base, coat.outline) < 3.5)
    .reduce(
      (darkest, { outline }) => (luminance(outline) < luminance(darkest) ? outline : darkest),
      coat.outline,
    );
  return {
    coat: { ...coat, outline },
    layers: layers.map((layer) => ({ ...layer, material: { ...layer.material, outline } })),
  };
}

export function markingOn({ layers }: Fur, part: Part): Material | undefined {
  return layers.findLast(({ marking }) => marking.covers?.includes(part))?.material;
}

export function furOn(fur: Fur, part: Part): Material {
  return markingOn(fur, part) ?? fur.coat;
}

export function drawMarkings({ layers }: Fur, where: 'face' | 'front' | 'back'): string {
  return layers
    .map(({ marking, material }) => {
      const path = marking[where];
      return path ? (marking.isSoft ? smudge : fill)(path, material.base) : '';
    })
    .join('');
}

export const sheenOf = ({ light }: Material): string => mix(light, '#d9d6ff', 0.45);

/** A dark outline is lost on a dark theme, so dark fur catches the light just inside it. */
export function furry(path: string, material: Material, ...markings: string[]): string {
  const sheen = isDark(material.base) ? place({ at: [0.5, 0.9] }, line(path, sheenOf(material), 6)) : '';
  return solid(path, material, sheen, ...markings);
}
