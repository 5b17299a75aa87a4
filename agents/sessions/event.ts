/** What a tool call looks like from outside. */
export const ACTIVITIES = ['editing', 'testing', 'running', 'working'] as const;
export type Activity = (typeof ACTIVITIES)[number];

export function isCommand(activity: string): boolean {
  return activity === 'running' || activity === 'testing';
}

export const EVENT_KINDS = [
  'session-start',
  'session-end',
  'turn-start',
  'turn-end',
  // It is back at its prompt, and does not say why: a turn with no stop was cut short.
  'rest',
  'tool-start',
  'tool-end',
  // Every tool call of one model step is over, whether or not each reported its end.
  'tools-done',
  'wait-start',
  'wait-end',
  'child-start',
  'child-end',
  'compact-start',
  'compact-end',
] as const;

export function isAboutTools({ kind }: { kind: string }): boolean {
  return kind === 'tool-start' || kind === 'tool-end' || kind === 'tools-done';
}

export const OUTCOMES = ['success', 'error', 'interrupted'] as const;
export const WAIT_REASONS = ['approval', 'question', 'plan'] as const;
export const APPROVAL_SUBJECTS = ['command', 'edit', 'tool'] as const;
export const FAILURES = ['rate-limit', 'sign-in', 'other'] as const;
export const VERDICTS = ['passed', 'failed'] as const;
export const ORIGINS = ['new', 'resumed', 'cleared'] as const;

/** Stands in the place of an agent's id for `openpets run`. */
export const RUN_AGENT = 'run';

/** Agents that go back to work by themselves, for a queued prompt or a goal, do so within this time. */
export const STOP_HOLD_MS = 400;

export type Outcome = (typeof OUTCOMES)[number];
export type WaitReason = (typeof WAIT_REASONS)[number];
export type ApprovalSubject = (typeof APPROVAL_SUBJECTS)[number];
export type Failure = (typeof FAILURES)[number];
export type Origin = (typeof ORIGINS)[number];
export type Verdict = (typeof VERDICTS)[number];

/** What happened, without the who and where. */
export interface EventBody {
  kind: (typeof EVENT_KINDS)[number];
  /** The id of a tool call, or of the request that a wait is about. */
  call?: string;
  activity?: Activity;
  /** Tells parallel commands apart when a request for approval names no call. One byte, so it reveals no command. */
  commandHash?: number;
  /** Only when the agent really gave one. */
  verdict?: Verdict;
  reason?: WaitReason;
  /** What an approval is of, where `activity` does not say. */
  subject?: ApprovalSubject;
  /** At the end of a turn, or of a session that takes its turn with it. */
  outcome?: Outcome;
  /** With an error, when the agent tells its kind. */
  failure?: Failure;
  /** With a success or a rest: how long the agent may take to go back to work by itself. It is not done before. */
  holdMs?: number;
  /** With an interruption that is none: the turn went well, but the agent has set itself a time to go on. */
  willGoOn?: boolean;
  /** At a turn's start: the agent has prompted itself. */
  isAutomatic?: boolean;
  /** At a session's end: how long its process has run. */
  runMs?: number;
  origin?: Origin;
  /** At a turn's start or end: the subagents that are still working. Absent leaves those that are known. */
  children?: string[];
}

/** All that is kept of a payload. No field may hold a prompt, a command, code or output. */
export interface AgentEvent extends EventBody {
  agent: string;
  session: string;
  turn?: string;
  /** When the agent sent it. For one whose ids do not tell a late event from new work. */
  sentAt?: number;
  /** The subagent that this comes from or is about. */
  child?: string;
  /** A subagent's event would look the same, under an id of its own. So it only counts for a session that is known. */
  needsKnownSession?: boolean;
  project?: string;
  /** The agent's own process, when it says so. */
  pid?: number;
  /** A process of its own ran the hook, and must not be taken for the agent. */
  isDetached?: boolean;
  pet?: string;
  /** Sent by a project's own setup, whose pet wins over the global one. */
  projectLocal?: boolean;
  /** Where the agent keeps its status file or session log. */
  statusPath?: string;
  /** Counts only while no event has been sure of it. */
  likelyStatusPath?: string;
  /** The name that the user gave the session, never one that a model wrote. Empty when it has none. */
  name?: string;
  /** It runs one task with no UI, and then exits. */
  isHeadless?: boolean;
  /** How much of its context is in use, for an agent that tells. */
  contextPercent?: number;
  /** Of the tmux server that its environment names. */
  tmuxSocket?: string;
}
