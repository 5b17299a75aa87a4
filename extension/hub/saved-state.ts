import * as z from 'zod/mini';
import type { Session } from '../../agents/sessions/types';
import { mapValues } from '../../pets/base/json';
import { listOf, orAbsent, recordOf } from '../../pets/base/schemas';
import type { Saved } from './core/restore';
import type { LastingState } from './core/state';
import { speechSchema } from './protocol';

/**
 * The state as one hub leaves it to the next, in `state.json` and with each window. Fields and values may be added
 * under this version: a reader keeps those that it does not know, and writes them back.
 */
const FORMAT_VERSION = 1;

const [text, time, ids] = [z.string(), z.number(), z.array(z.string())];
const [maybeText, maybeNumber, flag] = [z.optional(text), z.optional(z.number()), z.optional(z.boolean())];

export const processSchema = z.looseObject({
  pid: z.number(),
  startedAt: maybeText,
  bornAt: orAbsent(z.number()),
  isCutOff: orAbsent(z.boolean()),
  lineage: z.array(z.number()),
  shared: z.boolean(),
  host: maybeText,
});

const numberedName = z.looseObject({ stem: text, number: z.int() });

const namingSchema = orAbsent(
  z.looseObject({
    renamed: maybeText,
    given: maybeText,
    terminal: maybeText,
    automatic: z.optional(numberedName),
    chosen: z.optional(numberedName),
    owner: maybeText,
  }),
);

const sessionSchema = z.looseObject({
  agent: text,
  id: text,
  project: maybeText,
  pet: maybeText,
  projectLocal: flag,
  statusPath: maybeText,
  process: z.optional(processSchema),
  parent: maybeText,
  naming: namingSchema,
  origin: maybeText,
  reportedPid: maybeNumber,
  openedIn: maybeNumber,
  cwd: maybeText,
  checkout: orAbsent(z.looseObject({ branch: maybeText, worktree: maybeText })),
  tmuxSocket: maybeText,
  job: maybeText,
  isHeadless: flag,
  hasEnded: flag,
  said: z.optional(speechSchema),
  saidAt: maybeNumber,
  isSaidUnread: flag,
  openedAt: time,
  lastEventAt: time,
  state: text,
  since: time,
  unread: z.boolean(),
  alerted: z.boolean(),
  pushedFor: maybeNumber,
  answeredAt: maybeNumber,
  dismissed: flag,
  phase: text,
  turn: maybeText,
  turnStartedAt: time,
  promptSentAt: maybeNumber,
  turnMovedMs: maybeNumber,
  turnEndedAt: maybeNumber,
  pastWaits: orAbsent(
    z.looseObject({
      turn: time,
      ms: z.number(),
      last: z.array(z.looseObject({ reason: text, at: time, ms: z.number() })),
    }),
  ),
  failure: maybeText,
  tools: z.array(
    z.looseObject({
      call: text,
      activity: text,
      child: maybeText,
      tag: maybeNumber,
      isImplied: flag,
      askedFor: maybeText,
    }),
  ),
  waits: z.array(
    z.looseObject({
      call: maybeText,
      reason: text,
      subject: maybeText,
      child: maybeText,
      at: time,
      isInReview: flag,
    }),
  ),
  children: ids,
  endedTurns: ids,
  endedCalls: ids,
  endedChildren: ids,
  afterglow: z.optional(z.looseObject({ activity: text, at: time })),
  tests: z.optional(z.looseObject({ verdict: text, at: time })),
  parentStopped: flag,
  stop: z.optional(z.looseObject({ at: time, holdMs: z.number(), restSentAt: maybeNumber })),
  compacting: flag,
  isUnrecorded: flag,
  willGoOn: flag,
  doubtedAt: maybeNumber,
  confirmed: flag,
  statusBusy: flag,
  silent: flag,
  suspended: flag,
  isContextFull: flag,
  lastNoteAt: maybeNumber,
});

const cueSchema = z.looseObject({
  at: time,
  ms: z.number(),
  session: maybeText,
  ended: z.optional(
    z.looseObject({ agent: text, label: text, project: maybeText, pet: maybeText, leasedPet: maybeText }),
  ),
  window: maybeText,
  pet: maybeText,
  reaction: maybeText,
  message: z.optional(speechSchema),
  cause: maybeText,
});

const leaseSchema = z.looseObject({
  id: text,
  requestedPetId: maybeText,
  expiresAt: time,
  caller: z.looseObject({ lineage: z.array(z.number()), cwd: maybeText }),
  clientPid: maybeNumber,
  nonce: maybeText,
});

const savedSchema = z.looseObject({
  version: z.literal(FORMAT_VERSION),
  changedAt: time,
  sessions: z.looseObject({
    live: recordOf(sessionSchema),
    closed: listOf(
      z.looseObject({
        key: text,
        at: time,
        turns: ids,
        isInferred: flag,
        isForgotten: flag,
        naming: namingSchema,
      }),
    ),
    usedNames: z.catch(listOf(z.extend(numberedName, { at: time })), []),
  }),
  cues: listOf(cueSchema),
  leases: listOf(leaseSchema),
  lastEvents: recordOf(time),
  snoozedUntil: maybeNumber,
  dropped: z.catch(recordOf(z.looseObject({ count: z.number(), lastAt: time })), {}),
  modTurns: z.catch(
    listOf(z.looseObject({ agent: text, project: maybeText, openedAt: time, hadMod: z.boolean() })),
    [],
  ),
});

type SavedSession = z.infer<typeof sessionSchema>;

/** Undefined for what is damaged as a whole, or of another version. A damaged session costs only its own row. */
export function fromSaved(value: unknown): Saved | undefined {
  const { data } = savedSchema.safeParse(value);
  if (!data) return undefined;
  const {
    version: _,
    changedAt,
    sessions,
    cues,
    leases,
    lastEvents,
    snoozedUntil,
    dropped,
    modTurns,
    ...newerFields
  } = data;
  const live = mapValues(sessions.live, sessionFromSaved);
  return {
    at: changedAt,
    state: {
      sessions: { ...sessions, live },
      cues,
      leases,
      lastEvents,
      snoozedUntil,
      dropped,
      modTurns,
      newerFields,
    },
  };
}

export function toSaved(
  { sessions, cues, leases, lastEvents, snoozedUntil, dropped, modTurns, newerFields }: LastingState,
  now: number,
): object {
  return {
    ...newerFields,
    version: FORMAT_VERSION,
    changedAt: now,
    sessions: { ...sessions, live: mapValues(sessions.live, sessionToSaved) },
    cues,
    leases,
    lastEvents,
    snoozedUntil,
    dropped,
    modTurns,
  };
}

// Four fields have another name in the format than in the code.

function sessionFromSaved({ afterglow, doubtedAt, confirmed, tools, ...rest }: SavedSession): Session {
  return {
    ...rest,
    lastActivity: afterglow,
    mayHaveResumedAt: doubtedAt,
    statusAgrees: confirmed,
    tools: tools.map(({ tag, ...tool }) => ({ ...tool, commandHash: tag })),
  };
}

function sessionToSaved({ lastActivity, mayHaveResumedAt, statusAgrees, tools, ...rest }: Session): object {
  return {
    ...rest,
    afterglow: lastActivity,
    doubtedAt: mayHaveResumedAt,
    confirmed: statusAgrees,
    tools: tools.map(({ commandHash, ...tool }) => ({ ...tool, tag: commandHash })),
  };
}
