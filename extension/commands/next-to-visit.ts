import type { Row } from '../window/model';

/**
 * The longest wait; with none, the oldest unread result. `visiting` is where the user has just been sent, so that
 * asking again moves on to the next wait.
 */
export function nextToVisit(rows: Row[], visiting: string | undefined): Row | undefined {
  const waiting = rows.filter(({ state }) => state === 'waiting');
  const next = waiting.findIndex(({ key }) => key === visiting) + 1;
  return waiting[next] ?? waiting[0] ?? rows.find(({ unread }) => unread);
}
