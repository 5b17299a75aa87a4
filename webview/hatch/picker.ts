import { characterOf } from '../../pets/art/hatchling';
import {
  CHOICES,
  choicesFor,
  type Field,
  isShown,
  parseRecipe,
  type Recipe,
  SWATCHES,
  withChoice,
} from '../../pets/hatch/recipe';
import { element } from '../dom';
import { addressOf, cellDrawing, picture } from './pictures';
import { Radios } from './radios';

/** The recipe after a click, with what would spoil the choice set back to its usual value. */
export function withPick(recipe: Recipe, field: Field, value: string): Recipe {
  if (recipe[field] === value) return recipe;
  const next = withChoice(recipe, field, value);
  // With a cat's ears and tail, a dog would hardly look like one.
  if (field === 'species') return parseRecipe({ ...next, ears: undefined, tail: undefined });
  const hidesMarkings = (field === 'markings' || field === 'coat') && next.markingColour === next.coat;
  return hidesMarkings ? parseRecipe({ ...next, markingColour: undefined }) : next;
}

/** The choices for one field: dabs of paint for a colour, and else the pet as each choice would make it. */
export class Picker {
  readonly node: HTMLElement;
  private readonly radios: Radios;
  private readonly portraits = new Map<string, HTMLImageElement>();

  constructor(
    private readonly field: Field,
    words: Record<string, string>,
    onChoose: (value: string) => void,
  ) {
    const options = CHOICES[field].map((value) => ({
      value,
      label: words[value] ?? value,
      face: this.faceOf(value),
    }));
    this.radios = new Radios(field, words[field] ?? field, options, onChoose);
    this.node = this.radios.node;
    this.node.className = SWATCHES[field] ? 'colours' : 'portraits';
  }

  show(recipe: Recipe): void {
    const offered: readonly string[] = choicesFor(recipe)[this.field];
    this.node.hidden = offered.length < 2 || !isShown(recipe, this.field);
    this.radios.show(recipe[this.field], offered);
    for (const [value, image] of this.portraits) {
      if (this.node.hidden || !offered.includes(value)) continue;
      const address = addressOf(cellDrawing(characterOf(withPick(recipe, this.field, value)), 0));
      if (image.src !== address) image.src = address;
    }
  }

  private faceOf(value: string): HTMLElement {
    const face = element('span', 'face');
    const colour = SWATCHES[this.field]?.[value];
    if (colour) face.style.background = colour;
    else this.portraits.set(value, face.appendChild(picture('portrait')));
    return face;
  }
}
