import { turnIdOf } from '../../../agents/sessions/turn-record';
import type { Session } from '../../../agents/sessions/types';
import { summaryOf } from '../../review/stored';
import type { ReviewsView, SameFiles } from '../protocol';
import type { FinishedReviews } from './finished-reviews';

/** Of the sessions in one warning, and of the files for each. */
const MAX_NAMED = 3;

/** Views are sent far more often than a review is added or a session comes or goes. */
const lastWarnings = new WeakMap<FinishedReviews, { basis: string; sameFileAs: ReviewsView['sameFileAs'] }>();

export function reviewsViewOf(finished: FinishedReviews, live: Record<string, Session>): ReviewsView {
  const sessions = Object.entries(live);
  const lastTurns = sessions.flatMap(([key, session]) => {
    const head = session.phase === 'active' ? undefined : finished.headOf(turnIdOf(session));
    return head ? [[key, summaryOf(head)] as const] : [];
  });
  const keys = sessions.flatMap(([key, { hasEnded }]) => (hasEnded ? [] : key));
  const basis = JSON.stringify([finished.revision, keys]);
  const known = lastWarnings.get(finished);
  const sameFileAs = known?.basis === basis ? known.sameFileAs : sameFilesAmong(finished, keys);
  lastWarnings.set(finished, { basis, sameFileAs });
  return { revision: finished.revision, lastTurns: Object.fromEntries(lastTurns), sameFileAs };
}

function sameFilesAmong(finished: FinishedReviews, keys: string[]): ReviewsView['sameFileAs'] {
  const changers = keys.filter((key) => finished.recentFilesOf(key).size > 0);
  const warnings = changers.map((key) => {
    const all = changers.flatMap((other) => (other === key ? [] : (sameFiles(finished, key, other) ?? [])));
    return [key, all.sort((a, b) => Number(b.isSure) - Number(a.isSure)).slice(0, MAX_NAMED)] as const;
  });
  return Object.fromEntries(warnings.filter(([, others]) => others.length > 0));
}

function sameFiles(finished: FinishedReviews, key: string, other: string): SameFiles | undefined {
  const theirs = finished.recentFilesOf(other);
  const common = [...finished.recentFilesOf(key)].flatMap(([id, { name, isOwn }]) =>
    theirs.has(id) ? { name, isSure: isOwn && theirs.get(id)?.isOwn } : [],
  );
  const sure = common.filter(({ isSure }) => isSure);
  const names = (sure.length > 0 ? sure : common).map(({ name }) => name);
  if (names.length === 0) return undefined;
  return { session: other, files: names.slice(0, MAX_NAMED), count: names.length, isSure: sure.length > 0 };
}
