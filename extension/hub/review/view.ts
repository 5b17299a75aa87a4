import { turnIdOf } from '../../../agents/sessions/turn-record';
import type { Session } from '../../../agents/sessions/types';
import { summaryOf } from '../../review/stored';
import type { ReviewsView, SameFiles } from '../protocol';
import type { Shelf } from './shelf';

/** Of the sessions in one warning, and of the files for each. */
const MAX_NAMED = 3;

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
  const changers = keys.filter((key) => shelf.recentFilesOf(key).size > 0);
  const warnings = changers.map((key) => {
    const all = changers.flatMap((other) => (other === key ? [] : (sameFiles(shelf, key, other) ?? [])));
    return [key, all.sort((a, b) => Number(b.isSure) - Number(a.isSure)).slice(0, MAX_NAMED)] as const;
  });
  return Object.fromEntries(warnings.filter(([, others]) => others.length > 0));
}

function sameFiles(shelf: Shelf, key: string, other: string): SameFiles | undefined {
  const theirs = shelf.recentFilesOf(other);
  const common = [...shelf.recentFilesOf(key)].flatMap(([id, { name, isOwn }]) =>
    theirs.has(id) ? { name, isSure: isOwn && theirs.get(id)?.isOwn } : [],
  );
  const sure = common.filter(({ isSure }) => isSure);
  const names = (sure.length > 0 ? sure : common).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return { session: other, files: names.slice(0, MAX_NAMED), count: names.length, isSure: sure.length > 0 };
}
