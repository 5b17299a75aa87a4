import { type AnimationName, framesOf, POSES } from '../pets/sheet';
import type { PetArt } from './appearance';
import { type Outline, type PropPlace, placeProps } from './prop-place';

export interface PropPlaces {
  scale: number;
  places: Map<AnimationName, PropPlace>;
}

/** Points across a cell. */
const COLUMNS = 32;
/** Of 255. Fainter is a shadow or a glow. */
const LEAST_ALPHA = 40;

const known = new Map<string, Promise<PropPlaces | undefined>>();

/** Reads a sheet's pixels, once. Undefined for an image that cannot be read. */
export function propPlacesOf(art: PetArt): Promise<PropPlaces | undefined> {
  const places = known.get(art.image) ?? outlinesOf(art).then(placeProps, () => undefined);
  known.set(art.image, places);
  return places;
}

async function outlinesOf({ image: source, sheet }: PetArt): Promise<Map<AnimationName, Outline>> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: source });
  await image.decode();
  const rows = Math.min(4 * COLUMNS, Math.ceil((COLUMNS * sheet.cellHeight) / sheet.cellWidth));
  const [width, height] = [image.naturalWidth / sheet.columns, image.naturalHeight / sheet.rows];
  const outlineOf = (name: AnimationName): Outline => {
    const canvas = new OffscreenCanvas(COLUMNS, rows).getContext('2d', { willReadFrequently: true });
    if (!canvas) throw new Error('No canvas');
    canvas.imageSmoothingQuality = 'medium';
    for (const cell of new Set(framesOf(sheet, name).map((frame) => frame.cell))) {
      const [x, y] = [(cell % sheet.columns) * width, Math.floor(cell / sheet.columns) * height];
      canvas.drawImage(image, x, y, width, height, 0, 0, COLUMNS, rows);
    }
    const { data } = canvas.getImageData(0, 0, COLUMNS, rows);
    return {
      columns: COLUMNS,
      covered: Array.from(
        { length: COLUMNS * rows },
        (_, point) => (data[point * 4 + 3] ?? 0) >= LEAST_ALPHA,
      ),
    };
  };
  const names = new Set(Object.values(POSES).map(({ animation }) => animation));
  return new Map([...names].map((name) => [name, outlineOf(name)]));
}
