import type { Character } from '../../pets/art/character';
import type { Reaction } from '../../pets/reactions';
import { type Frame, framesOf, POSES, STANDARD_SHEET, stillOf } from '../../pets/sheet';
import { element } from '../dom';
import { cellDrawing, picture } from './pictures';

/** Between two blinks, waves or jumps. */
const REST: Frame = { cell: 0, ms: 1400 };
const WITH_RESTS: Reaction[] = ['idle', 'waving', 'success', 'celebrating'];

function loopOf(reaction: Reaction, isStill: boolean): Frame[] {
  if (isStill) return [{ cell: stillOf(STANDARD_SHEET, reaction), ms: 0 }];
  const frames = framesOf(STANDARD_SHEET, POSES[reaction].animation);
  return WITH_RESTS.includes(reaction) ? [...frames, REST] : frames;
}

/** Plays one row of a pet that has no sheet yet. One timer sleeps until the next frame, and none while hidden. */
export class Preview {
  readonly node = element('div', 'preview');
  private frames: { image: HTMLImageElement; ms: number }[] = [];
  private timer: number | undefined;
  private request = 0;

  constructor() {
    document.addEventListener('visibilitychange', () => this.show(0));
  }

  async play(character: Character, reaction: Reaction, isStill: boolean): Promise<void> {
    this.request += 1;
    const { request } = this;
    const frames = loopOf(reaction, isStill).map(({ cell, ms }) => ({
      image: picture('frame', cellDrawing(character, cell)),
      ms,
    }));
    // The last pet stays until this one is ready, so that nothing flickers.
    await Promise.allSettled(frames.map(({ image }) => image.decode()));
    if (request !== this.request) return;
    this.frames = frames;
    this.node.replaceChildren(...frames.map(({ image }) => image));
    this.show(0);
  }

  private show(index: number): void {
    clearTimeout(this.timer);
    for (const [at, { image }] of this.frames.entries()) image.hidden = at !== index;
    this.node.dataset.frame = String(index);
    if (document.hidden || this.frames.length < 2) return;
    this.timer = window.setTimeout(() => this.show((index + 1) % this.frames.length), this.frames[index]?.ms);
  }
}
