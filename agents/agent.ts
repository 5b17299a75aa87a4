import type { Fields } from '../pets/base/json';
import type { AgentEvent } from './sessions/event';
import type { StatusSource } from './sessions/status-source';
import type { AgentSetup } from './setup/entries';

/** One run of a hook command. */
export interface HookCall {
  payload: Fields;
  /** From `--event`, for agents whose payloads do not name it. */
  event?: string;
  /** Only the variables that some agent lists in `hooks.environment`. */
  env: Record<string, string | undefined>;
}

export type HookEvent = Omit<AgentEvent, 'agent' | 'session'> & { session: string | undefined };

export interface AgentHooks {
  /** Undefined for a payload that says nothing new. */
  translate(call: HookCall): HookEvent | undefined;
  /** The id of an agent whose hook file this one runs too. */
  alsoRuns?: string;
  /** Recognises this agent's payload, when it comes through a hook file that others run too. */
  claims?(call: HookCall): boolean;
  environment?: string[];
  /**
   * The names of events that only tell of a tool call. With no hub the launcher skips them, unless one of the shell
   * patterns in `unless` is found in the payload. */
  routine: { events: string[]; unless?: string[] };
  /** A payload like the agent's own, for the doctor's test event. */
  sample(session: string): Fields;
}

/** The agent's own view in the editor. */
export interface AgentPanel {
  /** An editor command that opens the session there, or an address for the editor, without its scheme. */
  open(session: string): { command: string; args: unknown[] } | { extension: string; path: string };
  /** It cannot be told which conversation to show. */
  showsAnySession?: boolean;
}

export interface BackgroundJobs {
  /** The arguments with which the agent's program shows the job. */
  attach(job: string): string[];
  /** The id or name of the job that a process with this command line shows. */
  attachedTo(commandLine: string): string | undefined;
}

export interface Resume {
  /** The arguments with which the agent's program opens the session again, and sends no prompt. */
  args(session: string): string[];
  /** The ids that it takes. It may read another as a name, a file or a place in a list. */
  ids: RegExp;
  /** The end of the path of a worktree that the agent removes by itself. Its sessions then resume in the rest of it. */
  ownWorktree?: RegExp;
}

/** The folder that holds the agent's sessions, where the user can choose another. */
export interface MovableHome {
  variable: string;
  /** Without the variable. From the user's home. */
  usual: string;
  /** Finds the variable's value, as its first group, in an event's `statusPath`. */
  inStatusPath: RegExp;
}

export interface Agent {
  id: string;
  label: string;
  aliases?: string[];
  /** The program's name on PATH. */
  command: string;
  /** Another name that it is started by. Other programs have it too, so it is no sign that the agent is installed. */
  commonCommand?: string;
  /** Matches the name it gives when it connects to an MCP server, or its plugin calls the hub. */
  mcpClient?: RegExp;
  /** It always says when a turn or a wait is over, so silence means that nothing has changed. */
  reportsEveryEnd?: boolean;
  /** A headless run that fails may just end in the middle of its turn. */
  failsSilently?: boolean;
  /** A headless run tells of no prompt and no stop, and a resumed one of no start: only its end has the outcome. */
  omitsHeadlessTurn?: boolean;
  /** Its sessions can run in a process that is not tied to their terminal: a daemon, or an editor. */
  sharesProcess?: boolean;
  /** Any of these arguments starts such a process. Windows has no other sign of one. */
  serverArguments?: string[];
  panel?: AgentPanel;
  background?: BackgroundJobs;
  resume?: Resume;
  home?: MovableHome;
  /** For an agent whose hooks do not tell: whether its process's arguments start a run with no UI. */
  isHeadlessCommand?(args: string[]): boolean;
  /** In the editor of this name, the extension registers the MCP server itself. */
  homeEditor?: RegExp;
  hooks?: AgentHooks;
  setup: AgentSetup;
  /** How the hub learns what the hooks leave out. */
  probes?: {
    /** What the agent keeps at an event's `statusPath`. */
    status?: StatusSource;
    /** Nothing tells of an approval, so the hub looks for the approved command's process. */
    approvedCommand?: boolean;
  };
}
