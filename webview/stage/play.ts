import { element, setAttributes, setText } from '../dom';
import { isMotionReduced } from '../motion';
import type { Actor } from './actor';
import { lob } from './flight';
import { enjoy, fetchBall, land } from './games';
import type { StageView } from './messages';
import { asTranslate, Outing } from './outing';
import { place } from './place';
import { type Box, boxesIn, clamp, freeCorner, type Point, type Scene } from './scene';

const BALL_SIZE = 24;
/** Where it lies on a full stage: no pet has anything there. */
const SPARE_CORNER: Box = { x: 0, y: 0, width: BALL_SIZE, height: BALL_SIZE };
const KEYS_MS = 4000;

/** The user's play, one game at a time. Only the user starts one, and a new wait ends it. */
export class Play {
  readonly ball = element('button', 'ball');
  /** Shown while the keyboard is on stage. With no room above the pets, only for a moment. */
  readonly keys = element('p', 'keys');
  private outing: Outing | undefined;
  private isCarrying = false;
  private isHoldingBall = false;
  private keysTimer: number | undefined;
  private stage: StageView | undefined;
  private corner = SPARE_CORNER;
  /** Where the player stood when its game began. */
  private spot = '';

  constructor(private readonly actors: Map<string, Actor>) {
    this.keys.ariaHidden = 'true';
  }

  get carried(): Outing | undefined {
    return this.isCarrying ? this.outing : undefined;
  }

  update(stage: StageView, scene: Scene): void {
    const waitersOf = (view?: StageView): string[] =>
      view?.actors.filter(({ pill }) => pill?.kind === 'waiting').map(({ key }) => key) ?? [];
    const known = waitersOf(this.stage);
    const spot = scene.spots.get(this.outing?.actor.view.key ?? '')?.pet;
    // A pet that runs would come back to the wrong place. One that is carried only needs to have a place.
    const hasLostItsWay = this.outing && (this.isCarrying ? !spot : JSON.stringify(spot) !== this.spot);
    if (hasLostItsWay || stage.paused || waitersOf(stage).some((key) => !known.includes(key))) this.stop();
    if (this.isCarrying) this.spot = JSON.stringify(spot);
    this.stage = stage;
    this.corner = freeCorner(scene, { width: innerWidth, height: innerHeight }, BALL_SIZE) ?? SPARE_CORNER;
    if (!this.ball.classList.contains('thrown')) this.putBallBack();
    setAttributes(this.ball, { 'aria-label': stage.text.ball, title: stage.text.ball });
    setText(this.keys, stage.paused ? undefined : this.hint);
    const sky = Math.min(...boxesIn(scene).map(({ y }) => y));
    this.keys.classList.toggle('has-room', sky > this.keys.offsetTop + this.keys.offsetHeight);
  }

  showKeys(): void {
    this.keys.classList.add('fresh');
    clearTimeout(this.keysTimer);
    this.keysTimer = window.setTimeout(() => this.keys.classList.remove('fresh'), KEYS_MS);
  }

  pet(actor: Actor): void {
    if (this.outing?.actor !== actor) this.run(this.begin(actor), enjoy);
  }

  lift(actor: Actor): void {
    const outing = this.begin(actor);
    if (!outing) return;
    this.setCarrying(true);
    this.showKeys();
    actor.body.classList.add('lifted');
    actor.playGame('jumping');
  }

  /** `to` is from its spot. It stays on stage. */
  carry(to: Point): void {
    const { carried } = this;
    if (!carried) return;
    const { x, y, width, height } = carried.actor.staging.spot.pet;
    carried.putAt({
      x: clamp(to.x, -x, innerWidth - x - width),
      y: clamp(to.y, -y, innerHeight - y - height),
    });
  }

  drop(): void {
    const { carried } = this;
    this.setCarrying(false);
    this.run(carried, land);
  }

  takeBall(): void {
    this.stop();
    this.isHoldingBall = true;
  }

  moveBall(offset: Point): void {
    if (this.isHoldingBall) this.ball.style.translate = asTranslate(offset);
  }

  /** Without a `flick` it is lobbed. The least busy pet fetches it, unless one is `chosen`. */
  throwBall(flick?: { offset: Point; speed: Point }, chosen?: Actor): void {
    if (flick && !this.isHoldingBall) return;
    const { corner } = this;
    const busyness = (actor: Actor): number =>
      Number(actor.needsUser) * 4 + Number(actor !== chosen) * 2 + Number(actor.view.reaction !== 'idle');
    const [fetcher] = [...this.actors.values()].sort(
      (a, b) => busyness(a) - busyness(b) || b.staging.spot.pet.y - a.staging.spot.pet.y,
    );
    const outing = fetcher && this.begin(fetcher);
    if (!outing) return;
    this.ball.classList.add('thrown');
    const from = { x: corner.x + (flick?.offset.x ?? 0), y: corner.y + (flick?.offset.y ?? 0) };
    const far = innerWidth * (from.x > innerWidth / 2 ? 0.25 * Math.random() : 1 - 0.25 * Math.random());
    const speed = flick?.speed ?? lob(from, far, Math.max(40, from.y * 0.8));
    this.run(outing, (_, isStill) => fetchBall(outing, { ball: this.ball, corner, from, speed }, isStill));
  }

  private get hint(): string | undefined {
    return this.isCarrying ? this.stage?.text.carrying : this.stage?.text.keys;
  }

  private setCarrying(isCarrying: boolean): void {
    this.isCarrying = isCarrying;
    if (!this.keys.hidden) setText(this.keys, this.hint);
  }

  private begin(actor: Actor): Outing | undefined {
    this.stop();
    if (this.stage?.paused) return undefined;
    this.spot = JSON.stringify(actor.staging.spot.pet);
    this.outing = new Outing(actor);
    return this.outing;
  }

  private run(outing: Outing | undefined, game: (outing: Outing, isStill: boolean) => Promise<void>): void {
    if (!outing) return;
    const finish = (): void => {
      if (this.outing === outing) this.stop();
    };
    // A game that is cut short throws.
    game(outing, isMotionReduced(this.stage?.motion ?? 'system')).then(finish, finish);
  }

  private putBallBack(): void {
    place(this.ball, this.stage?.paused ? undefined : this.corner);
  }

  private stop(): void {
    this.outing?.end();
    this.outing = undefined;
    this.isHoldingBall = false;
    this.setCarrying(false);
    this.ball.classList.toggle('thrown', false);
    this.ball.style.translate = '';
    this.putBallBack();
  }
}
