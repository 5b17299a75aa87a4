import * as z from 'zod/mini';
import { NO_SESSIONS } from '../../../agents/sessions/reducer';
import { sessionsSchema } from '../../../agents/sessions/schema';
import { REACTIONS } from '../../../pets/reactions';
import { checkSpeech, type SafeSpeech } from '../../../pets/speech/speech';

const STATE_VERSION = 1;

/** Something that a pet does or says for a while, on top of its agents' state. */
const cueSchema = z.object({
  at: z.number(),
  ms: z.number(),
  /** It follows this session's window and pet; else it stays in `window`. */
  session: z.optional(z.string()),
  window: z.optional(z.string()),
  pet: z.optional(z.string()),
  reaction: z.optional(z.enum(REACTIONS)),
  message: z.optional(z.custom<SafeSpeech>((text) => typeof text === 'string' && checkSpeech(text).ok)),
  /** Why the hub made it; absent when a client asked for it. */
  cause: z.optional(z.enum(['state', 'greeting', 'failed-tests'])),
});

const callerSchema = z.object({ lineage: z.array(z.number()), cwd: z.optional(z.string()) });

const leaseSchema = z.object({
  id: z.string(),
  requestedPetId: z.optional(z.string()),
  expiresAt: z.number(),
  caller: callerSchema,
  clientPid: z.optional(z.number()),
  nonce: z.optional(z.string()),
});

export const stateSchema = z.object({
  version: z.literal(STATE_VERSION),
  changedAt: z.number(),
  sessions: sessionsSchema,
  cues: z.array(cueSchema),
  /** Expired ones stay for a while, so that they come back with the same pet. */
  leases: z.array(leaseSchema),
  /** By agent id: when its last real event came. */
  lastEvents: z.record(z.string(), z.number()),
  snoozedUntil: z.optional(z.number()),
});

export type Cue = z.infer<typeof cueSchema>;
export type Caller = z.infer<typeof callerSchema>;
export type Lease = z.infer<typeof leaseSchema>;
export type HubState = z.infer<typeof stateSchema>;

export const EMPTY_STATE: HubState = {
  version: STATE_VERSION,
  changedAt: 0,
  sessions: NO_SESSIONS,
  cues: [],
  leases: [],
  lastEvents: {},
};
