import { REACTIONS, type Reaction } from '../pets/reactions';
import { POSES } from '../pets/sheet';
import type { PetArt } from './appearance';
import type { Routine, Step } from './choreography';
import { element } from './dom';
import { cancelFrame, onNextFrame } from './frame-clock';
import { type PropPlaces, propPlacesOf } from './outline';

export type Prop = Reaction | 'asleep';

const loadedProps: HTMLImageElement[] = [];

/** An image keeps its last picture while the next one loads, which would show a wait with the prop of the work before it. */
export function loadProps(folder: string): void {
  if (loadedProps.length > 0) return;
  for (const prop of REACTIONS.filter((reaction) => reaction !== 'idle'))
    loadedProps.push(Object.assign(new Image(), { src: `${folder}/${prop}.svg` }));
}

/** Draws a sheet's cells. A timer sleeps until the next frame: no CSS animation, and nothing while hidden. */
export class Sprite {
  private readonly sheet = element('img', 'sheet');
  private readonly sleeper = element('img', 'sleeper');
  private readonly prop = element('img', 'prop');
  private readonly cell = element('span', 'cell', this.sheet);
  readonly node = element('span', 'sprite', this.cell, this.sleeper, this.prop);

  private art: PetArt | undefined;
  private steps: Iterator<Step> | undefined;
  private keepsBeat = false;
  private held: Prop = 'idle';
  /** Undefined while the sheet's outline is being read. */
  private room: Partial<PropPlaces> | undefined;
  private readonly resizing = new ResizeObserver(() => this.chooseImage());
  private readonly step = (): void => this.advance();

  constructor(onUnreadable?: (art: PetArt) => void) {
    for (const image of [this.sheet, this.sleeper, this.prop])
      Object.assign(image, { alt: '', draggable: false });
    this.sleeper.hidden = true;
    this.prop.hidden = true;
    this.sheet.addEventListener('error', () => this.art && onUnreadable?.(this.art));
    this.resizing.observe(this.node);
    document.addEventListener('visibilitychange', this.step);
  }

  wear(art: PetArt): void {
    const isNew = art.image !== this.art?.image;
    this.art = art;
    if (isNew) void this.findRoom(art);
    const { columns, rows, cellWidth, cellHeight } = art.sheet;
    this.node.style.aspectRatio = `${cellWidth} / ${cellHeight}`;
    Object.assign(this.sheet.style, { width: `${columns * 100}%`, height: `${rows * 100}%` });
    this.chooseImage();
  }

  /** Reactions that share a row are told apart by their props. */
  hold(folder: string, prop: Prop): void {
    // Our own pets wave plainly enough; many others barely do.
    this.held = prop === 'waving' && this.art?.vector !== undefined ? 'idle' : prop;
    if (this.held !== 'idle') this.prop.src = `${folder}/${prop}.svg`;
    const pose = prop === 'asleep' ? this.art?.asleep : undefined;
    if (pose) this.sleeper.src = pose;
    this.sleeper.hidden = !pose;
    this.sheet.hidden = Boolean(pose);
    this.node.dataset.prop = prop;
    this.placeProp();
  }

  /** One of several keeps the beat that they share. */
  play(routine: Routine, keepsBeat = false): void {
    this.keepsBeat = keepsBeat;
    this.steps = routine[Symbol.iterator]();
    this.advance();
  }

  dispose(): void {
    cancelFrame(this.step);
    this.resizing.disconnect();
    document.removeEventListener('visibilitychange', this.step);
  }

  private advance(): void {
    cancelFrame(this.step);
    const next = document.hidden ? undefined : this.steps?.next();
    if (!next || next.done || !this.art) return;
    const { cell, ms, x = 0 } = next.value;
    const { columns, rows } = this.art.sheet;
    this.sheet.style.translate = `${(-100 * (cell % columns)) / columns}% ${(-100 * Math.floor(cell / columns)) / rows}%`;
    this.node.style.translate = `${x * 100}%`;
    this.node.dataset.cell = String(cell);
    onNextFrame(this.step, ms, this.keepsBeat);
  }

  private async findRoom(art: PetArt): Promise<void> {
    this.room = art.hasRoomForProp ? {} : undefined;
    const room = this.room ?? (await propPlacesOf(art)) ?? {};
    if (art.image !== this.art?.image) return;
    this.room = room;
    this.placeProp();
  }

  /** Without a place of its own, the prop has the one in the style sheet. */
  private placeProp(): void {
    const { held, room } = this;
    const row = POSES[held === 'asleep' ? 'idle' : held].animation;
    const place = this.sleeper.hidden ? room?.places?.get(row) : undefined;
    const share = (length: number | undefined): string => (length === undefined ? '' : `${length * 100}%`);
    this.prop.hidden = held === 'idle' || !room;
    // A margin's percentage is of the width, as the place is.
    Object.assign(this.prop.style, {
      left: share(place?.x),
      marginTop: share(place?.y),
      width: share(place?.size),
    });
    for (const figure of [this.cell, this.sleeper]) figure.style.scale = String(room?.scale ?? '');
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
