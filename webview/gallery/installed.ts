import { REACTIONS, type Reaction } from '../../pets/reactions';
import { idle, perform, still } from '../choreography';
import { button, element, setText } from '../dom';
import { isMotionReduced, onMotionChange } from '../motion';
import { Sprite } from '../sprite';
import type { Badge, Painted } from './card';
import { lastPlace, post, remember } from './editor';
import { Grid } from './grid';
import type { GalleryPet, InstalledPets, PetAction } from './messages';
import { paintThumbnail } from './thumbnails';

/** The installed pets, and beside them the chosen one with all its reactions. */
export class InstalledTab {
  readonly grid = new Grid(
    () => this.showDetail(),
    (id, canvas, isInView) => this.paint(id, canvas, isInView),
  );
  private readonly empty = element('p', 'notice');
  private readonly sprite = new Sprite();
  private readonly stand = element('div', 'preview', this.sprite.node);
  private readonly name = element('h2');
  private readonly description = element('p');
  private readonly notes = element('p', 'notes');
  private readonly problem = element('p', 'problem');
  private readonly poses = element('div', 'poses');
  private readonly makeDefault = button('', () => this.act('make-default'), 'action primary wide');
  private readonly assign = button('', () => this.act('assign'));
  private readonly rename = button('', () => this.act('name'));
  private readonly export = button('', () => this.act('export'));
  private readonly remove = button('', () => this.act('remove'));
  private readonly detail = element(
    'section',
    'detail',
    this.stand,
    element('div', 'about', this.name, this.description, this.notes, this.problem),
    element('div', 'actions', this.makeDefault, this.assign, this.rename, this.export, this.remove),
    this.poses,
  );
  readonly node = element('div', 'tab', element('div', 'list', this.grid.node, this.empty), this.detail);
  private reaction: Reaction = 'idle';

  constructor(private installedPets: InstalledPets) {
    const { text, reactions } = installedPets;
    this.poses.setAttribute('role', 'group');
    this.poses.setAttribute('aria-label', text.preview);
    this.poses.append(
      element('h3', '', text.preview),
      ...REACTIONS.map((reaction) => button(reactions[reaction], () => this.preview(reaction), 'pose')),
    );
    this.assign.textContent = text.assign;
    this.rename.textContent = text.name;
    this.export.textContent = text.export;
    this.remove.textContent = text.remove;
    onMotionChange(() => this.node.isConnected && this.showDetail());
  }

  show(installedPets: InstalledPets, query: string, select?: string): void {
    this.installedPets = installedPets;
    const { pets, text } = installedPets;
    const words = query.toLowerCase().split(/\s+/);
    const found = pets.filter(({ art, description }) =>
      words.every((word) => `${art.id} ${art.name} ${description}`.toLowerCase().includes(word)),
    );
    const cards = found.map((pet) => ({
      id: pet.art.id,
      name: pet.art.name,
      badge: this.badgeOf(pet),
      picture: pet.problem ?? pet.art.image,
    }));
    setText(this.empty, cards.length === 0 ? text.noInstalledMatch : undefined);
    const preferred = this.find(select ?? lastPlace().pet) ?? pets.find(({ isDefault }) => isDefault);
    this.grid.show(cards, text.installed, preferred?.art.id);
  }

  rest(): void {
    this.sprite.play([]);
  }

  private badgeOf({ problem, isDefault }: GalleryPet): Badge | undefined {
    const { text } = this.installedPets;
    if (problem) return { text: text.broken, tone: 'fault' };
    return isDefault ? { text: text.isDefault, tone: 'chosen' } : undefined;
  }

  private find(id: string | undefined): GalleryPet | undefined {
    return this.installedPets.pets.find(({ art }) => art.id === id);
  }

  private async paint(id: string, canvas: HTMLCanvasElement, isInView: () => boolean): Promise<Painted> {
    const pet = this.find(id);
    return !pet || pet.problem ? 'failed' : paintThumbnail(canvas, pet.art.image, pet.art.sheet, isInView);
  }

  private act(type: PetAction): void {
    const pet = this.find(this.grid.selected);
    if (pet && !(type === 'make-default' && pet.isDefault)) post({ type, id: pet.art.id });
  }

  private showDetail(): void {
    const pet = this.find(this.grid.selected);
    this.detail.hidden = !pet;
    if (!pet || pet.problem) this.rest();
    if (!pet) return;
    remember({ pet: pet.art.id });
    const { text } = this.installedPets;
    setText(this.name, pet.art.name);
    setText(this.description, pet.description);
    setText(this.notes, pet.notes.join(' · '));
    setText(this.problem, pet.problem);
    setText(this.makeDefault, pet.isDefault ? text.isTheDefault : text.makeDefault);
    // Not `disabled`, which would throw the keyboard's focus away at the moment of the choice.
    this.makeDefault.setAttribute('aria-disabled', String(pet.isDefault));
    for (const node of [this.makeDefault, this.assign, this.rename, this.export, this.poses, this.stand])
      node.hidden = pet.problem !== undefined;
    this.remove.hidden = !pet.removable;
    if (!pet.problem) this.preview(this.reaction);
  }

  private preview(reaction: Reaction): void {
    const art = this.find(this.grid.selected)?.art;
    if (!art) return;
    this.reaction = reaction;
    for (const [index, pose] of [...this.poses.querySelectorAll('button')].entries())
      pose.setAttribute('aria-pressed', String(REACTIONS[index] === reaction));
    this.sprite.wear(art);
    this.sprite.hold(this.installedPets.props, reaction);
    if (isMotionReduced(this.installedPets.motion)) this.sprite.play(still(art.sheet, reaction));
    else this.sprite.play(reaction === 'idle' ? idle(art.sheet, false) : perform(art.sheet, reaction));
  }
}
