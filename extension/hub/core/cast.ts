import { type SessionView, stateForPet, urgencyOf } from '../../../agents/sessions/view';
import { isBusy, isOneShot, isReaction } from '../../../pets/reactions';
import type { Role, Speaker, WindowReport } from '../protocol';
import type { Cue } from './state';

/** What each pet of one window shows. */

/** A pet that a lease holds on stage. */
export interface Guest {
  window: string;
  pet: string;
}

interface Everything {
  sessions: SessionView[];
  cues: Cue[];
  guests: Guest[];
  defaultPet: string;
}

/** The default pet comes first. */
export function rolesIn(window: Pick<WindowReport, 'id' | 'speech'>, all: Everything): Role[] {
  const sessions = all.sessions.filter(({ place }) => place?.window === window.id);
  const sessionOf = (cue: Cue): SessionView | undefined => sessions.find(({ key }) => key === cue.session);
  const petOf = (cue: Cue): string => cue.pet ?? sessionOf(cue)?.pet ?? all.defaultPet;
  const cues = all.cues
    .filter((cue) => (cue.session ? sessionOf(cue) : (cue.window ?? window.id) === window.id))
    .filter(({ message }) => window.speech || !message);
  const guests = all.guests.filter((guest) => guest.window === window.id);
  const visitors = [...[...sessions, ...guests].map(({ pet }) => pet), ...cues.map(petOf)].sort();
  const roles = [...new Set([all.defaultPet, ...visitors])].map((pet) =>
    roleOf(
      pet,
      sessions.filter((session) => session.pet === pet),
      cues.filter((cue) => petOf(cue) === pet),
      (cue) => speakerOf(cue, sessionOf(cue)),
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

function roleOf(
  pet: string,
  sessions: SessionView[],
  cues: Cue[],
  findSpeaker: (cue: Cue) => Speaker | undefined,
): Role {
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
    speaker: speech && findSpeaker(speech),
    ...about(state !== 'idle' || urgent?.noNewsSince !== undefined ? urgent?.key : speech?.session),
  };

  const { reaction, cause, at, session } = cues.findLast((cue) => cue.reaction) ?? {};
  if (!isReaction(reaction) || state === 'waiting') return role;
  if (cause === 'failed-tests' || reaction === 'waving') return { ...role, pose: reaction, cueAt: at };
  if (isOneShot(reaction)) return { ...role, ...about(session), pose: reaction, state: reaction, cueAt: at };
  const isOutranked = session !== urgent?.key && urgencyOf(state) > urgencyOf(reaction);
  return isOutranked ? role : { ...role, ...about(session), pose: reaction, state: reaction };
}
