import { LEASE_TTL_MS } from '../../../pets/ipc/protocol';
import type { LeaseRequest } from './io';
import type { HubState, Lease } from './state';

const MAX_LEASES = 256;

/** By its id; also, the same process asking again for the same pet means the same lease. */
export function findLease(
  { leases }: HubState,
  { id, nonce, clientPid, requestedPetId }: Partial<LeaseRequest>,
): Lease | undefined {
  const isSameRequest = (lease: Lease): boolean =>
    nonce !== undefined &&
    lease.nonce === nonce &&
    lease.clientPid === clientPid &&
    lease.requestedPetId === requestedPetId;
  return leases.find((lease) => lease.id === id) ?? leases.find(isSameRequest);
}

export function isLive(lease: Lease | undefined, now: number): lease is Lease {
  return lease !== undefined && lease.expiresAt > now;
}

/** Also revives a lease that expired or was never seen, so that a client which missed a heartbeat is not mute for ever. */
export function holdLease(state: HubState, request: LeaseRequest, now: number): HubState {
  const known = findLease(state, request);
  const lease = { ...known, ...request, id: known?.id ?? request.id, expiresAt: now + LEASE_TTL_MS };
  return { ...state, leases: [...state.leases.filter((other) => other !== known), lease].slice(-MAX_LEASES) };
}

export function releaseLease(state: HubState, id: string): HubState {
  return { ...state, leases: state.leases.filter((lease) => lease.id !== id) };
}

/** When the next pet leaves the stage; Infinity for never. */
export function nextLeaseEndAfter({ leases }: HubState, time: number): number {
  return Math.min(
    ...leases
      .filter((lease) => lease.requestedPetId && isLive(lease, time))
      .map(({ expiresAt }) => expiresAt),
  );
}
