import type { Actor } from './actor';
import type { Play } from './play';
import { middleOf, type Point } from './scene';

/** Turns what the pointer and the keyboard do into play. A plain click and Enter are left to the buttons. */

const DRAG_PX = 6;
const STROKE = { turns: 3, withinMs: 1200, px: 8 };
const FLICK_MS = 100;
const CARRY_STEP_PX = 16;
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

interface Drag {
  start?(): void;
  move(offset: Point): void;
  end(offset: Point, speed: Point): void;
}

function onDrag(node: HTMLElement, drag: Drag): void {
  let trail: (Point & { at: number })[] = [];
  let origin: Point | undefined;
  let isDragging = false;
  node.addEventListener('pointerdown', ({ button, clientX: x, clientY: y, pointerId }) => {
    if (button !== 0) return;
    [origin, isDragging, trail] = [{ x, y }, false, []];
    node.setPointerCapture(pointerId);
  });
  node.addEventListener('pointermove', ({ clientX, clientY, timeStamp: at }) => {
    if (!origin) return;
    const offset = { x: clientX - origin.x, y: clientY - origin.y };
    if (!isDragging && Math.hypot(offset.x, offset.y) < DRAG_PX) return;
    if (!isDragging) drag.start?.();
    isDragging = true;
    trail = [...trail.filter((point) => at - point.at < FLICK_MS), { ...offset, at }];
    drag.move(offset);
  });
  node.addEventListener('lostpointercapture', ({ timeStamp }) => {
    origin = undefined;
    const [first, last] = [trail[0], trail.at(-1)];
    if (!first || !last) return;
    const ms = Math.max(1, timeStamp - first.at);
    drag.end(last, { x: (last.x - first.x) / ms, y: (last.y - first.y) / ms });
  });
  // The browser ends a drag with a click, which must not go to the agent. A key's click has no count.
  const swallow = (event: MouseEvent): void => {
    if (isDragging && event.detail > 0) event.stopImmediatePropagation();
  };
  node.addEventListener('click', swallow, { capture: true });
}

/** Moving to and fro over a pet, with no button down. */
function onStroke(node: HTMLElement, stroked: () => void): void {
  let [farthest, direction] = [0, 0];
  let turns: number[] = [];
  node.addEventListener('pointermove', ({ clientX, buttons, timeStamp }) => {
    const moved = clientX - farthest;
    if (buttons !== 0 || (Math.sign(moved) !== direction && Math.abs(moved) < STROKE.px)) return;
    if (Math.sign(moved) !== direction)
      turns = [...turns.filter((at) => timeStamp - at < STROKE.withinMs), timeStamp];
    [farthest, direction] = [clientX, Math.sign(moved)];
    if (turns.length <= STROKE.turns) return;
    turns = [];
    stroked();
  });
}

export function controlBall(play: Play): void {
  onDrag(play.ball, {
    start: () => play.takeBall(),
    move: (offset) => play.moveBall(offset),
    end: (offset, speed) => play.throwBall({ offset, speed }),
  });
  play.ball.addEventListener('click', () => play.throwBall());
}

export function controlActor(actor: Actor, play: Play, actors: Map<string, Actor>): void {
  const { body } = actor;
  onDrag(body, {
    start: () => play.lift(actor),
    move: (offset) => play.carry(offset),
    end: () => play.drop(),
  });
  onStroke(body, () => play.pet(actor));
  body.addEventListener('blur', () => play.carried?.actor === actor && play.drop());
  body.addEventListener('keydown', (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { carried } = play;
    const arrow = ARROWS[event.key];
    // A layout with no Latin letters has the keys in the same places.
    const letter = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace('Key', '');
    if (arrow && carried)
      play.carry({ x: carried.at.x + arrow.x * CARRY_STEP_PX, y: carried.at.y + arrow.y * CARRY_STEP_PX });
    else if (arrow) neighbourOf(actor, arrow, [...actors.values()])?.body.focus();
    else if (carried && (letter === 'L' || event.key === 'Escape')) play.drop();
    else if (letter === 'L') {
      play.lift(actor);
      play.carry({ x: 0, y: -CARRY_STEP_PX });
    } else if (letter === 'P') play.pet(actor);
    else if (letter === 'B') play.throwBall(undefined, actor);
    else return;
    event.preventDefault();
  });
}

function neighbourOf(from: Actor, way: Point, actors: Actor[]): Actor | undefined {
  const feetOf = ({ staging: { spot } }: Actor): Point => ({
    x: middleOf(spot.pet),
    y: spot.pet.y + spot.pet.height,
  });
  const steps = actors.map((actor) => {
    const [x, y] = [feetOf(actor).x - feetOf(from).x, feetOf(actor).y - feetOf(from).y];
    return { actor, ahead: x * way.x + y * way.y, aside: Math.abs(x * way.y + y * way.x) };
  });
  return steps
    .filter(({ ahead }) => ahead > 0)
    .sort((a, b) => a.ahead + 3 * a.aside - b.ahead - 3 * b.aside)[0]?.actor;
}
