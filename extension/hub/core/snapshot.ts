import type { Session } from '../../../agents/sessions/schema';
import type { PetFinder } from '../pet-finder';
import type { Place, Snapshot, WindowReport } from '../protocol';
import { placeCaller, placeSession, requestedPet } from './placement';
import type { HubState } from './state';

export function placeOf(
  session: Session,
  { leases }: HubState,
  windows: WindowReport[],
  pets: PetFinder,
): Place | undefined {
  const place = placeSession(session, windows);
  // An agent whose MCP server alone names a pet is still one character on stage.
  const leased = leases.findLast(
    ({ requestedPetId, caller }) =>
      requestedPetId && session.process?.shared === false && caller.lineage[1] === session.process.pid,
  );
  return (
    place && {
      ...place,
      pet: pets.guestId(requestedPet(session, pets.preferences()) ?? leased?.requestedPetId),
    }
  );
}

export function placesOf(state: HubState, windows: WindowReport[], pets: PetFinder): Record<string, Place> {
  const places: Record<string, Place> = {};
  for (const [key, session] of Object.entries(state.sessions.live)) {
    const place = placeOf(session, state, windows, pets);
    if (place) places[key] = place;
  }
  return places;
}

export function snapshotOf(
  state: HubState,
  places: Record<string, Place>,
  windows: WindowReport[],
  pets: PetFinder,
  now: number,
): Snapshot {
  const guests = state.leases.flatMap(({ requestedPetId, expiresAt, caller }): Place[] => {
    const pet = expiresAt > now ? pets.guestId(requestedPetId) : undefined;
    const place = pet === undefined ? undefined : placeCaller(caller, windows);
    return place ? [{ window: place.window, pet }] : [];
  });
  const onStage = new Set(
    [...Object.values(places), ...guests, ...state.cues].flatMap(({ pet }) => pets.guestId(pet) ?? []),
  );
  return {
    state,
    places,
    guests,
    defaultPet: pets.resolve().pet,
    pets: [...onStage].map((id) => pets.resolve(id).pet),
    windows: windows.map(({ id, name, canRaise }) => ({ id, name, canRaise })),
  };
}
