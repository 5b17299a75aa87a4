import { element } from '../dom';
import { isMotionReduced, onMotionChange } from '../motion';
import { loadProps } from '../sprite';
import { Actor, type Staging } from './actor';
import { Bubble } from './bubble';
import { ChimePlayer } from './chime-player';
import { bubbleTextOf, Composer } from './composer';
import { controlActor, controlBall } from './controls';
import type { ActorView, FromStage, StageView, ToStage } from './messages';
import { More } from './more';
import { announcement } from './news';
import { Play } from './play';
import type { Scene } from './scene';

const editor = acquireVsCodeApi();
const post = (message: FromStage): void => editor.postMessage(message);

const actors = new Map<string, Actor>();
const play = new Play(actors);
const more = new More(() => post({ type: 'list' }));
const chimes = new ChimePlayer();
const aside = new Bubble();
const ground = element('div', 'ground');
const floor = element('main', 'stage', ground, play.keys, more.node, play.ball);
const composer = new Composer(floor);
const announcer = element('div', 'announcer');
announcer.setAttribute('role', 'status');
floor.hidden = true;
floor.tabIndex = -1;
document.body.append(element('header', 'announcer', element('h1', '', document.title)), floor, announcer);

let current: StageView | undefined;

/** `glides` is false when the view itself has changed, which everything should follow at once. */
function show(stage: StageView, glides: boolean): void {
  floor.hidden = stage.actors.length === 0;
  if (floor.hidden) {
    keepActors(() => false);
    return;
  }
  floor.classList.toggle('team', stage.actors.length > 1);
  floor.classList.toggle('glides', glides && !isMotionReduced(stage.motion));
  const scene = composer.compose(
    stage,
    [...actors].find(([, { body }]) => body === document.activeElement)?.[0],
  );
  const hadFocus = document.hasFocus() && floor.contains(document.activeElement);
  floor.style.height = `${scene.height}px`;
  ground.style.top = `${Math.round(scene.horizon)}px`;
  play.update(stage, scene);
  showActors(stage, scene);
  const hidden = stage.actors.filter(({ key }) => !scene.spots.has(key));
  more.show(hidden, scene.more, stage.text);
  const unseen = hidden.find(({ key }) => key === scene.aside?.key);
  if (unseen) aside.show(bubbleTextOf(unseen, false, false), scene.aside);
  if (unseen) floor.append(aside.node);
  else aside.node.remove();
  // Never to another pet, where the next Enter would go to the wrong agent.
  if (hadFocus && !floor.contains(document.activeElement)) floor.focus();
}

function keepActors(stays: (key: string) => boolean): void {
  for (const [key, actor] of actors) {
    if (stays(key)) continue;
    actor.dispose();
    actors.delete(key);
  }
}

function showActors(stage: StageView, { spots }: Scene): void {
  keepActors((key) => spots.has(key));
  const isAlone = stage.actors.length === 1;
  const { font } = composer;
  const named = new Set<string>();
  let previous: Element = play.keys;
  for (const view of stage.actors) {
    const spot = spots.get(view.key);
    if (!spot) continue;
    const staging: Staging = {
      spot,
      bubble: bubbleTextOf(view, isAlone),
      company: spots.size,
      font,
      canStroll:
        isAlone && !spot.bubble && spot.companions.length === 0 && spot.pet.x > spot.pet.width * 0.35,
      showsPetName: !named.has(view.pet.id),
    };
    named.add(view.pet.id);
    const actor = actors.get(view.key) ?? enter(view, stage, staging);
    actor.update(view, stage, staging);
    if (previous.nextElementSibling !== actor.node) previous.after(actor.node);
    previous = actor.node;
  }
}

function enter(view: ActorView, stage: StageView, staging: Staging): Actor {
  const actor = new Actor(view, stage, staging, post);
  actors.set(view.key, actor);
  controlActor(actor, play, actors);
  return actor;
}

window.addEventListener('message', ({ data }: MessageEvent<ToStage>) => {
  if (data.type === 'ask-to-play')
    void chimes.wake().then((canPlay) => post({ type: 'can-play', id: data.id, canPlay }));
  if (data.type === 'play') chimes.play(data.chime);
  if (data.type !== 'stage') return;
  loadProps(data.stage.props);
  const news = announcement(current?.actors ?? [], data.stage.actors);
  if (news) announcer.textContent = news;
  show(data.stage, current !== undefined);
  current = data.stage;
});
window.addEventListener('pointermove', ({ clientX, clientY }) => {
  for (const actor of actors.values()) actor.lookAt(clientX, clientY);
});
window.addEventListener('resize', () => current && show(current, false));
onMotionChange(() => current && show(current, false));
floor.addEventListener('focusin', () => play.showKeys());
controlBall(play);

// The editor only brings a panel back after a reload if it has some state.
editor.setState({});
post({ type: 'ready' });
