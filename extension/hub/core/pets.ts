import type { Session } from '../../../agents/sessions/types';
import type { Preferences } from '../../../pets/store/preferences';
import type { PetTarget } from '../../../pets/store/store';
import { isLive } from './leases';
import { longestHolding } from './placement';
import type { Lease, PetRequest } from './state';

/** The pets and the user's choices among them. They are on disk, so the view is given them rather than keeping them. */
export interface PetLookup {
  preferences(): Preferences;
  resolve(requestedId?: string): PetTarget;
}

export function petRequestOf(
  { agent, project, pet, process: own }: Session,
  leases: Lease[],
  now: number,
): PetRequest {
  // An agent whose MCP server alone names a pet is still one character on stage.
  const leased = leases.findLast(
    (lease) =>
      lease.requestedPetId &&
      isLive(lease, now) &&
      own?.shared === false &&
      lease.caller.lineage[1] === own.pid,
  );
  return { agent, project, pet, leasedPet: leased?.requestedPetId };
}

/** `--pet` wins over the workspace's choice, that over the agent's, and that over a lease. */
export function petFor({ agent, project, pet, leasedPet }: PetRequest, pets: PetLookup): PetTarget {
  const { workspacePets, agentPets } = pets.preferences();
  const workspace = longestHolding(Object.keys(workspacePets), project);
  return pets.resolve(pet ?? (workspace && workspacePets[workspace]) ?? agentPets[agent] ?? leasedPet);
}
