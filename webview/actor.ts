import type { Reaction } from '../pets/reactions';
import { lookCell } from '../pets/sheet';
import { Bubble } from './bubble';
import { idle, perform, still } from './choreography';
import { element } from './dom';
import type { ActorView, FromStage, PetArt, StageView } from './messages';
import { isMotionReduced } from './motion';
import { Sprite } from './sprite';

const SLEEP_AFTER_MS = 3 * 60 * 1000;
const GESTURE_MS = 1500;
const GLANCE_MS = 1200;
const GLANCE_DEAD_ZONE = 24;

/** One pet on stage. What it shows comes from the extension; only its idle life is decided here. */
export class Actor {
  private readonly bubble = new Bubble();
  private readonly sprite = new Sprite((art) => this.onUnreadable(art));
  private readonly body = element('button', 'pet', this.sprite.node);
  readonly node = element('div', 'actor', this.bubble.node, this.body);

  /** Something that it does of its own accord, and only while idle. */
  private idleGesture: { gesture?: Reaction; glance?: number } | undefined;
  private idleTimer: number | undefined;
  private asleep = false;
  private sleepTimer: number | undefined;
  private playing = '';
  private pokes = 0;
  private unreadable: string | undefined;

  constructor(
    private view: ActorView,
    private stage: StageView,
    private readonly post: (message: FromStage) => void,
  ) {
    this.body.addEventListener('click', () => {
      this.pokes += 1;
      this.playIdle({ gesture: this.pokes % 3 === 0 ? 'celebrating' : 'waving' }, GESTURE_MS);
      post({ type: 'poke', pet: this.view.pet.id });
    });
    this.playIdle({ gesture: 'waving' }, GESTURE_MS);
  }

  update(view: ActorView, stage: StageView): void {
    const hasNews =
      view.description !== this.view.description ||
      view.cue !== this.view.cue ||
      stage.paused !== this.stage.paused;
    this.view = view;
    this.stage = stage;
    if (hasNews) this.wake();
    this.bubble.show(view);
    this.body.setAttribute('aria-label', view.description);
    Object.assign(this.node.dataset, { pet: view.pet.id, reaction: view.reaction });
    this.draw();
  }

  lookAt(x: number, y: number): void {
    if (
      this.asleep ||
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
    this.node.remove();
  }

  private get art(): PetArt {
    return this.view.pet.image === this.unreadable ? this.stage.fallbackArt : this.view.pet;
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
    const isIdle = view.reaction === 'idle';
    const isAsleep = stage.paused || (isIdle && this.asleep);
    const idleGesture = isIdle && !isAsleep ? this.idleGesture : undefined;
    const reaction = idleGesture?.gesture ?? view.reaction;
    const isStill = isAsleep || isMotionReduced(stage.motion);
    const canWalk = stage.actors.length === 1 && this.bubble.node.hidden === true;
    const wanted = [
      art.image,
      reaction,
      view.cue,
      idleGesture?.glance,
      isAsleep,
      isStill,
      isIdle && canWalk,
    ].join();
    if (wanted === this.playing) return;
    this.playing = wanted;

    this.sprite.wear(art);
    this.sprite.hold(stage.props, isAsleep ? 'asleep' : reaction);
    if (isStill) this.sprite.play(still(art.sheet, reaction));
    else if (idleGesture?.glance !== undefined) this.sprite.play([{ cell: idleGesture.glance, ms: 0 }]);
    else this.sprite.play(reaction === 'idle' ? idle(art.sheet, canWalk) : perform(art.sheet, reaction));
  }

  private onUnreadable({ id, image }: PetArt): void {
    if (image !== this.view.pet.image || image === this.unreadable) return;
    this.unreadable = image;
    this.post({ type: 'unreadable', pet: id });
    this.draw();
  }
}
