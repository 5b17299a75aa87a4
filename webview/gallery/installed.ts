import { REACTIONS, type Reaction } from '../../pets/reactions';
import { idle, perform, still } from '../choreography';
import { button, element, setText } from '../dom';
import { isMotionReduced } from '../motion';
import { Sprite } from '../sprite';
import { Grid } from './grid';
import type { FromGallery, GalleryPet, ToGallery } from './messages';
import { paintThumbnail } from './thumbnails';

export type InstalledPets = Extract<ToGallery, { type: 'pets' }>;

/** The installed pets, and beside them the chosen one with all its reactions. */
export class InstalledTab {
  private readonly grid = new Grid(
    () => this.showDetail(),
    (id, canvas, isInView) => this.paint(id, canvas, isInView),
  );
  private readonly empty = element('p', 'notice');
  private readonly sprite = new Sprite();
  private readonly name = element('h2');
  private readonly description = element('p');
  private readonly notes = element('p', 'notes');
  private readonly problem = element('p', 'problem');
  private readonly poses = element('div', 'poses');
  private readonly makeDefault = button('', () => this.act('make-default'), 'action primary');
  private readonly assign = button('', () => this.act('assign'));
  private readonly rename = button('', () => this.act('name'));
  private readonly export = button('', () => this.act('export'));
  private readonly remove = button('', () => this.act('remove'));
  private readonly detail = element(
    'section',
    'detail',
    element('div', 'preview', this.sprite.node),
    this.name,
    this.description,
    this.notes,
    this.problem,
    element('div', 'actions', this.makeDefault, this.assign, this.rename, this.export, this.remove),
    this.poses,
  );
  readonly node = element('div', 'tab', element('div', 'list', this.grid.node, this.empty), this.detail);
  private reaction: Reaction = 'idle';

  constructor(
    private installedPets: InstalledPets,
    private readonly post: (message: FromGallery) => void,
  ) {
    const { text, reactions } = installedPets;
    this.poses.setAttribute('role', 'group');
    this.poses.setAttribute('aria-label', text.preview);
    this.poses.append(
      ...REACTIONS.map((reaction) => button(reactions[reaction], () => this.preview(reaction), 'pose')),
    );
    this.assign.textContent = text.assign;
    this.rename.textContent = text.name;
    this.export.textContent = text.export;
    this.remove.textContent = text.remove;
  }

  show(installedPets: InstalledPets, query: string, select?: string): void {
    this.installedPets = installedPets;
    const { pets, text } = installedPets;
    const words = query.toLowerCase().split(/\s+/);
    const found = pets.filter(({ art, description }) =>
      words.every((word) => `${art.id} ${art.name} ${description}`.toLowerCase().includes(word)),
    );
    const cards = found.map(({ art, problem, isDefault }) => ({
      id: art.id,
      name: art.name,
      badge: problem ? text.broken : isDefault ? text.isDefault : undefined,
    }));
    setText(this.empty, cards.length === 0 ? text.noMatch : undefined);
    this.grid.show(
      cards,
      text.installed,
      select ?? this.grid.selected ?? pets.find(({ isDefault }) => isDefault)?.art.id,
    );
  }

  rest(): void {
    this.sprite.play([]);
  }

  private find(id: string | undefined): GalleryPet | undefined {
    return this.installedPets.pets.find(({ art }) => art.id === id);
  }

  private async paint(id: string, canvas: HTMLCanvasElement, isInView: () => boolean): Promise<boolean> {
    const pet = this.find(id);
    return (
      !pet || pet.problem !== undefined || paintThumbnail(canvas, pet.art.image, pet.art.sheet, isInView)
    );
  }

  private act(type: 'make-default' | 'assign' | 'name' | 'export' | 'remove'): void {
    const pet = this.find(this.grid.selected);
    if (pet && !(type === 'make-default' && pet.isDefault)) this.post({ type, id: pet.art.id });
  }

  private showDetail(): void {
    const pet = this.find(this.grid.selected);
    this.detail.hidden = !pet;
    if (!pet || pet.problem) this.rest();
    if (!pet) return;
    const { text } = this.installedPets;
    setText(this.name, pet.art.name);
    setText(this.description, pet.description);
    setText(this.notes, pet.notes.join(' · '));
    setText(this.problem, pet.problem);
    setText(this.makeDefault, pet.isDefault ? text.isDefault : text.makeDefault);
    // Not `disabled`, which would throw the keyboard's focus away at the moment of the choice.
    this.makeDefault.setAttribute('aria-disabled', String(pet.isDefault));
    for (const node of [
      this.makeDefault,
      this.assign,
      this.rename,
      this.export,
      this.poses,
      this.sprite.node,
    ])
      node.hidden = pet.problem !== undefined;
    this.remove.hidden = !pet.removable;
    if (!pet.problem) this.preview(this.reaction);
  }

  private preview(reaction: Reaction): void {
    const art = this.find(this.grid.selected)?.art;
    if (!art) return;
    this.reaction = reaction;
    for (const [index, pose] of [...this.poses.children].entries())
      pose.setAttribute('aria-pressed', String(REACTIONS[index] === reaction));
    this.sprite.wear(art);
    this.sprite.hold(this.installedPets.props, reaction);
    if (isMotionReduced(this.installedPets.motion)) this.sprite.play(still(art.sheet, reaction));
    else this.sprite.play(reaction === 'idle' ? idle(art.sheet, false) : perform(art.sheet, reaction));
  }
}
