import type { Session } from '../../agents/sessions/schema';
import type { Pet } from '../../pets/pet';
import { isBusy, isOneShot, type Reaction } from '../../pets/reactions';
import type { SafeSpeech } from '../../pets/speech/speech';
import type { Cue } from '../hub/core/state';
import type { Snapshot } from '../hub/protocol';

/** What one pet of one window is to show. */
export interface Role {
  pet: Pet;
  pose: Reaction;
  /** What the pill and the status bar say. A flinch or a wave leaves it as it is. */
  state: Reaction;
  /** The key of the session that it stands for. */
  session?: string;
  /** How many more of its sessions are at work. */
  others: number;
  message?: SafeSpeech;
  /** When the one-shot that is playing began. */
  cueAt?: number;
  isDemo?: boolean;
}

type Keyed = [key: string, session: Session];

/** The default pet comes first. */
export function castOf(snapshot: Snapshot, windowId: string): Role[] {
  const { state, places, guests, defaultPet, pets } = snapshot;
  const petOf = (id: string | undefined): Pet => pets.find((pet) => pet.id === id) ?? defaultPet;
  const placeOf = (cue: Cue): { window?: string; pet?: string } =>
    cue.session ? (places[cue.session] ?? { window: '' }) : cue;
  const petOfCue = (cue: Cue): Pet => petOf(cue.pet ?? placeOf(cue).pet);
  const petOfSession = ([key]: Keyed): Pet => petOf(places[key]?.pet);

  const sessions = Object.entries(state.sessions.live).filter(([key]) => places[key]?.window === windowId);
  const cues = state.cues.filter((cue) => (placeOf(cue).window ?? windowId) === windowId);
  const leased = guests.filter(({ window }) => window === windowId).map(({ pet }) => petOf(pet));
  const visitors = [...sessions.map(petOfSession), ...leased, ...cues.map(petOfCue)].sort((a, b) =>
    a.id.localeCompare(b.id),
  );
  return [...new Set([defaultPet, ...visitors])].map((pet) =>
    roleOf(
      pet,
      sessions.filter((session) => petOfSession(session) === pet),
      cues.filter((cue) => petOfCue(cue) === pet),
    ),
  );
}

/** The role that a view with room for only one should show. */
export function leadingRole(cast: Role[]): Role | undefined {
  const rank = ({ state, pose }: Role): number => rankOf(state) * 2 + Number(pose !== 'idle');
  return cast.toSorted((a, b) => rank(b) - rank(a))[0];
}

function rankOf(state: Reaction): number {
  if (state === 'waiting') return 4;
  if (state === 'error') return 3;
  return isBusy(state) ? 2 : Number(state !== 'idle');
}

/** A result that has been seen, and work of which there is no news, ask nothing of the pet. */
function shownState({ state, unread, silent }: Session): Reaction {
  return silent || (isOneShot(state) && !unread) ? 'idle' : state;
}

function mostUrgentFirst([, a]: Keyed, [, b]: Keyed): number {
  const byTime = a.state === 'waiting' ? a.since - b.since : b.since - a.since;
  return (
    rankOf(shownState(b)) - rankOf(shownState(a)) || Number(b.silent ?? 0) - Number(a.silent ?? 0) || byTime
  );
}

function roleOf(pet: Pet, sessions: Keyed[], cues: Cue[]): Role {
  const [key, lead] = sessions.toSorted(mostUrgentFirst)[0] ?? [];
  const state = lead ? shownState(lead) : 'idle';
  const speech = cues.findLast(({ message }) => message);
  const about = (session: string | undefined): Pick<Role, 'session' | 'others'> => ({
    session,
    others: sessions.filter(([other, known]) => other !== session && isBusy(shownState(known))).length,
  });
  const role: Role = {
    pet,
    state,
    // The jump for joy is a cue; after it only the pill is left.
    pose: state === 'success' ? 'idle' : state,
    message: speech?.message,
    ...about(state !== 'idle' || lead?.silent ? key : speech?.session),
  };

  const cue = cues.findLast(({ reaction }) => reaction);
  if (!cue?.reaction || state === 'waiting') return role;
  const { reaction, cause, at } = cue;
  if (cause === 'failed-tests' || reaction === 'waving') return { ...role, pose: reaction, cueAt: at };
  if (isOneShot(reaction))
    return { ...role, ...about(cue.session), pose: reaction, state: reaction, cueAt: at };
  const isOutranked = cue.session !== key && rankOf(state) > rankOf(reaction);
  return isOutranked ? role : { ...role, ...about(cue.session), pose: reaction, state: reaction };
}
