import path from 'node:path';
import type { Session } from '../../../agents/sessions/schema';
import type { Fields } from '../../../pets/base/json';
import { plainText } from '../../../pets/base/plain-text';
import { VERSION } from '../../../pets/base/version';
import { PROTOCOL_VERSION } from '../../../pets/ipc/protocol';
import { summarizePet } from '../../../pets/store/store';
import type { Board } from '../board';
import { requestedPet } from './placement';

/** Waiting first and the longest wait on top; the rest keep their places while they work. */
export function inListOrder(sessions: Record<string, Session>): [string, Session][] {
  const rank = ({ state, unread }: Session): number => (state === 'waiting' ? 0 : unread ? 1 : 2);
  return Object.entries(sessions).sort(
    ([, a], [, b]) => rank(a) - rank(b) || (rank(a) < 2 ? a.since - b.since : a.openedAt - b.openedAt),
  );
}

/** The project's name; with its parent when two projects share a name, and a number when two sessions share a project. */
export function sessionLabels(sessions: Record<string, Session>): Map<string, string> {
  const oldestFirst = Object.entries(sessions).sort(([, a], [, b]) => a.openedAt - b.openedAt);
  const projectsByName = new Map<string, Set<string>>();
  for (const [, { project = '' }] of oldestFirst) {
    projectsByName.set(
      path.basename(project),
      (projectsByName.get(path.basename(project)) ?? new Set<string>()).add(project),
    );
  }
  const counts = new Map<string, number>();
  return new Map(
    oldestFirst.map(([key, { agent, project = '' }]) => {
      const name = path.basename(project);
      const isAmbiguous = (projectsByName.get(name)?.size ?? 0) > 1;
      const label =
        plainText(isAmbiguous ? `${path.basename(path.dirname(project))}/${name}` : name, 60) || agent;
      const count = (counts.get(`${agent} ${label}`) ?? 0) + 1;
      counts.set(`${agent} ${label}`, count);
      return [key, count > 1 ? `${label} #${count}` : label];
    }),
  );
}

export function appStatus(board: Board): Fields {
  const [window] = board.windows.reports;
  return {
    ok: true,
    appRunning: true,
    protocolVersion: PROTOCOL_VERSION,
    appVersion: VERSION,
    defaultPet: summarizePet(board.pets.resolve().pet),
    paused: window?.paused ?? false,
    defaultPetVisible: board.windows.reports.some(({ petVisible }) => petVisible),
    openDefaultPetOnLaunch: false,
    speechBubblesEnabled: window?.speech ?? true,
  };
}

export function sessionStatuses(board: Board): Fields[] {
  const { live } = board.state.sessions;
  const labels = sessionLabels(live);
  return inListOrder(live).map(([key, session]) => {
    const { pet, fallbackReason } = board.pets.resolve(requestedPet(session, board.pets.preferences()));
    return {
      agent: session.agent,
      id: session.id,
      label: labels.get(key),
      state: session.state,
      since: session.since,
      unread: session.unread,
      subagents: session.children.length,
      tests: session.tests?.verdict,
      noNewsSince: session.silent ? session.lastEventAt : undefined,
      pet: pet.id,
      fallbackReason,
    };
  });
}
