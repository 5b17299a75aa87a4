import type { Reaction } from '../pets/reactions';
import type { Routine, Step } from './choreography';
import { element } from './dom';
import type { PetArt } from './messages';

export type Prop = Reaction | 'asleep';

/** Draws a sheet's cells. One timer sleeps until the next frame: no CSS animation, and nothing while hidden. */
export class Sprite {
  private readonly sheet = element('img', 'sheet');
  private readonly sleeper = element('img', 'sleeper');
  private readonly prop = element('img', 'prop');
  readonly node = element('span', 'sprite', element('span', 'cell', this.sheet), this.sleeper, this.prop);

  private art: PetArt | undefined;
  private steps: Iterator<Step> | undefined;
  private timer: number | undefined;
  private readonly resizing = new ResizeObserver(() => this.chooseImage());
  private readonly onVisibility = (): void => this.advance();

  constructor(onUnreadable?: (art: PetArt) => void) {
    for (const image of [this.sheet, this.sleeper, this.prop])
      Object.assign(image, { alt: '', draggable: false });
    this.sleeper.hidden = true;
    this.prop.hidden = true;
    this.sheet.addEventListener('error', () => this.art && onUnreadable?.(this.art));
    this.resizing.observe(this.node);
    document.addEventListener('visibilitychange', this.onVisibility);
  }

  wear(art: PetArt): void {
    this.art = art;
    const { columns, rows, cellWidth, cellHeight } = art.sheet;
    this.node.style.aspectRatio = `${cellWidth} / ${cellHeight}`;
    Object.assign(this.sheet.style, { width: `${columns * 100}%`, height: `${rows * 100}%` });
    this.chooseImage();
  }

  /** Reactions that share a row are told apart by their props. */
  hold(folder: string, prop: Prop): void {
    // The built-in pets wave plainly enough; many others barely do.
    this.prop.hidden = prop === 'idle' || (prop === 'waving' && this.art?.vector !== undefined);
    if (!this.prop.hidden) this.prop.src = `${folder}/${prop}.svg`;
    const pose = prop === 'asleep' ? this.art?.asleep : undefined;
    if (pose) this.sleeper.src = pose;
    this.sleeper.hidden = !pose;
    this.sheet.hidden = Boolean(pose);
    this.node.dataset.prop = prop;
  }

  play(routine: Routine): void {
    this.steps = routine[Symbol.iterator]();
    this.advance();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.resizing.disconnect();
    document.removeEventListener('visibilitychange', this.onVisibility);
  }

  private advance(): void {
    clearTimeout(this.timer);
    const next = document.hidden ? undefined : this.steps?.next();
    if (!next || next.done || !this.art) return;
    const { cell, ms, x = 0 } = next.value;
    const { columns, rows } = this.art.sheet;
    this.sheet.style.translate = `${(-100 * (cell % columns)) / columns}% ${(-100 * Math.floor(cell / columns)) / rows}%`;
    this.node.style.translate = `${x * 100}%`;
    this.node.dataset.cell = String(cell);
    this.timer = window.setTimeout(() => this.advance(), ms);
  }

  private chooseImage(): void {
    if (!this.art) return;
    const zoom = (this.node.clientWidth * devicePixelRatio) / this.art.sheet.cellWidth;
    const source = (zoom > 1.05 && this.art.vector) || this.art.image;
    if (this.sheet.getAttribute('src') !== source) this.sheet.src = source;
    // Tiny frames are pixel art, which smoothing would smear.
    this.sheet.classList.toggle('pixels', this.art.sheet.cellWidth <= 64 && zoom > 1);
  }
}
