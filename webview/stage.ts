import { Actor } from './actor';
import { element } from './dom';
import type { FromStage, StageView, ToStage } from './messages';
import { onMotionChange } from './motion';

const editor = acquireVsCodeApi();
const post = (message: FromStage): void => editor.postMessage(message);

const floor = element('main', 'stage');
const announcer = element('div', 'announcer');
announcer.setAttribute('role', 'status');
document.body.append(element('header', 'announcer', element('h1', '', document.title)), floor, announcer);

const actors = new Map<string, Actor>();
let current: StageView | undefined;

function show(stage: StageView): void {
  const heard = current?.actors.map(({ description }) => description) ?? [];
  current = stage;
  floor.dataset.size = stage.size;
  floor.style.setProperty('--count', String(stage.actors.length));
  floor.classList.toggle('crowd', stage.actors.length > 1);
  for (const [id, actor] of actors) {
    if (stage.actors.some(({ pet }) => pet.id === id)) continue;
    actor.dispose();
    actors.delete(id);
  }
  for (const [index, view] of stage.actors.entries()) {
    const actor = actors.get(view.pet.id) ?? new Actor(view, stage, post);
    actors.set(view.pet.id, actor);
    if (floor.children[index] !== actor.node) floor.insertBefore(actor.node, floor.children[index] ?? null);
    actor.update(view, stage);
  }
  const news = stage.actors
    .map(({ description }) => description)
    .filter((description) => !heard.includes(description));
  if (news.length > 0) announcer.textContent = news.join(' ');
}

window.addEventListener(
  'message',
  ({ data }: MessageEvent<ToStage>) => data.type === 'stage' && show(data.stage),
);
window.addEventListener('pointermove', ({ clientX, clientY }) => {
  for (const actor of actors.values()) actor.lookAt(clientX, clientY);
});
onMotionChange(() => current && show(current));

// The editor only brings a panel back after a reload if it has some state.
editor.setState({});
post({ type: 'ready' });
