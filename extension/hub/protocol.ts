import * as z from 'zod/mini';
import { APPROVAL_SUBJECTS, FAILURES, VERDICTS, WAIT_REASONS } from '../../agents/sessions/event';
import { PLACE_KINDS, type SessionView } from '../../agents/sessions/view';
import { SECOND } from '../../pets/base/clock';
import { listOf, orAbsent, recordOf } from '../../pets/base/schemas';
import { FIRST_PET, type Pet } from '../../pets/pet';
import { REACTIONS } from '../../pets/reactions';
import type { SafeSpeech } from '../../pets/speech/speech';
import { reviewSummarySchema } from '../review/summary';

/**
 * What a window and the hub tell each other, one JSON line a message, after `window.attach`. They can be of different
 * releases. Messages, fields and values may be added, but none changes its meaning; what a reader does not know costs
 * it that message or that field, and nothing else. `first-link.ts` has version 1.
 */
export const LINK_VERSION = 2;

/** How long a sign of the user at a terminal is believed. The editor does not say whether one is in view. */
export const WATCHED_MS = 20 * SECOND;

export const DEFAULT_MIN_TURN_SECONDS = 30;

const terminalSchema = z.object({
  pid: z.number(),
  /** The name that the user gave it; empty for none, and absent when that cannot be told. */
  name: z.optional(z.string()),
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
  /** Its stage has a pet for each session. */
  showsTeam: z.optional(z.boolean()),
  /** Its editor lets it bring itself to the front. */
  canRaise: z.boolean(),
  /** It answers `reveal` with `mark-read` or `not-reached`. */
  confirmsJumps: z.optional(z.boolean()),
  /** Absent for a release that has no history. */
  keepsHistory: z.optional(z.boolean()),
  /** Its trusted folders while turn review is on, and absent while that is off. */
  reviewFolders: z.optional(z.array(z.string())),
  /** Absent unless it has a push address. */
  pushAfterSeconds: z.optional(z.number()),
});

/** `from` is the window in which the user asked. */
const jumpSchema = z.object({ session: z.string(), from: z.optional(z.string()) });

const paneSchema = z.object({ socket: z.optional(z.string()), target: z.string(), address: z.string() });

/** For the window in which the user asked. It has at most one of the causes. */
const notReachedSchema = z.extend(jumpSchema, {
  type: z.literal('not-reached'),
  /** The name of the window that shows it, but did not come forward. */
  window: z.optional(z.string()),
  /** The address of a tmux pane that is as likely as one of our terminals. */
  maybeAt: z.optional(z.string()),
  /** What none of our terminals is attached to. */
  pane: orAbsent(paneSchema),
  job: orAbsent(z.object({ id: z.string(), statusPath: z.string() })),
});

/** The user has saved, made, deleted or renamed these in the editor. Only sent while turn review is on. */
const editedSchema = z.object({ type: z.literal('edited'), files: z.array(z.string()) });

export const windowMessageSchema = z.union([
  editedSchema,
  z.object({ type: z.literal('report'), report: reportSchema }),
  z.extend(jumpSchema, { type: z.literal('reveal') }),
  notReachedSchema,
  // An empty name takes the rename back.
  z.object({ type: z.literal('rename'), session: z.string(), name: z.string() }),
  z.object({ type: z.literal('mark-read'), session: z.string() }),
  z.object({ type: z.literal('dismiss'), session: z.string(), state: z.optional(z.string()) }),
  z.object({ type: z.literal('snooze'), until: z.number() }),
  z.object({ type: z.literal('pets-changed') }),
]);

export const placeSchema = z.object({ window: z.string(), terminal: z.optional(z.number()) });

/** The hub has applied the speech rules, which may be newer than ours. */
export const speechSchema = z.custom<SafeSpeech>((text) => typeof text === 'string');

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
  reason: orAbsent(z.enum([...WAIT_REASONS, ...FAILURES])),
  subject: orAbsent(z.enum(APPROVAL_SUBJECTS)),
  turn: orAbsent(
    z.object({ id: z.optional(z.string()), startedAt: z.number(), endedAt: z.optional(z.number()) }),
  ),
  cwd: z.optional(z.string()),
  branch: z.optional(z.string()),
  said: z.optional(speechSchema),
  isSaidUnread: z.optional(z.boolean()),
  isHeadless: z.optional(z.boolean()),
  hasEnded: z.optional(z.boolean()),
  subagents: z.number(),
  tests: orAbsent(z.enum(VERDICTS)),
  isContextFull: z.optional(z.boolean()),
  pet: z.string(),
  fallbackReason: z.optional(z.string()),
  place: orAbsent(placeSchema),
  placeKind: orAbsent(z.enum(PLACE_KINDS)),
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
  othersWaiting: z.optional(z.number()),
  message: z.optional(speechSchema),
  /** Absent for a caller that belongs to no session. */
  speaker: orAbsent(speakerSchema),
  /** When the one-shot that is playing began. */
  cueAt: z.optional(z.number()),
  /** The one to show where there is room for only one. */
  isLead: z.optional(z.boolean()),
});

