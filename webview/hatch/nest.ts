import { characterOf } from '../../pets/art/hatchling';
import { type Recipe, SWATCHES } from '../../pets/hatch/recipe';
import type { Reaction } from '../../pets/reactions';
import { element, setText } from '../dom';
import { eggDrawing, shellsDrawing } from './egg';
import type { Attempt } from './messages';
import { addressOf, picture } from './pictures';
import { Preview } from './preview';

/** The pet as it would be, then its egg while it is drawn, then the pet between the halves of the shell. */
export class Nest {
  private readonly preview = new Preview();
  private readonly egg = picture('egg');
  private readonly shells = picture('shells');
  readonly node = element('div', 'nest', this.shells, this.preview.node, this.egg);
  readonly description = element('p', 'description');
  private shown = '';

  constructor() {
    this.node.role = 'img';
    // Tells a screen reader what a shuffle brought.
    this.description.ariaLive = 'polite';
  }

  show(recipe: Recipe, pose: Reaction, phase: Attempt['phase'] | undefined, isStill: boolean): void {
    const key = JSON.stringify([recipe, pose, phase, isStill]);
    if (key === this.shown) return;
    this.shown = key;
    const character = characterOf(recipe);
    const coat = SWATCHES.coat?.[recipe.coat] ?? '';
    this.node.ariaLabel = character.description;
    setText(this.description, character.description);
    this.node.style.setProperty('--coat', coat);
    this.node.classList.toggle('still', isStill);
    this.egg.src = addressOf(eggDrawing(coat));
    this.shells.src = addressOf(shellsDrawing(coat));
    this.egg.hidden = phase !== 'hatching';
    this.shells.hidden = phase !== 'hatched' && phase !== 'default';
    this.preview.node.hidden = !this.egg.hidden;
    void this.preview.play(character, pose, isStill || !this.egg.hidden);
  }
}
