import { isOneShot, type Reaction } from '../../pets/reactions';
import { type AnimationName, lookCell } from '../../pets/sheet';
import type { PetArt } from '../appearance';
import { idle, perform, repeat, still } from '../choreography';
import { element, setAttributes, setText } from '../dom';
import { isMotionReduced } from '../motion';
import { Sprite } from '../sprite';
import { Bubble, type BubbleText } from './bubble';
import { Companions, dress } from './companions';
import type { ActorView, FromStage, StageView } from './messages';
import { wakesPet } from './news';
import { place } from './place';
import type { Spot } from './scene';
import { type Font, TAG_PADDING, Tag } from './tag';

const SLEEP_AFTER_MS = 3 * 60 * 1000;
const GESTURE_MS = 1500;
const GLANCE_MS = 1200;
const GLANCE_DEAD_ZONE = 24;

/** What the stage has decided for one actor. */
export interface Staging {
  spot: Spot;
  bubble: BubbleText;
  /** How many are in view. */
  company: number;
  canStroll: boolean;
  font: Font;
  /** Of those that wear one named pet, only one shows its name. */
  showsPetName: boolean;
}

/** One pet on stage. What it shows comes from the extension; only its idle life is decided here. */
export class Actor {
  private readonly bubble = new Bubble();
  private readonly tag = new Tag();
  private readonly companions = new Companions();
  private readonly sprite = new Sprite((art) => this.onUnreadable(art));
  private readonly petName = element('span', 'pet-name');
  readonly body = element('button', 'pet', this.sprite.node);
  readonly node = element(
    'div',
    'actor',
    this.companions.node,
    this.body,
    this.petName,
    this.tag.node,
    this.bubble.node,
  );

  /** Something that it does of its own accord, and only while idle. */
  private idleGesture: { gesture?: Reaction; glance?: number } | undefined;
  private idleTimer: number | undefined;
  /** What the user's play has it do. */
  private game: AnimationName | undefined;
  private asleep = false;
  private sleepTimer: number | undefined;
  private playing = '';
  private pokes = 0;
  private unreadable: string | undefined;

  constructor(
    public view: ActorView,
    private stage: StageView,
    public staging: Staging,
    private readonly post: (message: FromStage) => void,
  ) {
    this.body.addEventListener('click', () => this.poke());
    this.tag.node.addEventListener('click', () => this.poke());
    this.petName.ariaHidden = 'true';
    this.playIdle({ gesture: 'waving' }, GESTURE_MS);
  }

  /** No game changes the pose of one that needs the user. */
  get needsUser(): boolean {
    return this.view.pill?.kind === 'waiting' || this.view.pill?.kind === 'error';
  }

  update(view: ActorView, stage: StageView, staging: Staging): void {
    const hasNews = wakesPet(this.view, view) || stage.paused !== this.stage.paused;
    Object.assign(this, { view, stage, staging });
    if (hasNews) this.wake();
    const { spot, bubble, showsPetName, font } = staging;
    const isAlone = stage.actors.length === 1;
    const state = [view.tag.state, view.others].filter(Boolean).join(' ');
    place(this.node, spot.pet);
    place(this.tag.node, spot.tag, spot.pet);
    const padding = view.pill?.kind === 'waiting' ? TAG_PADDING - 3 : 3;
    const room = {
      width: (spot.tag?.width ?? 0) - padding,
      font,
      names: stage.actors.map(({ tag }) => tag.name),
    };
    if (isAlone) this.tag.show({ name: view.petName ?? '', state: '' }, { ...room, names: [] });
    else this.tag.show({ ...view.tag, state }, room, view.description);
    setText(
      this.petName,
      showsPetName && !isAlone && view.petName !== view.tag.name ? view.petName : undefined,
    );
    this.bubble.show(bubble, spot.bubble, spot.pet);
    setAttributes(this.body, {
      'aria-label': view.description,
      'aria-description': stage.paused ? undefined : stage.text.keys,
    });
    setAttributes(this.node, {
      'data-pet': view.pet.id,
      'data-reaction': view.reaction,
      'data-kind': view.pill?.kind,
    });
    this.draw();
  }

