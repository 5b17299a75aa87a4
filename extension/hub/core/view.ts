import { nestedCounts, shownSessions } from '../../../agents/sessions/family';
import { sessionLabels } from '../../../agents/sessions/labels';
import { inListOrder, type Place, type SessionView, sessionViewOf } from '../../../agents/sessions/view';
import type { Pet } from '../../../pets/pet';
import type { Reaction } from '../../../pets/reactions';
import type { PetTarget } from '../../../pets/store/store';
import type { HubView, WindowReport } from '../protocol';
import { type Guest, rolesIn } from './cast';
import { isLive } from './leases';
import { type PetLookup, petFor, petRequestOf } from './pets';
import { placeCaller, placesOf } from './placement';
import type { Cue, HubState, LastingState } from './state';

/** Where everything is, and with which pet. Only a pet other than the default is named. */
export interface Layout {
  /** By session key. */
  sessions: Record<string, { place?: Place; pet?: string; fallbackReason?: string }>;
  cues: Cue[];
  guests: Guest[];
  defaultPet: Pet;
  otherPets: Pet[];
  windows: Pick<WindowReport, 'id' | 'name' | 'canRaise' | 'speech'>[];
}

export function layoutOf(
  { sessions, cues, leases, windows }: HubState,
  pets: PetLookup,
  now: number,
): Layout {
  const otherPets = new Map<string, Pet>();
  const use = ({ pet, isDefault }: PetTarget): string | undefined => {
    if (isDefault) return undefined;
    otherPets.set(pet.id, pet);
    return pet.id;
  };
  const places = placesOf({ sessions, windows });
  const placed = Object.entries(shownSessions(sessions)).map(([key, session]) => {
    const target = petFor(petRequestOf(session, leases, now), pets);
    return [key, { place: places.get(key), pet: use(target), fallbackReason: target.fallbackReason }];
  });
  const guests = leases.flatMap((lease): Guest[] => {
    const pet = isLive(lease, now) && use(pets.resolve(lease.requestedPetId));
    const place = pet && placeCaller(lease.caller, windows);
    return place ? [{ window: place.window, pet }] : [];
  });
  const cuesWithPets = cues.map((cue) => ({
    ...cue,
    pet: use(cue.ended && !cue.pet ? petFor(cue.ended, pets) : pets.resolve(cue.pet)),
  }));
  return {
    sessions: Object.fromEntries(placed),
    cues: cuesWithPets,
    guests,
    defaultPet: pets.resolve().pet,
    otherPets: [...otherPets.values()],
    windows,
  };
}

/** In list order. */
export function sessionViewsOf(
  { sessions }: LastingState,
  layout: Layout,
): (SessionView & { state: Reaction })[] {
  const shown = shownSessions(sessions);
  const [labels, nested] = [sessionLabels(shown), nestedCounts(sessions)];
  return inListOrder(shown).map(([key, session]) => {
    const { place, pet = layout.defaultPet.id, fallbackReason } = layout.sessions[key] ?? {};
    return sessionViewOf(session, {
      key,
      label: labels.get(key) ?? '',
      place,
      pet,
      fallbackReason,
      nested: nested.get(key) ?? 0,
    });
  });
}

export function viewOf(state: LastingState, layout: Layout): HubView {
  const { cues, guests, defaultPet, otherPets } = layout;
  const sessions = sessionViewsOf(state, layout);
  return {
    sessions,
    windows: layout.windows.map(({ id, name, canRaise, speech }) => ({
      id,
      name,
      canRaise,
      roles: rolesIn({ id, speech }, { sessions, cues, guests, defaultPet: defaultPet.id }),
    })),
    defaultPet,
    otherPets,
    lastEvents: state.lastEvents,
    snoozedUntil: state.snoozedUntil,
  };
}
