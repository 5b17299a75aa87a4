import { type SessionView, stateForPet, urgencyOf } from '../../../agents/sessions/view';
import { isBusy, isOneShot, isReaction } from '../../../pets/reactions';
import type { Cast, Member, Role, Speaker, WindowReport } from '../protocol';
import type { Cue } from './state';

/** What each pet of one window shows. */

/** A pet that a lease holds on stage. */
export interface Guest {
  window: string;
  pet: string;
}

interface Everything {
  /** Oldest first, so that each keeps its place on stage. */
  sessions: SessionView[];
  cues: Cue[];
  guests: Guest[];
  defaultPet: string;
}

/** A cue with the pet that plays it. */
interface Part extends Cue {
  pet: string;
  speaker: Speaker | undefined;
}

export function castIn(window: Pick<WindowReport, 'id' | 'speech' | 'showsTeam'>, all: Everything): Cast {
  const sessions = all.sessions.filter(({ place }) => place?.window === window.id);
  const parts = all.cues.flatMap((cue): Part[] => {
    const session = sessions.find(({ key }) => key === cue.session);
    const isHere = cue.session ? session : (cue.window ?? window.id) === window.id;
    if (!isHere || (cue.message && !window.speech)) return [];
    return [{ ...cue, pet: cue.pet ?? session?.pet ?? all.defaultPet, speaker: speakerOf(cue, session) }];
  });
  const guests = all.guests.filter((guest) => guest.window === window.id).map(({ pet }) => pet);
  return {
    roles: rolesOf(all.defaultPet, sessions, parts, guests),
    team: window.showsTeam && sessions.length > 1 ? teamOf(sessions, parts, guests) : undefined,
  };
}

/** The member that plays a cue. One for another pet than its session's brings that pet on as a visitor. */
export function memberKeyOf({ pet, ended }: Pick<Part, 'pet' | 'ended'>, session?: SessionView): string {
  return session?.pet === pet ? session.key : JSON.stringify([pet, ended?.label]);
}

function teamOf(sessions: SessionView[], parts: Part[], guests: string[]): Member[] {
  const members = new Map<string, { pet: string; session?: SessionView; parts: Part[] }>();
  for (const session of sessions) members.set(session.key, { pet: session.pet, session, parts: [] });
  for (const pet of guests)
    if (!sessions.some((session) => session.pet === pet))
      members.set(memberKeyOf({ pet }), { pet, parts: [] });
  for (const part of parts) {
    const key = memberKeyOf(part, members.get(part.session ?? '')?.session);
    const member = members.get(key) ?? { pet: part.pet, parts: [] };
    members.set(key, { ...member, parts: [...member.parts, part] });
  }
  return [...members].map(([key, { pet, session, parts: own }]) => {
    const who = session ? { session: key, agent: session.agent, label: session.label } : own.at(-1)?.speaker;
    return { ...roleOf(pet, session ? [session] : [], own), key, who, session: who?.session };
  });
}

/** The default pet comes first. */
function rolesOf(defaultPet: string, sessions: SessionView[], parts: Part[], guests: string[]): Role[] {
  const visitors = [...[...sessions, ...parts].map(({ pet }) => pet), ...guests].sort();
  const roles = [...new Set([defaultPet, ...visitors])].map((pet) =>
    roleOf(
      pet,
      sessions.filter((session) => session.pet === pet),
      parts.filter((part) => part.pet === pet),
    ),
  );
  const rank = ({ state, pose }: Role): number => urgencyOf(state) * 2 + Number(pose !== 'idle');
  const [lead] = roles.toSorted((a, b) => rank(b) - rank(a));
  return roles.map((role) => (role === lead ? { ...role, isLead: true } : role));
}

function mostUrgentFirst(a: SessionView, b: SessionView): number {
  const hasNoNews = ({ noNewsSince }: SessionView): number => Number(noNewsSince !== undefined);
  const byTime = a.state === 'waiting' ? a.since - b.since : b.since - a.since;
  return urgencyOf(stateForPet(b)) - urgencyOf(stateForPet(a)) || hasNoNews(b) - hasNoNews(a) || byTime;
}

function speakerOf({ session, ended }: Cue, live: SessionView | undefined): Speaker | undefined {
  const speaker = live ?? ended;
  return speaker && { session, agent: speaker.agent, label: speaker.label };
}

function roleOf(pet: string, sessions: SessionView[], cues: Part[]): Role {
  const [urgent] = sessions.toSorted(mostUrgentFirst);
  const state = urgent ? stateForPet(urgent) : 'idle';
  const speech = cues.findLast(({ message }) => message);
  const about = (session: string | undefined): Pick<Role, 'session' | 'others' | 'othersWaiting'> => ({
    session,
    others: sessions.filter((other) => other.key !== session && isBusy(stateForPet(other))).length,
    othersWaiting: sessions.filter((other) => other.key !== session && other.state === 'waiting').length,
  });
  const role: Role = {
    pet,
    state,
    // The jump for joy is a cue; after it only the pill is left.
    pose: state === 'success' ? 'idle' : state,
    message: speech?.message,
    speaker: speech?.speaker,
    ...about(state !== 'idle' || urgent?.noNewsSince !== undefined ? urgent?.key : speech?.session),
  };

  const { reaction, cause, at, session } = cues.findLast((cue) => cue.reaction) ?? {};
  if (!isReaction(reaction) || state === 'waiting') return role;
  if (cause === 'failed-tests' || reaction === 'waving') return { ...role, pose: reaction, cueAt: at };
  if (isOneShot(reaction)) return { ...role, ...about(session), pose: reaction, state: reaction, cueAt: at };
  const isOutranked = session !== urgent?.key && urgencyOf(state) > urgencyOf(reaction);
  return isOutranked ? role : { ...role, ...about(session), pose: reaction, state: reaction };
}
