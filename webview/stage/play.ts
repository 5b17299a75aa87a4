import { element, setAttributes, setText } from '../dom';
import type { StageView } from '../messages';
import { isMotionReduced } from '../motion';
import type { Actor } from './actor';
import { lob } from './flight';
import { enjoy, fetchBall, land } from './games';
import { asTranslate, Outing } from './outing';
import { place } from './place';
import { type Box, boxesIn, clamp, freeCorner, MARGIN, type Point, type Scene } from './scene';

const BALL_SIZE = 24;

/** The user's play, one game at a time. Only the user starts one, and a new wait ends it. */
export class Play {
  readonly ball = element('button', 'ball');
  /** Shown while the keyboard is on stage, if there is room above the pets. */
  readonly keys = element('p', 'keys');
  private outing: Outing | undefined;
  private isCarrying = false;
  private stage: StageView | undefined;
  private corner: Box | undefined;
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
    const hasMoved = JSON.stringify(scene.spots.get(this.outing?.actor.view.key ?? '')?.pet) !== this.spot;
    if (hasMoved || stage.paused || waitersOf(stage).some((key) => !known.includes(key))) this.stop();
    this.stage = stage;
    this.corner = stage.paused
      ? undefined
      : freeCorner(scene, { width: innerWidth, height: innerHeight }, BALL_SIZE);
    if (!this.ball.classList.contains('thrown')) place(this.ball, this.corner);
    setAttributes(this.ball, { 'aria-label': stage.text.ball, title: stage.text.ball });
    const sky = Math.min(...boxesIn(scene).map(({ y }) => y));
    setText(
      this.keys,
      stage.paused || sky < 3 * MARGIN + BALL_SIZE * (innerWidth < 330 ? 1.2 : 0.5) ? undefined : this.hint,
    );
  }

  pet(actor: Actor): void {
    if (this.outing?.actor !== actor) this.run(this.begin(actor), enjoy);
  }

  lift(actor: Actor): void {
    const outing = this.begin(actor);
    if (!outing) return;
    this.setCarrying(true);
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

  /** The ball follows the pointer until it is thrown. */
  holdBall(offset: Point): void {
    this.stop();
    this.ball.style.translate = asTranslate(offset);
  }

  /** Without a `flick` it is lobbed. The least busy pet fetches it, unless one is `chosen`. */
  throwBall(flick?: { offset: Point; speed: Point }, chosen?: Actor): void {
    const corner = this.corner ?? {
      x: MARGIN,
      y: innerHeight - MARGIN - BALL_SIZE,
      width: BALL_SIZE,
      height: BALL_SIZE,
    };
    const busyness = (actor: Actor): number =>
      Number(actor.needsUser) * 4 + Number(actor !== chosen) * 2 + Number(actor.view.reaction !== 'idle');
    const [fetcher] = [...this.actors.values()].sort(
      (a, b) => busyness(a) - busyness(b) || b.staging.spot.pet.y - a.staging.spot.pet.y,
    );
    const outing =
      fetcher &&
      this.begin(fetcher, () => {
        this.ball.classList.remove('thrown');
        this.ball.style.translate = '';
        place(this.ball, this.corner);
      });
    if (!outing) return;
    place(this.ball, corner);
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

  private begin(actor: Actor, onEnd?: () => void): Outing | undefined {
    this.stop();
    if (this.stage?.paused) return undefined;
    this.spot = JSON.stringify(actor.staging.spot.pet);
    this.outing = new Outing(actor, onEnd);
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

  private stop(): void {
    if (!this.outing) return;
    this.outing.end();
    this.outing = undefined;
    this.setCarrying(false);
  }
}
