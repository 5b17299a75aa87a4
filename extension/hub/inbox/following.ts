import { existsSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { remove, sessionHash } from '../../../agents/inbox/folder';
import type { AgentEvent } from '../../../agents/sessions/event';
import { NO_SESSIONS, reduce } from '../../../agents/sessions/reducer';
import { sessionKey } from '../../../agents/sessions/session';
import type { Session, Sessions } from '../../../agents/sessions/types';
import { namesIn } from '../../../pets/base/folder-names';
import { entryNamesOf, readEntry } from './entries';

/** With no hub, the launcher skips routine events, except those of sessions that are marked here. */

/** Short enough to be in the payload, even of an id that was shortened. */
const MAX_ID_LENGTH = 100;

const markOf = (key: string): string => `${sessionHash(key)}.follow`;

/** A tool's start or end would end something that its row shows. */
export function needsFollowing({ phase, waits, tools, tests }: Session): boolean {
  return waits.length > 0 || tools.length > 0 || (phase === 'active' && tests?.verdict === 'failed');
}

function mark(folder: string, key: string, { id }: Session): void {
  writeFileSync(path.join(folder, markOf(key)), `${id.slice(0, MAX_ID_LENGTH)}\n`, { mode: 0o600 });
}

export function isFollowed(folder: string, { agent, session }: AgentEvent): boolean {
  return existsSync(path.join(folder, markOf(sessionKey(agent, session))));
}

/** For a sender: from what the last hub saved, and what was left for the event's session since. */
export function updateFollowing(folder: string, event: AgentEvent, saved: Sessions = NO_SESSIONS): void {
  const key = sessionKey(event.agent, event.session);
  const ownNames = (): string[] => entryNamesOf(folder, key);
  // Another sender may leave an event meanwhile, and its mark must not be undone from an older list.
  for (let [names, used] = [ownNames(), '']; names.join() !== used; names = ownNames()) {
    used = names.join();
    const session = names
      .flatMap((name) => readEntry(folder, name) ?? [])
      .reduce((sessions, entry) => reduce(sessions, entry.event, entry.at), saved).live[key];
    if (session && needsFollowing(session)) mark(folder, key, session);
    else remove(folder, markOf(key));
  }
}

/** For the hub, which may be gone at any moment. */
export function followSessions(folder: string, { live }: Sessions): void {
  const stale = new Set(namesIn(folder).filter((name) => /^s\w+\.follow$/.test(name)));
  for (const [key, session] of Object.entries(live))
    if (needsFollowing(session) && !stale.delete(markOf(key))) mark(folder, key, session);
  remove(folder, ...stale);
}
