import type { AgentEvent } from '../sessions/event';

/**
 * A journal is one session's latest tool events, in a file of the inbox that a mod inside the agent rewrites. It is the
 * same whether or not a hub is there, so the agent never waits for one, and the hub reads it before the session's next hook.
 */
export const JOURNAL_VERSION = 1;
export const MAX_NOTES = 100;

export type ToolEvent = Pick<
  AgentEvent,
  'kind' | 'call' | 'activity' | 'commandHash' | 'verdict' | 'child' | 'turn'
>;

/** One with only its time shows that the mod is at work. */
export interface Note {
  /** Later than that of the note before it, if only by a fraction of a millisecond. */
  at: number;
  event?: ToolEvent;
  contextPercent?: number;
}

export interface Journal {
  version: typeof JOURNAL_VERSION;
  agent: string;
  session: string;
  notes: Note[];
}

/** The global and the project's copy of a mod each keep their own. There are none for an id that suits no file name. */
export function journalNames(agent: string, session: string): { global?: string; project?: string } {
  const stem = `${agent}.${session}`;
  return /^\w+\.[\w-]{1,100}$/.test(stem)
    ? { global: `${stem}.journal`, project: `${stem}.project.journal` }
    : {};
}

export const isJournal = (name: string): boolean => name.endsWith('.journal');
