import type { Fields } from '../../pets/base/json';
import type { ApprovalSubject, Failure, Outcome, WaitReason } from './event';

/** What an agent says about itself outside its hooks. Only kinds, ids and times are taken from it. */
export interface StatusReading {
  /** `dialog` is one that the user may have opened. */
  status: 'busy' | 'waiting' | 'dialog' | 'idle' | 'interrupted' | 'failed';
  /** Since when. */
  at: number;
  /** With `busy`: it will say when that ends, so no stop is the end until then. */
  isCertain?: boolean;
  /** With `idle`: the agent's own word that its turn went well. */
  hasSucceeded?: boolean;
  /** For a log that has every turn: when the latest began. */
  turnStartedAt?: number;
  /** The subagents at work, where the hooks do not name them. */
  children?: string[];
  reason?: WaitReason;
  subject?: ApprovalSubject;
  /** With `failed`. With `busy`: why its last request failed, which it may try again. */
  failure?: Failure;
  isHeadless?: boolean;
  /** The waits that began before this are over. */
  answeredAt?: number;
  /** Less sure, and so only for a request to run a tool whose start and end nothing tells of. */
  likelyAnsweredAt?: number;
  /** A model, not the user, is asked for approvals in this turn. */
  hasReviewer?: boolean;
  contextPercent?: number;
  /** For a log: when it last grew. */
  writtenAt?: number;
  /** For a log: what its later entries will refer to. */
  open?: string[];
  /** For a log: how its last turns ended, oldest first. */
  ends?: LoggedEnd[];
}

export interface LoggedEnd {
  /** Of its turn, in a log that has every turn. */
  startedAt?: number;
  at: number;
  outcome: Outcome;
  failure?: Failure;
}

/** What an agent keeps about a session, beside its state. */
export interface SessionRecord {
  /** The name that the user gave it, never one that a model wrote. */
  name?: string;
  /** For one that runs in the background: the id that attaches to it. */
  job?: string;
  /** Where it works now, which may be a worktree that it has entered. */
  cwd?: string;
}

/** Gives the text of a file, or the end of a long one, by its path from the status path. */
export type ReadBeside = (file: string) => string | undefined;

export interface StatusFileContext {
  session: string;
  now: number;
  modifiedAt: number;
  /** The reading of its log, for an agent that has both. */
  logged?: StatusReading;
}

/** How to read an agent's session log and status file. Both are undocumented, so a surprise gives no reading. */
export interface StatusSource {
  /** Takes the next entry of the log at an event's `statusPath`. `seenAt` is for entries that have no time. */
  followLog?(known: StatusReading | undefined, entry: Fields, seenAt: number): StatusReading | undefined;
  /** The percentage of its context that is in use, if this entry of the log tells. */
  contextIn?(entry: Fields): number | undefined;
  /** Its log has every prompt, so tool calls that follow none are not the user's. */
  logsEveryPrompt?: boolean;
  /** Its subagents end with the same hooks as the session, so an end that may be theirs is left to the log. */
  decidesEnds?: boolean;
  /** One JSON object that is rewritten. */
  statusFile?: {
    path(statusPath: string, pid: number): string;
    interpret(fields: Fields, context: StatusFileContext): StatusReading | undefined;
  };
  /** A file that has the session's name. `interpret` gives undefined when it says nothing of this session. */
  recordFile?: {
    path(statusPath: string, pid: number): string;
    interpret(text: string, session: string, readBeside: ReadBeside): SessionRecord | undefined;
  };
}