  playGame(game: AnimationName | undefined): void {
    this.game = game;
    this.wake();
    this.draw();
  }

  lookAt(x: number, y: number): void {
    if (
      this.asleep ||
      this.game ||
      this.idleGesture?.gesture ||
      this.view.reaction !== 'idle' ||
      isMotionReduced(this.stage.motion)
    )
      return;
    const box = this.body.getBoundingClientRect();
    const [dx, dy] = [x - box.left - box.width / 2, y - box.top - box.height / 2];
    const glance = lookCell(this.art.sheet, (Math.atan2(dx, -dy) * 180) / Math.PI);
    if (glance !== undefined && Math.hypot(dx, dy) > GLANCE_DEAD_ZONE) this.playIdle({ glance }, GLANCE_MS);
  }

  dispose(): void {
    clearTimeout(this.idleTimer);
    clearTimeout(this.sleepTimer);
    this.sprite.dispose();
    this.companions.dispose();
    this.node.remove();
  }

  private get art(): PetArt {
    return this.view.pet.image === this.unreadable ? this.stage.fallbackArt : this.view.pet;
  }

  private poke(): void {
    this.pokes += 1;
    this.playIdle({ gesture: this.pokes % 3 === 0 ? 'celebrating' : 'waving' }, GESTURE_MS);
    this.post({ type: 'go-to', actor: this.view.key });
  }

  private playIdle(idleGesture: Actor['idleGesture'], ms: number): void {
    this.idleGesture = idleGesture;
    this.wake();
    clearTimeout(this.idleTimer);
    this.idleTimer = window.setTimeout(() => {
      this.idleGesture = undefined;
      this.draw();
    }, ms);
    this.draw();
  }

  private wake(): void {
    this.asleep = false;
    clearTimeout(this.sleepTimer);
    this.sleepTimer = window.setTimeout(() => {
      this.asleep = true;
      this.draw();
    }, SLEEP_AFTER_MS);
  }

  private draw(): void {
    const { art, view, stage } = this;
    const { spot, company, canStroll } = this.staging;
    const isIdle = view.reaction === 'idle';
    const isAsleep = stage.paused || (isIdle && this.asleep);
    const idleGesture = isIdle && !isAsleep ? this.idleGesture : undefined;
    const reaction = idleGesture?.gesture ?? view.reaction;
    const isStill = isAsleep || isMotionReduced(stage.motion);
    const game = this.needsUser || isStill ? undefined : this.game;
    const keepsBeat = company > 1 || spot.companions.length > 0;
    this.companions.show(view.subagents, spot, art, isStill);
    const wanted = [
      art.image,
      game,
      reaction,
      view.cue,
      idleGesture?.glance,
      isAsleep,
      isStill,
      keepsBeat,
      isIdle && [canStroll, company],
    ].join();
    if (wanted === this.playing) return;
    this.playing = wanted;

    dress(this.sprite, art);
    this.sprite.hold(stage.props, isAsleep ? 'asleep' : game ? 'idle' : reaction);
    if (isStill) this.sprite.play(still(art.sheet, reaction));
    else if (game) this.sprite.play(repeat(art.sheet, game));
    else if (idleGesture?.glance !== undefined) this.sprite.play([{ cell: idleGesture.glance, ms: 0 }]);
    else if (reaction === 'idle') this.sprite.play(idle(art.sheet, canStroll, company));
    else this.sprite.play(perform(art.sheet, reaction), keepsBeat && !isOneShot(reaction));
  }

  private onUnreadable({ id, image }: PetArt): void {
    if (image !== this.view.pet.image || image === this.unreadable) return;
    this.unreadable = image;
    this.post({ type: 'unreadable', pet: id });
    this.draw();
  }
}
