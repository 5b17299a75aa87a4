import type { Reaction } from '../../pets/reactions';
import type { Motion, PetArt } from '../appearance';

/** Everything that crosses between the extension and the stage. All strings in here are shown as text. */

export type PillKind = 'working' | 'waiting' | 'done' | 'error';
export type PetSize = 'small' | 'medium' | 'large';

export interface ActorView {
  key: string;
  pet: PetArt;
  /** The name that the user gave the pet. */
  petName?: string;
  reaction: Reaction;
  /** Changes when a one-shot should start again. */
  cue?: number;
  pill?: { kind: PillKind; label: string };
  /** Who is doing what. */
  caption?: string;
  /** How many more sessions wait or work. */
  others?: string;
  /** Who says the message, when that is not the one in the caption. */
  speaker?: string;
  message?: string;
  /** What stands under it when it is one of several. */
  tag: { name: string; agent?: string; state: string };
  subagents: number;
  /** For screen readers. */
  description: string;
}

export interface StageView {
  actors: ActorView[];
  size: PetSize;
  motion: Motion;
  paused: boolean;
  /** The folder of the props. */
  props: string;
  /** The built-in art that stands in for an image which fails to load. */
  fallbackArt: PetArt;
  /** `{0}` stands for a number. */
  text: Record<'more' | 'waiting' | 'ball' | 'keys' | 'carrying', string>;
}

export type Chime = 'waiting' | 'done' | 'error';

export type ToStage =
  { type: 'stage'; stage: StageView } | { type: 'ask-to-play'; id: number } | { type: 'play'; chime: Chime };

export type FromStage =
  | { type: 'ready' }
  | { type: 'list' }
  | { type: 'can-play'; id: number; canPlay: boolean }
  | { type: 'go-to'; actor: string }
  | { type: 'unreadable'; pet: string };
