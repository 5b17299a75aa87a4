import { PROP_HEADROOM } from '../prop-place';
import { Bubble, type BubbleText, hasText } from './bubble';
import type { ActorView, PetSize, PillKind, StageView } from './messages';
import { PET_ASPECT, type Room, type Scene, type Size } from './scene';
import { soloScene } from './solo-scene';
import { type Font, TAG_PADDING, textWidth } from './tag';
import { teamScene } from './team-scene';

const PET_WIDTHS: Record<PetSize, number> = { small: 64, medium: 96, large: 144 };
/** An editor tab, or a floating window. */
const LARGE_VIEW = matchMedia('(min-width: 520px) and (min-height: 420px)');
const URGENCIES: Record<PillKind, number> = { waiting: 4, error: 3, done: 2, working: 1 };
const MOST_URGENT = 9;
const MAX_MEASURES = 500;

/** One of several has its state on its tag, which leaves only its words for the bubble. */
export function bubbleTextOf(view: ActorView, isAlone: boolean, isInView = true): BubbleText {
  const { pill, caption, others, speaker, message, tag } = view;
  if (isAlone) return { pill, caption, others, speaker, message };
  return { speaker: speaker ?? (isInView ? undefined : (caption ?? tag.name)), message };
}

/** Measures the page and its text, for the rules that decide where everything stands. */
export class Composer {
  private readonly measures = new Map<string, Size>();
  private readonly spoken = new Map<string, { message?: string; at: number }>();

  constructor(private readonly floor: HTMLElement) {}

  get font(): Font {
    const { fontSize, fontFamily } = getComputedStyle(this.floor);
    return { em: Number.parseFloat(fontSize), family: fontFamily };
  }

  /** `inUse` is the key of the pet that the user has the focus on. */
  compose({ actors, size }: StageView, inUse: string | undefined): Scene {
    const [first] = actors;
    const isAlone = actors.length === 1;
    const { font } = this;
    if (this.measures.size > MAX_MEASURES) this.measures.clear();
    const room: Room = {
      width: innerWidth,
      height: innerHeight,
      em: font.em,
      petWidth: PET_WIDTHS[size],
      zoom: LARGE_VIEW.matches ? (isAlone ? 2 : 1.5) : 1,
      tallness: PET_ASPECT + (actors.every(({ pet }) => pet.hasRoomForProp) ? 0 : PROP_HEADROOM),
      measureBubble: (key, maxWidth, { isTight = false, isAside = false }) => {
        const view = actors.find((actor) => actor.key === key);
        const text = view ? bubbleTextOf(view, isAlone, !isAside) : {};
        const id = JSON.stringify([text, maxWidth, isTight, font]);
        const measured = this.measures.get(id) ?? Bubble.measure(text, maxWidth, isTight, this.floor);
        this.measures.set(id, measured);
        return measured;
      },
    };
    this.noteSpeech(actors);
    if (first && isAlone)
      return soloScene({ ...first, hasBubble: hasText(first), hasName: first.petName !== undefined }, room);
    const team = actors.map(({ key, pill, subagents, tag }) => ({
      key,
      isWaiting: pill?.kind === 'waiting',
      urgency: key === inUse ? MOST_URGENT : pill ? URGENCIES[pill.kind] : 0,
      subagents,
      // A busy pet's state changes all the time, and must not push its neighbours about.
      stateWidth: pill?.kind === 'working' ? 0 : textWidth(tag.state, 'state', font) + TAG_PADDING,
      nameWidth: pill?.kind === 'waiting' ? textWidth(tag.name, 'name', font) + TAG_PADDING : 0,
      spokeAt: this.spoken.get(key)?.at,
    }));
    return teamScene(team, room);
  }

  private noteSpeech(actors: ActorView[]): void {
    for (const [key, { message }] of this.spoken)
      if (actors.find((actor) => actor.key === key)?.message !== message) this.spoken.delete(key);
    for (const { key, message } of actors)
      if (message && !this.spoken.has(key)) this.spoken.set(key, { message, at: performance.now() });
  }
}
