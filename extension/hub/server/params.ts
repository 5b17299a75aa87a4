import { PetError } from '../../../pets/base/errors';
import { type Fields, textOf } from '../../../pets/base/json';
import { isReaction, REACTIONS, type Reaction } from '../../../pets/reactions';
import type { LeaseRequest } from '../core/leases';
import { lineageOf } from '../probes/processes';

export function invalidParams(message: string): PetError {
  return new PetError('invalid_params', message);
}

export function reactionParam({ reaction }: Fields): Reaction {
  if (!isReaction(reaction)) throw invalidParams(`"reaction" must be one of: ${REACTIONS.join(', ')}.`);
  return reaction;
}

export function leaseIdParam({ leaseId }: Fields): string {
  if (typeof leaseId !== 'string' || !/^[^\r\n]{1,120}$/.test(leaseId) || leaseId.includes('\0')) {
    throw invalidParams('"leaseId" must be the id that lease.acquire returned.');
  }
  return leaseId;
}

export function requestedPetParam({ requestedPetId }: Fields): string | undefined {
  if (requestedPetId === undefined) return undefined;
  const id = typeof requestedPetId === 'string' ? requestedPetId.trim() : undefined;
  if (id === undefined || Buffer.byteLength(id) > 128 || /[\p{Cc}/\\]/u.test(id)) {
    throw invalidParams('"requestedPetId" must be a pet id. "openpets pets" lists them.');
  }
  return id || undefined;
}

/** Who is calling. All of it is optional, and anything malformed is ignored, as upstream does. */
export async function parseCaller(params: Fields): Promise<LeaseRequest> {
  const requestedPetId = requestedPetParam(params);
  const clientPid =
    Number.isSafeInteger(params.clientPid) && Number(params.clientPid) > 0
      ? Number(params.clientPid)
      : undefined;
  // Listing processes on Windows takes too long to do for each call; there the folder decides.
  const lineage =
    clientPid && process.platform !== 'win32' ? (await lineageOf(clientPid)).map(({ pid }) => pid) : [];
  return {
    requestedPetId,
    clientPid,
    nonce: textOf(params.sessionNonce)?.slice(0, 128),
    caller: { lineage, cwd: textOf(params.cwd) },
  };
}
