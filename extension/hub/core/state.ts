import type { AgentEvent } from '../../../agents/sessions/event';
import { NO_SESSIONS } from '../../../agents/sessions/reducer';
import type { TurnRecord } from '../../../agents/sessions/turn-record';
import type { AgentProcess, Sessions } from '../../../agents/sessions/types';
import type { Fields, OrNewer } from '../../../pets/base/json';
import type { DroppedEvents, ModTurn } from '../../../pets/ipc/results';
import type { Reaction } from '../../../pets/reactions';
import type { LineTopic } from '../../../pets/speech/lines';
import type { SafeSpeech } from '../../../pets/speech/speech';
import type { WindowReport } from '../protocol';

/** A client of the socket, as far as it can be placed. */
export interface Caller {
  lineage: number[];
  cwd?: string;
}

/** What decides a session's pet, beside the user's choices. */
export interface PetRequest {
  agent: string;
  project?: string;
  pet?: string;
  leasedPet?: string;
}

/** Something that a pet does or says for a while, on top of its agents' state. */
export interface Cue {
  at: number;
  ms: number;
  /** It follows this session's window and pet; else it stays in `window`. */
  session?: string;
  /** What is still needed of its session, once that has ended. */
  ended?: PetRequest & { label: string };
  window?: string;
  pet?: string;
  reaction?: OrNewer<Reaction>;
  message?: SafeSpeech;
  /** Why the hub made it; absent when a client asked for it. */
  cause?: OrNewer<'state' | 'greeting' | 'failed-tests'>;
}

export interface Lease {
  id: string;
  requestedPetId?: string;
  expiresAt: number;
  caller: Caller;
  clientPid?: number;
  nonce?: string;
}

export interface TurnNews {
  type: 'turn';
  /** A turn that seemed over can be `begun` again under its id, and one can be `over` that never was. */
  is: 'begun' | 'changed' | 'over';
  /** Of its session. */
  key: string;
  turn: TurnRecord;
  /** The key of the session whose tool runs this one. It may be learnt after the start. */
  parent?: string;
}

/** What one hub leaves to the next. */
export interface LastingState {
  sessions: Sessions;
  cues: Cue[];
  /** Expired ones stay for a while, so that they come back with the same pet. */
  leases: Lease[];
  /** By agent id: when its last real event came. */
  lastEvents: Record<string, number>;
  snoozedUntil?: number;
  dropped: DroppedEvents;
  modTurns: ModTurn[];
  /** What a newer release saved beside these, to be handed on as it is. */
  newerFields?: Fields;
}

export interface HubState extends LastingState {
  startedAt: number;
  /** Most recently focused first. */
  windows: WindowReport[];
  /** The pet's own lines: when each topic was last spoken of, and how many there have been. */
  lines: { spokenAt: Partial<Record<LineTopic, number>>; count: number };
  /** The session id in the doctor's last test event. */
  lastTestEvent?: string;
  /** The last few ends of sessions that had no row. Each counts once its process turns out to be headless. */
  tracedEnds: { event: AgentEvent; process?: AgentProcess }[];
  /** What this step has learnt of turns so far. It leaves as effects. */
  turnNews: TurnNews[];
  /** Something has changed that windows have not been told, and a tick is on its way. */
  needsPublish: boolean;
  publishedAt: number;
  /** Absent until the first probe. */
  lastProbe?: { at: number; intervalMs: number };
  detailsReadAt?: number;
}

export const EMPTY_STATE: HubState = {
  sessions: NO_SESSIONS,
  cues: [],
  leases: [],
  lastEvents: {},
  dropped: {},
  modTurns: [],
  startedAt: 0,
  windows: [],
  lines: { spokenAt: {}, count: 0 },
  tracedEnds: [],
  turnNews: [],
  needsPublish: false,
  publishedAt: 0,
};
