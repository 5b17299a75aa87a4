import { nestedCounts, shownSessions } from '../../../agents/sessions/family';
import { labelOf } from '../../../agents/sessions/names';
import { inListOrder, type SessionView, sessionViewOf } from '../../../agents/sessions/view';
import type { Pet } from '../../../pets/pet';
import type { Reaction } from '../../../pets/reactions';
import type { PetTarget } from '../../../pets/store/store';
import type { HubView, WindowReport } from '../protocol';
import { castIn, type Guest } from './cast';
import { isLive } from './leases';
import { namedSessions } from './naming';
import { type PetLookup, petFor, petRequestOf } from './pets';
import { placeCaller, placeKindOf, placesOf } from './placement';
import type { Cue, HubState, LastingState } from './state';

/** Where everything is, and with which pet. Only a pet other than the default is named. */
export interface Layout {
  /** By session key. */
  sessions: Record<
    string,
    Partial<Pick<SessionView, 'label' | 'place' | 'placeKind' | 'pet' | 'fallbackReason'>>
  >;
  cues: Cue[];
  guests: Guest[];
  defaultPet: Pet;
  otherPets: Pet[];
  windows: Pick<WindowReport, 'id' | 'name' | 'canRaise' | 'speech' | 'showsTeam'>[];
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
  // `status` can ask before the tick that keeps a new name.
  const named = namedSessions({ sessions, windows }, now).live;
  const placed = Object.entries(shownSessions(sessions)).map(([key, session]) => {
    const target = petFor(petRequestOf(session, leases, now), pets);
    const place = places.get(key);
    return [
      key,
      {
        label: labelOf(named[key] ?? session),
        place,
        placeKind: placeKindOf(session, place, windows),
        pet: use(target),
        fallbackReason: target.fallbackReason,
      },
    ];
  });
  const guests = leases.flatMap((lease): Guest[] => {
    const pet = isLive(lease, now) && use(pets.resolve(lease.requestedPetId));
    const place = pet && placeCaller(lease.caller, windows);
    return place ? [{ window: place.window, pet }] : [];
  });
  // A cue that names no pet goes to its session's, so one for the default pet must name it.
  const cuesWithPets = cues.map((cue) => {
    const target = cue.pet ? pets.resolve(cue.pet) : cue.ended && petFor(cue.ended, pets);
    return { ...cue, pet: target ? (use(target) ?? target.pet.id) : undefined };
  });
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
  const nested = nestedCounts(sessions);
  return inListOrder(shownSessions(sessions)).map(([key, session]) => {
    const { label = labelOf(session), pet = layout.defaultPet.id, ...rest } = layout.sessions[key] ?? {};
    return sessionViewOf(session, { ...rest, key, label, pet, nested: nested.get(key) ?? 0 });
  });
}

export function viewOf(state: LastingState, layout: Layout): HubView {
  const { cues, guests, defaultPet, otherPets } = layout;
  const sessions = sessionViewsOf(state, layout);
  const openedAt = ({ key }: SessionView): number => state.sessions.live[key]?.openedAt ?? 0;
  const oldestFirst = sessions.toSorted((a, b) => openedAt(a) - openedAt(b) || (a.key < b.key ? -1 : 1));
  return {
    sessions,
    windows: layout.windows.map((window) => ({
      id: window.id,
      name: window.name,
      canRaise: window.canRaise,
      ...castIn(window, { sessions: oldestFirst, cues, guests, defaultPet: defaultPet.id }),
    })),
    forgotten: state.sessions.closed.flatMap(({ key, isForgotten }) => (isForgotten ? key : [])),
    unlisted: Object.keys(state.sessions.live).filter((key) => !(key in layout.sessions)),
    defaultPet,
    otherPets,
    lastEvents: state.lastEvents,
    snoozedUntil: state.snoozedUntil,
  };
}
