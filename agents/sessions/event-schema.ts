import * as z from 'zod/mini';
import { orAbsent } from '../../pets/base/schemas';
import { cleanName } from './clean-name';
import {
  ACTIVITIES,
  type AgentEvent,
  APPROVAL_SUBJECTS,
  EVENT_KINDS,
  FAILURES,
  ORIGINS,
  OUTCOMES,
  VERDICTS,
  WAIT_REASONS,
} from './event';
import { shortId } from './short-id';

const id = z.string().check(z.minLength(1), z.overwrite(shortId));
const folder = z.string().check(z.maxLength(4096));

// Every field must be listed, or it would be dropped in silence.
const fields: { [Name in keyof Required<AgentEvent>]: z.ZodMiniType<AgentEvent[Name]> } = {
  agent: id,
  session: id,
  kind: z.enum(EVENT_KINDS),
  turn: z.optional(id),
  sentAt: orAbsent(z.number()),
  child: z.optional(id),
  needsKnownSession: z.optional(z.boolean()),
  call: z.optional(id),
  activity: z.optional(z.enum(ACTIVITIES)),
  commandHash: z.optional(z.number()),
  verdict: z.optional(z.enum(VERDICTS)),
  reason: z.optional(z.enum(WAIT_REASONS)),
  subject: orAbsent(z.enum(APPROVAL_SUBJECTS)),
  failure: orAbsent(z.enum(FAILURES)),
  outcome: z.optional(z.enum(OUTCOMES)),
  holdMs: z.optional(z.number().check(z.minimum(0), z.maximum(5000))),
  willGoOn: orAbsent(z.boolean()),
  isAutomatic: orAbsent(z.boolean()),
  runMs: orAbsent(z.number().check(z.minimum(0))),
  origin: z.optional(z.enum(ORIGINS)),
  children: z.optional(z.array(id).check(z.maxLength(200))),
  project: z.optional(folder),
  pid: z.optional(z.int().check(z.positive())),
  isDetached: orAbsent(z.boolean()),
  pet: z.optional(id),
  projectLocal: z.optional(z.boolean()),
  statusPath: z.optional(folder),
  likelyStatusPath: z.optional(folder),
  name: orAbsent(z.string().check(z.overwrite(cleanName))),
  isHeadless: z.optional(z.boolean()),
  contextPercent: orAbsent(z.number()),
  tmuxSocket: orAbsent(folder),
};

export const eventSchema: z.ZodMiniType<AgentEvent> = z.object(fields);
