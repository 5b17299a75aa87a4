import { turnIdOf } from '../../../agents/sessions/turn-record';
import type { Session } from '../../../agents/sessions/types';
import { summaryOf } from '../../review/stored';
import type { ReviewsView } from '../protocol';
import type { Shelf } from './shelf';

/** Views are sent far more often than a review is added or a session comes or goes. */
const lastWarnings = new WeakMap<Shelf, { basis: string; sameFileAs: ReviewsView['sameFileAs'] }>();

export function reviewsViewOf(shelf: Shelf, live: Record<string, Session>): ReviewsView {
  const sessions = Object.entries(live);
  const lastTurns = sessions.flatMap(([key, session]) => {
    const head = session.phase === 'active' ? undefined : shelf.headOf(turnIdOf(session));
    return head ? [[key, summaryOf(head)] as const] : [];
  });
  const keys = sessions.flatMap(([key, { hasEnded }]) => (hasEnded ? [] : key));
  const basis = JSON.stringify([shelf.revision, keys]);
  const known = lastWarnings.get(shelf);
  const sameFileAs = known?.basis === basis ? known.sameFileAs : sameFilesAmong(shelf, keys);
  lastWarnings.set(shelf, { basis, sameFileAs });
  return { revision: shelf.revision, lastTurns: Object.fromEntries(lastTurns), sameFileAs };
}

function sameFilesAmong(shelf: Shelf, keys: string[]): ReviewsView['sameFileAs'] {
  const changers = new Map<string, string[]>();
  for (const key of keys)
    for (const file of shelf.recentFilesOf(key).keys())
      changers.set(file, [...(changers.get(file) ?? []), key]);
  const groups = [...changers.values()].filter((group) => group.length > 1);
  return Object.fromEntries(
    keys.flatMap((key) => {
      const others = new Set(groups.filter((group) => group.includes(key)).flat());
      return others.delete(key) ? [[key, [...others]]] : [];
    }),
  );
}
