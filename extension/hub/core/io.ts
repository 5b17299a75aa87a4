import type { Note } from '../../../agents/inbox/journal';
import type { Entry } from '../../../agents/inbox/leave';
import type { ChildProcess } from '../../../agents/sessions/approvals';
import type { AgentEvent } from '../../../agents/sessions/event';
import type { SessionRecord, StatusReading } from '../../../agents/sessions/status-source';
import type { AgentProcess, Checkout } from '../../../agents/sessions/types';
import type { TmuxPane } from '../../../pets/base/tmux';
import type { DropCause, NotShownReason } from '../../../pets/ipc/results';
import type { Reaction } from '../../../pets/reactions';
import type { SafeSpeech } from '../../../pets/speech/speech';
import type { Edited, Jump, Notice, WindowMessage } from '../protocol';
import type { Caller, HubState, Lease, TurnNews } from './state';

/** Everything that goes into `step`, and everything that it asks for. */

export interface Ancestor {
  pid: number;
  name: string;
  /** Absent where the system does not tell. */
  hasTerminal?: boolean;
  startedAt?: string;
  bornAt?: number;
}

export type LeaseRequest = Omit<Lease, 'expiresAt'>;

/** Of an event from the inbox: when it happened, and what its sender knew of the agent's process. */
export type Left = Pick<Entry, 'at' | 'process' | 'startedAt'>;

export interface EventInput {
  type: 'event';
  event: AgentEvent;
  /** The process that started the hook. */
  hookPid?: number;
  left?: Left;
  /** Only in answer to `read-status`. */
  status?: { reading: StatusReading | undefined };
}

/** From a session's journal. */
export interface NoteInput extends Omit<Note, 'event'> {
  type: 'note';
  agent: string;
  session: string;
  event?: AgentEvent;
}

export interface TracedInput {
  type: 'traced';
  event: AgentEvent;
  lineage: Ancestor[];
  left?: Left;
}

export interface TraceEffect {
  type: 'trace';
  event: AgentEvent;
  hookPid?: number;
  /** A repeat is only worth it where it costs nothing. */
  isRepeat: boolean;
  left?: Left;
}

export interface ProbeResult {
  session: string;
  isGone: boolean;
  reading?: StatusReading;
}

export interface SessionDetails {
  session: string;
  checkout?: Checkout;
  record?: SessionRecord;
}

/** The ways to a session that has no terminal of its own. */
export interface Clients {
  /** Each program that shows it, with its ancestors, and the pane to select there. */
  attached: { lineage: number[]; pane?: TmuxPane }[];
  /** The pane that it is in, attached or not. */
  pane?: TmuxPane;
}

export interface PerformInput {
  type: 'perform';
  caller: Caller;
  lease?: LeaseRequest;
  /** The pet of the caller's agent, for one such as Zed that has no session to take it from. */
  agentPet?: string;
  /** Absent when the caller names none. */
  pet?: string;
  reaction?: Reaction;
  message?: SafeSpeech;
}

/** A line whose speaker was only found after it had been shown. */
export interface LateSpeech {
  type: 'late-speech';
  caller: Caller;
  message: SafeSpeech;
  at: number;
}

export type Input =
  | { type: 'tick' }
  | EventInput
  | NoteInput
  | TracedInput
  | { type: 'dropped'; cause: DropCause; count: number }
  | { type: 'probed'; results: ProbeResult[] }
  | { type: 'headless'; session: string }
  | { type: 'details'; found: SessionDetails[] }
  | { type: 'clients'; jump: Jump; clients: Clients }
  | { type: 'child-processes'; session: string; found: ChildProcess[] }
  // Of the processes that were asked about: whether each is stopped.
  | { type: 'suspended'; processes: Map<number, boolean> }
  | PerformInput
  | LateSpeech
  | { type: 'heard-from'; agent: string }
  | { type: 'hold-lease'; lease: LeaseRequest }
  | { type: 'release-lease'; id: string }
  | WindowMessage
  // The history or a review has changed. They are on disk, outside the state, but the view tells of them.
  | { type: 'records-changed' }
  | { type: 'history-cleared' }
  | { type: 'window-left'; window: string };

export interface StatusRequest {
  agent: string;
  id: string;
  statusPath: string;
  pid: number;
}

export interface ProbeRequest {
  session: string;
  process?: AgentProcess;
  status?: StatusRequest;
  /** Its turn is not over and it has been quiet, so also ask whether its process is stopped. */
  mayBeSuspended: boolean;
  /** Also list the children that the process has started since then, and look for `sessionId` in their environment. */
  childProcesses?: { since: number; sessionId?: string };
}

export interface DetailsRequest {
  session: string;
  project?: string;
  status?: StatusRequest;
}

export interface ClientsRequest {
  agent: string;
  project?: string;
  process?: AgentProcess;
  /** The id and the names by which a background job can be attached. */
  jobNames?: string[];
  /** Of the tmux servers to ask, the likeliest first. Undefined is the default one. */
  sockets: (string | undefined)[];
  /** A pane whose process is one of these does not count. */
  takenPanes: number[];
}

export type ProbeEffect =
  // Answered at once, with `details`.
  | { type: 'read-details'; requests: DetailsRequest[] }
  // Answered with `clients`.
  | { type: 'find-clients'; request: ClientsRequest; jump: Jump }
  // Answered with `traced`, and `headless` if so.
  | TraceEffect
  // Answered with `probed`, and with `child-processes` and `suspended` where asked.
  | { type: 'probe'; requests: ProbeRequest[] }
  // Answered at once, so that no later event overtakes it, with `input` and the reading.
  | { type: 'read-status'; request: StatusRequest; input: EventInput };

export type Effect =
  | ProbeEffect
  | TurnNews
  // For turn review alone, so that no path gets into the state.
  | Edited
  // The next tick, in place of any that was asked for before. Infinity for none.
  | { type: 'wake'; inMs: number }
  // Send the view to every window, and save the state soon.
  | { type: 'publish' }
  // Save it at once.
  | { type: 'save' }
  // To every window, unless one is named.
  | { type: 'send'; window?: string; notice: Notice }
  // For the answer to `perform`.
  | { type: 'not-shown'; reason: NotShownReason };

export interface Stepped {
  state: HubState;
  effects: Effect[];
}
