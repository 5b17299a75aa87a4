import { VERSION } from '../../../pets/base/version';
import type { ParsedParams } from '../../../pets/ipc/methods';
import { MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from '../../../pets/ipc/protocol';
import type {
  AppStatus,
  HeldLease,
  LeaseStatus,
  NotShownReason,
  PetList,
  SessionStatus,
  TargetPet,
} from '../../../pets/ipc/results';
import type { Reaction } from '../../../pets/reactions';
import { summarizePet } from '../../../pets/store/store';
import { memberKeyOf } from '../core/cast';
import { findLease, isLive } from '../core/leases';
import type { Lease } from '../core/state';
import { layoutOf, sessionViewsOf, viewOf } from '../core/view';
import type { HubStore } from '../store';

/** The state and the view, in the shapes that the socket's clients know. */

/** Room for the envelope around a result. */
const ENVELOPE_BYTES = 1024;

export function appStatus(
  store: HubStore,
  { clientPid, requestedPetId, details }: ParsedParams<'status'>,
): AppStatus {
  const { windows, lastEvents, lastTestEvent, dropped, modTurns, snoozedUntil } = store.state;
  return {
    ok: true,
    appRunning: true,
    protocolVersion: PROTOCOL_VERSION,
    appVersion: VERSION,
    defaultPet: summarizePet(store.pets.resolve().pet),
    paused: windows[0]?.paused ?? false,
    defaultPetVisible: windows.some(({ petVisible }) => petVisible),
    openDefaultPetOnLaunch: false,
    speechBubblesEnabled: windows[0]?.speech ?? true,
    // The desktop app's clients ask for neither, and could not take a long list.
    ...(clientPid !== undefined && targetPet(store, requestedPetId)),
    ...(details && {
      sessions: sessionStatuses(store),
      lastEvents,
      lastProbe: lastTestEvent,
      dropped,
      modTurns,
      snoozedUntil,
    }),
  };
}

function sessionStatuses({ state: hub, pets }: HubStore): SessionStatus[] {
  return sessionViewsOf(hub, layoutOf(hub, pets, Date.now())).map((view) => {
    const { agent, id, label, state, reason, subject, since, unread, subagents, tests, noNewsSince } = view;
    const { suspended, pet, fallbackReason, cwd, branch, said } = view;
    return {
      ...{ agent, id, label, state, reason, subject, since, unread, subagents, tests, noNewsSince },
      ...{ suspended, pet, fallbackReason, cwd, branch, said },
      pid: view.hasEnded ? undefined : view.process?.pid,
      contextFull: view.isContextFull,
      headless: view.isHeadless,
      ended: view.hasEnded,
    };
  });
}

/** For a reaction that has just been given: what its pet shows in its place, if anything. */
export function hiddenReason({ state, pets }: HubStore, reaction: Reaction): NotShownReason | undefined {
  if (reaction === 'idle') return undefined;
  const layout = layoutOf(state, pets, Date.now());
  const { sessions, windows, defaultPet } = viewOf(state, layout);
  const cue = layout.cues.at(-1);
  const session = sessions.find(({ key }) => key === cue?.session);
  const { roles, team } = windows.find(({ id }) => id === (session?.place?.window ?? cue?.window)) ?? {};
  const pet = cue?.pet ?? session?.pet ?? defaultPet.id;
  const role = team
    ? team.find(({ key }) => key === memberKeyOf({ pet }, session))
    : roles?.find((other) => other.pet === pet);
  if (!role || role.pose === reaction) return undefined;
  return role.state === 'waiting' ? 'agent_waiting' : 'agent_state';
}

function targetPet({ pets }: HubStore, requestedPetId: string | undefined): TargetPet {
  const { pet, isDefault, fallbackReason } = pets.resolve(requestedPetId);
  return {
    requestedPetId,
    targetKind: isDefault ? 'default' : 'explicit',
    actualTargetPetId: pet.id,
    actualTargetPetName: pet.displayName,
    usingDefaultPet: isDefault,
    fallbackReason,
  };
}

export function heldLease(store: HubStore, { id, requestedPetId, expiresAt, clientPid }: Lease): HeldLease {
  return { leaseId: id, ...targetPet(store, requestedPetId), expiresAt, leaseActive: true, clientPid };
}

export function leaseStatus(store: HubStore, leaseId: string): LeaseStatus {
  const lease = findLease(store.state, { id: leaseId });
  return isLive(lease, Date.now())
    ? { ok: true, appRunning: true, ...heldLease(store, lease) }
    : { ok: false, appRunning: true, leaseId, leaseActive: false, staleReason: 'unknown_lease' };
}

/** The desktop app's client refuses a longer answer, and most of a list is better than an error. */
export function petsThatFit(list: PetList): PetList {
  let bytes = ENVELOPE_BYTES;
  const pets = list.pets.filter((pet) => {
    bytes += Buffer.byteLength(JSON.stringify(pet)) + 1;
    return bytes < MAX_MESSAGE_BYTES || pet.id === list.defaultPetId;
  });
  return { ...list, pets, truncated: pets.length < list.pets.length || undefined };
}
