import * as z from 'zod/mini';
import { VERDICTS, WAIT_REASONS } from '../../agents/sessions/event';
import type { SessionView } from '../../agents/sessions/view';
import { SECOND } from '../../pets/base/clock';
import { listOf, orAbsent } from '../../pets/base/schemas';
import { FIRST_PET, type Pet } from '../../pets/pet';
import { REACTIONS } from '../../pets/reactions';
import type { SafeSpeech } from '../../pets/speech/speech';

/**
 * What a window and the hub tell each other, one JSON line a message, after `window.attach`. They can be of different
 * releases. Messages, fields and values may be added, but none changes its meaning; what a reader does not know costs
 * it that message or that field, and nothing else. `first-link.ts` has version 1.
 */
export const LINK_VERSION = 2;

/** How long a sign of the user at a terminal is believed. The editor does not say whether one is in view. */
export const WATCHED_MS = 20 * SECOND;

const terminalSchema = z.object({
  pid: z.number(),
  /** The agent whose command is running in it, with where and when that began. */
  agent: z.optional(z.object({ id: z.string(), cwd: z.optional(z.string()), since: z.number() })),
});

const reportSchema = z.object({
  id: z.string(),
  name: z.string(),
  /** Of the extension host. */
  pid: z.number(),
  folders: z.array(z.string()),
  terminals: z.array(terminalSchema),
  activeTerminal: z.optional(z.number()),
  /** When the user last went to the active terminal, or started a command in it. */
  terminalUsedAt: z.optional(z.number()),
  /** When they last moved or typed in a file. Only kept up while a session is in the active terminal. */
  editorUsedAt: z.optional(z.number()),
  focused: z.boolean(),
  focusedAt: z.number(),
  paused: z.boolean(),
  speech: z.boolean(),
  /** A shorter turn ends without an alert. */
  minTurnSeconds: z.optional(z.number()),
  petVisible: z.boolean(),
  /** Its editor lets it bring itself to the front. */
  canRaise: z.boolean(),
});

export const windowMessageSchema = z.union([
  z.object({ type: z.literal('report'), report: reportSchema }),
  z.object({ type: z.literal('reveal'), session: z.string() }),
  z.object({ type: z.literal('mark-read'), session: z.string() }),
  z.object({ type: z.literal('dismiss'), session: z.string(), state: z.optional(z.string()) }),
  z.object({ type: z.literal('snooze'), until: z.number() }),
  z.object({ type: z.literal('pets-changed') }),
]);

export const placeSchema = z.object({ window: z.string(), terminal: z.optional(z.number()) });

const sessionViewSchema: z.ZodMiniType<SessionView> = z.object({
  key: z.string(),
  agent: z.string(),
  id: z.string(),
  label: z.string(),
  state: orAbsent(z.enum(REACTIONS)),
  since: z.number(),
  noNewsSince: z.optional(z.number()),
  suspended: z.optional(z.boolean()),
  unread: z.boolean(),
  reason: orAbsent(z.enum(WAIT_REASONS)),
  subagents: z.number(),
  tests: orAbsent(z.enum(VERDICTS)),
  pet: z.string(),
  fallbackReason: z.optional(z.string()),
  place: orAbsent(placeSchema),
  process: orAbsent(
    z.object({
      pid: z.number(),
      lineage: z.array(z.number()),
      shared: z.boolean(),
      host: z.optional(z.string()),
    }),
  ),
});

/** `session` is absent once it has ended. */
const speakerSchema = z.object({ session: z.optional(z.string()), agent: z.string(), label: z.string() });

/** The hub has applied the speech rules, which may be newer than ours. */
export const speechSchema = z.custom<SafeSpeech>((text) => typeof text === 'string');

/** What one pet of one window is to show. */
const roleSchema = z.object({
  pet: z.string(),
  pose: z.catch(z.enum(REACTIONS), 'idle'),
  /** What the pill and the status bar say. A flinch or a wave leaves it as it is. */
  state: z.catch(z.enum(REACTIONS), 'idle'),
  /** The key of the session that it stands for. */
  session: z.optional(z.string()),
  /** How many more of its sessions are at work. */
  others: z.number(),
  message: z.optional(speechSchema),
  /** Absent for a caller that belongs to no session. */
  speaker: orAbsent(speakerSchema),
  /** When the one-shot that is playing began. */
  cueAt: z.optional(z.number()),
  /** The one to show where there is room for only one. */
  isLead: z.optional(z.boolean()),
});

const petShape = z.object({ id: z.string(), displayName: z.string(), sheet: z.object({}) });
export const petSchema = z.custom<Pet>((pet) => petShape.safeParse(pet).success);

export const windowSchema = z.object({ id: z.string(), name: z.string(), canRaise: z.boolean() });

const viewSchema = z.object({
  /** Of every window, in list order. */
  sessions: listOf(sessionViewSchema),
  windows: listOf(z.extend(windowSchema, { roles: listOf(roleSchema) })),
  defaultPet: z.catch(petSchema, FIRST_PET),
  /** Those on any stage. */
  otherPets: listOf(petSchema),
  /** By agent id: when its last real event came. */
  lastEvents: z.record(z.string(), z.number()),
  snoozedUntil: z.optional(z.number()),
});

const noticeSchema = z.union([
  z.object({ type: z.literal('reveal'), session: z.string() }),
  z.object({ type: z.literal('alert'), session: z.string() }),
  z.object({ type: z.literal('pets-changed') }),
]);

export const hubMessageSchema = z.union([
  // A window never reads `handover`. It gives it to its own hub, should it have to take over.
  z.object({ type: z.literal('view'), view: viewSchema, handover: z.unknown() }),
  noticeSchema,
]);

export type TerminalReport = z.infer<typeof terminalSchema>;
export type WindowReport = z.infer<typeof reportSchema>;
export type WindowMessage = z.infer<typeof windowMessageSchema>;
export type Speaker = z.infer<typeof speakerSchema>;
export type Role = z.infer<typeof roleSchema>;
export type HubView = z.infer<typeof viewSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type HubMessage = z.infer<typeof hubMessageSchema>;