/** One of a team: a session, or a visitor that belongs to none. */
const memberSchema = z.extend(roleSchema, {
  /** It stays the same for as long as the member is on stage. */
  key: z.string(),
  /** Absent for a script, and for a pet that only a lease holds. */
  who: orAbsent(speakerSchema),
});

const castSchema = z.object({
  /** One for each pet. The status bar follows these, whatever is on stage. */
  roles: listOf(roleSchema),
  /** What the stage shows in their place, in a window that asks for it and has several sessions. */
  team: z.optional(listOf(memberSchema)),
});

const petShape = z.object({ id: z.string(), displayName: z.string(), sheet: z.object({}) });
export const petSchema = z.custom<Pet>((pet) => petShape.safeParse(pet).success);

export const windowSchema = z.object({ id: z.string(), name: z.string(), canRaise: z.boolean() });

const sameFilesSchema = z.object({
  /** The key of the other session. */
  session: z.string(),
  /** The first few of `count`. */
  files: z.array(z.string()),
  count: z.number(),
  /** Else someone else was at work in the same tree, and may have made the change. */
  isSure: z.boolean(),
});

const reviewsSchema = z.object({
  /** It differs whenever a stored review does. */
  revision: z.string(),
  /** The ids of the turns that are over, but whose files are still being compared. */
  recording: z.optional(z.array(z.string())),
  /** By session key: of its last turn, once that is over. */
  lastTurns: recordOf(reviewSummarySchema),
  /** By session key: the other live sessions that have changed a file that it has changed too. */
  sameFileAs: recordOf(listOf(sameFilesSchema)),
});

const viewSchema = z.object({
  /** Of every window, in list order. */
  sessions: listOf(sessionViewSchema),
  windows: listOf(z.extend(windowSchema, castSchema.shape)),
  defaultPet: z.catch(petSchema, FIRST_PET),
  /** Those on any stage. */
  otherPets: listOf(petSchema),
  /** By agent id: when its last real event came. */
  lastEvents: z.record(z.string(), z.number()),
  snoozedUntil: z.optional(z.number()),
  /** Absent for a hub that ignores `rename`. */
  keepsNames: z.optional(z.boolean()),
  /** The keys of the sessions that run, but have no row. */
  unlisted: z.optional(z.array(z.string())),
  /** Those that lost their rows after a long silence, and may still be open. */
  forgotten: z.optional(z.array(z.string())),
  /** Why turns are not being recorded. */
  historyProblem: z.optional(z.string()),
  /** Absent for a hub that has no turn review. */
  reviews: orAbsent(reviewsSchema),
});

const noticeSchema = z.union([
  // With `terminal`, that is where a client shows the session.
  z.extend(jumpSchema, {
    type: z.literal('reveal'),
    terminal: z.optional(z.number()),
    pane: orAbsent(paneSchema),
  }),
  notReachedSchema,
  z.object({ type: z.literal('alert'), session: z.string() }),
  z.object({ type: z.literal('push'), session: z.string() }),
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
export type Edited = z.infer<typeof editedSchema>;
export type SameFiles = z.infer<typeof sameFilesSchema>;
export type ReviewsView = z.infer<typeof reviewsSchema>;
export type Jump = z.infer<typeof jumpSchema>;
export type NotReached = z.infer<typeof notReachedSchema>;
export type Reveal = Extract<Notice, { type: 'reveal' }>;
export type Speaker = z.infer<typeof speakerSchema>;
export type Role = z.infer<typeof roleSchema>;
export type Member = z.infer<typeof memberSchema>;
export type Cast = z.infer<typeof castSchema>;
export type HubView = z.infer<typeof viewSchema>;
export type Notice = z.infer<typeof noticeSchema>;
export type HubMessage = z.infer<typeof hubMessageSchema>;
