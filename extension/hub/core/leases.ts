import { randomUUID } from 'node:crypto';
import type { Fields } from '../../../pets/base/json';
import { LEASE_TTL_MS } from '../../../pets/ipc/protocol';
import type { PetTarget } from '../../../pets/store/store';
import type { Board } from '../board';
import type { Lease } from './state';

const MAX_LEASES = 256;

export type LeaseRequest = Omit<Lease, 'id' | 'expiresAt'>;

export function findLease(board: Board, id: string): Lease | undefined {
  return board.state.leases.find((lease) => lease.id === id);
}

export function isLive(lease: Lease | undefined): lease is Lease {
  return lease !== undefined && lease.expiresAt > Date.now();
}

/** The same process asking again for the same pet gets the same lease. */
export function acquireLease(board: Board, request: LeaseRequest): Lease {
  const { nonce, clientPid, requestedPetId } = request;
  const known = board.state.leases.find(
    (lease) =>
      nonce &&
      lease.nonce === nonce &&
      lease.clientPid === clientPid &&
      lease.requestedPetId === requestedPetId,
  );
  return renewLease(board, { ...request, id: known?.id ?? randomUUID() });
}

/** Also revives a lease that expired or was never seen, so that a client which missed a heartbeat is not mute for ever. */
export function renewLease(board: Board, lease: Omit<Lease, 'expiresAt'>): Lease {
  const wasLive = isLive(findLease(board, lease.id));
  const renewed = { ...lease, expiresAt: Date.now() + LEASE_TTL_MS };
  const leases = [...board.state.leases.filter(({ id }) => id !== lease.id), renewed].slice(-MAX_LEASES);
  // A plain heartbeat changes nothing that a window shows.
  if (wasLive) board.state = { ...board.state, leases };
  else board.update({ leases });
  return renewed;
}

export function releaseLease(board: Board, id: string): boolean {
  const wasLive = isLive(findLease(board, id));
  board.update({ leases: board.state.leases.filter((lease) => lease.id !== id) });
  return wasLive;
}

export function targetFields(
  { pet, isDefault, fallbackReason }: PetTarget,
  requestedPetId: string | undefined,
): Fields {
  return {
    requestedPetId,
    targetKind: isDefault ? 'default' : 'explicit',
    actualTargetPetId: pet.id,
    actualTargetPetName: pet.displayName,
    usingDefaultPet: isDefault,
    fallbackReason,
  };
}

export function leaseFields(board: Board, { id, requestedPetId, expiresAt, clientPid }: Lease): Fields {
  return {
    leaseId: id,
    ...targetFields(board.pets.resolve(requestedPetId), requestedPetId),
    expiresAt,
    leaseActive: true,
    clientPid,
  };
}
