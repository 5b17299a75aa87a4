import { hasElapsed } from '../../../pets/base/clock';
import { WATCHED_MS } from '../../hub/protocol';
import type { Row } from '../../window/model';

/** Where the user was last sent. */
export interface Visit {
  row: Row;
  at: number;
}

interface Signs {
  activeTerminal?: number;
  terminalUsedAt?: number;
  editorUsedAt: number;
}

/** The wait that the user is evidently still at: the same one, shown lately, and nothing else used since. */
export function stillVisiting(
  visit: Visit | undefined,
  rows: Row[],
  signs: Signs,
  now: number,
): string | undefined {
  const row = rows.find(({ key, since }) => key === visit?.row.key && since === visit.row.since);
  if (!visit || !row || signs.editorUsedAt > visit.at || hasElapsed(visit.at, WATCHED_MS, now))
    return undefined;
  const terminal = row.elsewhere ? undefined : row.place?.terminal;
  // Right after a jump, the editor still names the terminal from before it.
  const isLagging = signs.terminalUsedAt !== undefined && signs.terminalUsedAt < visit.at;
  return terminal === undefined || terminal === signs.activeTerminal || isLagging ? row.key : undefined;
}

/**
 * The longest wait; with none, the oldest unread result. `visiting` is where the user has just been sent, so that
 * asking again moves on, also past one that is out of reach.
 */
export function nextToVisit(rows: Row[], visiting: string | undefined): Row | undefined {
  const waiting = rows.filter(({ state }) => state === 'waiting');
  const due = waiting.length > 0 ? waiting : rows.filter(({ unread }) => unread);
  return due[due.findIndex(({ key }) => key === visiting) + 1] ?? due[0];
}
