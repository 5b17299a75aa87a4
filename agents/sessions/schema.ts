import * as z from 'zod/mini';
import { REACTIONS } from '../../pets/reactions';
import { ACTIVITIES, type AgentEvent, EVENT_KINDS, ORIGINS, OUTCOMES, VERDICTS, WAIT_REASONS } from './event';

const id = z.string().check(z.minLength(1), z.maxLength(200));
const folder = z.string().check(z.maxLength(4096));
const time = z.number();

export const eventSchema: z.ZodMiniType<AgentEvent> = z.object({
  agent: id,
  session: id,
  kind: z.enum(EVENT_KINDS),
  turn: z.optional(id),
  child: z.optional(id),
  call: z.optional(id),
  activity: z.optional(z.enum(ACTIVITIES)),
  tag: z.optional(z.number()),
  verdict: z.optional(z.enum(VERDICTS)),
  reason: z.optional(z.enum(WAIT_REASONS)),
  outcome: z.optional(z.enum(OUTCOMES)),
  origin: z.optional(z.enum(ORIGINS)),
  children: z.optional(z.array(id).check(z.maxLength(200))),
  project: z.optional(folder),
  pid: z.optional(z.int().check(z.positive())),
  pet: z.optional(id),
  projectLocal: z.optional(z.boolean()),
  statusPath: z.optional(folder),
});

const processSchema = z.object({
  pid: z.number(),
  /** Tells this process from a later one with the same pid. */
  startedAt: z.optional(z.string()),
  /** From the hook upwards, the agent included. */
  lineage: z.array(z.number()),
  /** A daemon that serves several terminals, so its ancestors say nothing about this session. */
  shared: z.boolean(),
  /** The program at the top of the lineage, such as tmux, to say where a session with no terminal runs. */
  host: z.optional(z.string()),
});

const sessionSchema = z.object({
  agent: id,
  id,
  project: z.optional(folder),
  pet: z.optional(id),
  projectLocal: z.optional(z.boolean()),
  statusPath: z.optional(folder),
  process: z.optional(processSchema),
  openedAt: time,
  lastEventAt: time,

  /** Derived from the fields below, and stored so that `since` is known. */
  state: z.enum(REACTIONS),
  since: time,
  unread: z.boolean(),
  /** The alert for the current state has been given or waived. */
  alerted: z.boolean(),

  phase: z.enum(['idle', 'active', 'success', 'error']),
  turn: z.optional(id),
  turnStartedAt: time,
  turnEndedAt: z.optional(time),
  tools: z.array(
    z.object({
      call: id,
      activity: z.enum(ACTIVITIES),
      child: z.optional(id),
      tag: z.optional(z.number()),
    }),
  ),
  waits: z.array(
    z.object({ call: z.optional(id), reason: z.enum(WAIT_REASONS), child: z.optional(id), at: time }),
  ),
  children: z.array(id),
  /** Recent turns, calls and subagents that are over, to recognise late and doubled events. */
  endedTurns: z.array(id),
  endedCalls: z.array(id),
  endedChildren: z.array(id),
  /** The last tool stays on show for a moment: most edits take a few milliseconds. */
  afterglow: z.optional(z.object({ activity: z.enum(ACTIVITIES), at: time })),
  tests: z.optional(z.object({ verdict: z.enum(VERDICTS), at: time })),
  /** The agent has stopped, but its subagents have not. */
  parentStopped: z.optional(z.boolean()),
  /** This "turn" is only a compaction, so its end is no success. */
  compacting: z.optional(z.boolean()),
  /** Something suggests that the finished turn goes on; a second signal can confirm it. */
  doubtedAt: z.optional(time),
  /** A second signal currently vouches for the state. */
  confirmed: z.optional(z.boolean()),
  /** Nothing has been heard for a while, and nothing can be known. */
  silent: z.optional(z.boolean()),
});

export const sessionsSchema = z.object({
  live: z.record(z.string(), sessionSchema),
  /** Recently closed sessions, oldest first, so that a late event makes no phantom row. */
  closed: z.array(z.object({ key: z.string(), at: time, turns: z.array(id) })),
});

export type AgentProcess = z.infer<typeof processSchema>;
export type Session = z.infer<typeof sessionSchema>;
export type Sessions = z.infer<typeof sessionsSchema>;
