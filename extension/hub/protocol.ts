import * as z from 'zod/mini';
import type { Pet } from '../../pets/pet';
import { stateSchema } from './core/state';

/**
 * What a window and the hub tell each other, one JSON line a message, after `window.attach`. Windows can run
 * different releases: fields may be added but never change their meaning, and unknown messages are skipped.
 */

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
  focused: z.boolean(),
  focusedAt: z.number(),
  paused: z.boolean(),
  speech: z.boolean(),
  petVisible: z.boolean(),
  /** Its editor lets it bring itself to the front. */
  canRaise: z.boolean(),
});

export const windowMessageSchema = z.union([
  z.object({ type: z.literal('report'), report: reportSchema }),
  z.object({ type: z.literal('reveal'), session: z.string() }),
  z.object({ type: z.literal('mark-read'), session: z.string() }),
  z.object({ type: z.literal('dismiss'), session: z.string() }),
  z.object({ type: z.literal('snooze'), until: z.number() }),
  z.object({ type: z.literal('pets-changed') }),
]);

const placeSchema = z.object({
  window: z.string(),
  terminal: z.optional(z.number()),
  /** Absent for the default pet. */
  pet: z.optional(z.string()),
});

const petSchema = z.custom<Pet>(
  (pet) => z.object({ id: z.string(), displayName: z.string(), sheet: z.object({}) }).safeParse(pet).success,
);

const snapshotSchema = z.object({
  state: stateSchema,
  /** By session key. */
  places: z.record(z.string(), placeSchema),
  /** Pets that a lease holds on stage. */
  guests: z.array(placeSchema),
  defaultPet: petSchema,
  /** The other pets on any stage. */
  pets: z.array(petSchema),
  windows: z.array(z.object({ id: z.string(), name: z.string(), canRaise: z.boolean() })),
});

export const hubMessageSchema = z.union([
  z.object({ type: z.literal('snapshot'), snapshot: snapshotSchema }),
  z.object({ type: z.literal('reveal'), session: z.string() }),
  z.object({ type: z.literal('alert'), session: z.string() }),
  z.object({ type: z.literal('pets-changed') }),
]);

export type TerminalReport = z.infer<typeof terminalSchema>;
export type WindowReport = z.infer<typeof reportSchema>;
export type WindowMessage = z.infer<typeof windowMessageSchema>;
export type Place = z.infer<typeof placeSchema>;
export type Snapshot = z.infer<typeof snapshotSchema>;
export type HubMessage = z.infer<typeof hubMessageSchema>;
