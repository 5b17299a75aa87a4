import type { OrNewer } from '../../pets/base/json';
import type { Reaction } from '../../pets/reactions';
import type { SafeSpeech } from '../../pets/speech/speech';
import type { Activity, ApprovalSubject, Failure, Origin, Verdict, WaitReason } from './event';

/**
 * What the rules know of sessions. It is private to the hub: windows get a `SessionView`, and the disk a saved form.
 * Rules copy an object rather than build a new one, so that fields from a newer release are carried along.
 */

export type Phase = 'idle' | 'active' | 'success' | 'error';

export interface AgentProcess {
  pid: number;
  /** Tells this process from a later one with the same pid, on Linux. */
  startedAt?: string;
  /** The same elsewhere, as a time. Release 0.1.0 would look for a `startedAt` in /proc. */
  bornAt?: number;
  /** From the hook upwards, the agent included. Empty until it has been traced. */
  lineage: number[];
  /** A daemon that serves several terminals, so its ancestors say nothing about this session. */
  shared: boolean;
  /** Its terminal may be above a shell that has ended, as Git Bash's do when one script starts another. */
  isCutOff?: boolean;
  /** A program such as tmux among its ancestors, to say where a session with no terminal runs. */
  host?: string;
}

export interface Tool {
  call: string;
  activity: OrNewer<Activity>;
  child?: string;
  commandHash?: number;
  /** Only a request for its approval told of it, so its id is not known. */
  isImplied?: boolean;
  /** Kept for a dialog that opens so late that only the agent's status tells of it. */
  askedFor?: OrNewer<WaitReason>;
}

export interface Wait {
  call?: string;
  reason: OrNewer<WaitReason>;
  subject?: OrNewer<ApprovalSubject>;
  child?: string;
  at: number;
  /** A reviewer has it, so the user has not been asked. */
  isInReview?: boolean;
}

/** The waits of one turn that are over. Time in which several were open counts once. */
export interface PastWaits {
  /** The mark of the turn. */
  turn: number;
  ms: number;
  last: { reason: OrNewer<WaitReason>; at: number; ms: number }[];
}

export interface NumberedName {
  stem: string;
  /** The first has none in its name. */
  number: number;
}

/** What a session may be called, in order of rank, and what it is called. */
export interface Naming {
  /** In our list. */
  renamed?: string;
  /** In the agent. */
  given?: string;
  terminal?: string;
  /** From its worktree, branch or folder. It stays reserved while a name of the user's hides it. */
  automatic?: NumberedName;
  /** The first of the user's names, numbered if another session had it. */
  chosen?: NumberedName;
  /** The process or terminal that the user talks to it through. The next conversation there takes over the name. */
  owner?: string;
}

export interface Checkout {
  branch?: string;
  /** For a linked worktree: its folder's name, or its branch where the folder is named like the repository. */
  worktree?: string;
}

export interface Session {
  agent: string;
  id: string;
  project?: string;
  pet?: string;
  projectLocal?: boolean;
  statusPath?: string;
  process?: AgentProcess;
  naming?: Naming;
  origin?: OrNewer<Origin>;
  /** As the agent gave it. Tracing it can take seconds. */
  reportedPid?: number;
  /** The terminal that the user was at when it opened. For a daemon's session, nothing else tells whose it is. */
  openedIn?: number;
  /** Where the agent says that it works now, if not in `project`. */
  cwd?: string;
  checkout?: Checkout;
  tmuxSocket?: string;
  /** It runs in the background, and this attaches to it. */
  job?: string;
  isHeadless?: boolean;
  /** It has exited, and its row only stays for its result. */
  hasEnded?: boolean;
  /** Its last line to the pet since the user's last prompt. */
  said?: SafeSpeech;
  saidAt?: number;
  /** The user has not been to it since. */
  isSaidUnread?: boolean;
  openedAt: number;
  lastEventAt: number;
  /** The time of the last note from its journal. */
  lastNoteAt?: number;
  isContextFull?: boolean;

  /** Derived from the fields below, and kept so that `since` is known. Read it through `knownState`. */
  state: OrNewer<Reaction>;
  since: number;
  unread: boolean;
  /** The alert for the current state has been given or waived. */
  alerted: boolean;
  /** The `since` of the wait that was sent to the user's push address. */
  pushedFor?: number;
  /** When a wait last ended. The user was probably at its terminal then. */
  answeredAt?: number;
  /** Its row is hidden until it next needs the user or begins a turn. */
  dismissed?: boolean;
  /** The key of the session whose tool runs this one. It has no row while that one lives. */
  parent?: string;

  phase: OrNewer<Phase>;
  turn?: string;
  turnStartedAt: number;
  /** The `sentAt` of its last prompt. */
  promptSentAt?: number;
  /** How far `turnStartedAt` has been corrected backwards. */
  turnMovedMs?: number;
  turnEndedAt?: number;
  pastWaits?: PastWaits;
  failure?: OrNewer<Failure>;
  tools: Tool[];
  waits: Wait[];
  children: string[];
  /** Recent turns, calls and subagents that are over, to recognise late and doubled events. */
  endedTurns: string[];
  endedCalls: string[];
  endedChildren: string[];
  /** Stays on show for a moment, since most edits take a few milliseconds. */
  lastActivity?: { activity: OrNewer<Activity>; at: number };
  tests?: { verdict: OrNewer<Verdict>; at: number };
  /** The agent has stopped, but its subagents have not. */
  parentStopped?: boolean;
  /** It has reported success, which is shown once it has rested for `holdMs` from `at`. */
  stop?: { at: number; holdMs: number; restSentAt?: number };
  /** This "turn" is only a compaction, so its end is no success. */
  compacting?: boolean;
  /** This "turn" gets no record: it is a compaction or a lone dialog, or its end was missed. */
  isUnrecorded?: boolean;
  /** Its turn went well, and the agent has set itself a time to go on. */
  willGoOn?: boolean;
  /** An event suggests that the finished turn goes on; the agent's status can confirm it. */
  mayHaveResumedAt?: number;
  /** The agent's status file or log backs the state up. */
  statusAgrees?: boolean;
  /** Its status says busy, and will say when it no longer is. */
  statusBusy?: boolean;
  /** Nothing has been heard for a while, and nothing can be known. */
  silent?: boolean;
  /** Its process is stopped, as after Ctrl+Z. */
  suspended?: boolean;
}

export interface Sessions {
  /** By session key. */
  live: Record<string, Session>;
  /** Recently closed sessions, oldest first, so that a late event makes no phantom row. */
  closed: ClosedSession[];
  /** For each stem, the highest number among the sessions that ended, and when the last did. */
  usedNames: (NumberedName & { at: number })[];
}

export interface ClosedSession {
  key: string;
  at: number;
  turns: string[];
  /** Neither the agent nor its process said that it was over, so any sign of life reopens it. */
  isInferred?: boolean;
  /** It was only quiet for long, so it may well be open. */
  isForgotten?: boolean;
  naming?: Naming;
}
