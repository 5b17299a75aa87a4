import type { Reaction } from '../reactions';

/** What the socket's methods answer. A released field keeps its name and its meaning. */

export interface Hello {
  ok: true;
  protocol: string;
  protocolVersion: number;
  appVersion: string;
}

export interface PetSummary {
  id: string;
  displayName: string;
  builtIn: boolean;
  broken: boolean;
}

export interface PetList {
  ok: true;
  defaultPetId: string;
  pets: PetSummary[];
  truncated?: true;
}

export interface InstalledPet {
  ok: true;
  petId: string;
  displayName: string;
  installed: true;
  /** Absent from an earlier hub. */
  outcome?: 'added' | 'updated' | 'unchanged';
}

/** The pet that a request for one ends up with. */
export interface TargetPet {
  requestedPetId?: string;
  targetKind: 'default' | 'explicit';
  actualTargetPetId: string;
  actualTargetPetName: string;
  usingDefaultPet: boolean;
  fallbackReason?: string;
}

export interface HeldLease extends TargetPet {
  leaseId: string;
  expiresAt: number;
  leaseActive: true;
  clientPid?: number;
}

export type LeaseStatus =
  | ({ ok: true; appRunning: true } & HeldLease)
  | { ok: false; appRunning: true; leaseId: string; leaseActive: false; staleReason: 'unknown_lease' };

export interface SessionStatus {
  agent: string;
  id: string;
  label: string;
  state: Reaction;
  /** Of a wait or an error. */
  reason?: string;
  /** Of an approval. */
  subject?: string;
  since: number;
  unread: boolean;
  subagents: number;
  tests?: string;
  /** More than 85% of its context is in use. */
  contextFull?: boolean;
  noNewsSince?: number;
  suspended?: boolean;
  pet: string;
  fallbackReason?: string;
  cwd?: string;
  pid?: number;
  branch?: string;
  said?: string;
  headless?: boolean;
  ended?: boolean;
}

export const DROP_CAUSES = ['unreadable', 'too-large', 'too-many-sessions', 'inbox', 'no-runtime'] as const;
export type DropCause = (typeof DROP_CAUSES)[number];

/** By cause: how many events were lost, and when the last was. */
export type DroppedEvents = Record<string, { count: number; lastAt: number }>;

/** A project's last turn, of an agent that can have our mod. Lists have the oldest first. */
export interface ModTurn {
  agent: string;
  project?: string;
  /** Of its session. */
  openedAt: number;
  hadMod: boolean;
}

/** The target pet comes with `clientPid`, and the fields from `sessions` on with `details`. */
export interface AppStatus extends Partial<TargetPet> {
  ok: true;
  appRunning: true;
  protocolVersion: number;
  appVersion: string;
  defaultPet: PetSummary;
  paused: boolean;
  defaultPetVisible: boolean;
  openDefaultPetOnLaunch: boolean;
  speechBubblesEnabled: boolean;
  sessions?: SessionStatus[];
  /** By agent id: when its last event came. */
  lastEvents?: Record<string, number>;
  /** The session id in the doctor's last test event. */
  lastProbe?: string;
  dropped?: DroppedEvents;
  modTurns?: ModTurn[];
  snoozedUntil?: number;
}

export type NotShownReason = 'paused' | 'speech_disabled' | 'no_window' | 'agent_waiting' | 'agent_state';

export interface Performed {
  ok: true;
  shown: boolean;
  reason?: NotShownReason;
  reaction?: Reaction;
  leaseId?: string;
  fallbackReason?: string;
}
