import { HOUR, hasElapsed, MINUTE, SECOND } from '../../pets/base/clock';
import { closeSession, updateSession } from './reducer';
import { closeTurn } from './session';
import type { Session, Sessions } from './types';

const LAST_ACTIVITY_MS = SECOND;
/** An agent normally takes one more turn when its last subagent ends. If it does not, the work is done. */
const HANDBACK_MS = 5 * SECOND;
const MAY_HAVE_RESUMED_MS = 5 * SECOND;
const SILENT_WORK_MS = 3 * MINUTE;
const SILENT_WAIT_MS = 10 * MINUTE;
/** For sessions with no process of their own to watch. Their next turn brings the row back. */
const FORGET_READ_MS = 30 * MINUTE;
const FORGET_UNREAD_MS = 8 * HOUR;

/** Whether an agent always says when a turn or a wait is over. */
export type ReportsEveryEnd = (agent: string) => boolean;

interface Timeout {
  start: number;
  ms: number;
  /** Undefined closes the session. */
  change?: (session: Session) => Session;
}

function timeoutsOf(session: Session, reportsEveryEnd: ReportsEveryEnd): Timeout[] {
  const { lastEventAt: start, lastActivity, mayHaveResumedAt, process } = session;
  const timeouts: Timeout[] = [];
  if (lastActivity) {
    timeouts.push({
      start: lastActivity.at,
      ms: LAST_ACTIVITY_MS,
      change: (session) => ({ ...session, lastActivity: undefined }),
    });
  }
  if (mayHaveResumedAt !== undefined) {
    timeouts.push({
      start: mayHaveResumedAt,
      ms: MAY_HAVE_RESUMED_MS,
      change: (session) => ({ ...session, mayHaveResumedAt: undefined }),
    });
  }
  if (session.parentStopped && session.children.length === 0) {
    timeouts.push({ start, ms: HANDBACK_MS, change: (session) => closeTurn(session, 'success', start) });
  }
  const isVouchedFor = session.statusAgrees || (process !== undefined && reportsEveryEnd(session.agent));
  if (session.phase === 'active' && !session.silent && !isVouchedFor) {
    const ms = session.waits.length > 0 ? SILENT_WAIT_MS : SILENT_WORK_MS;
    timeouts.push({
      start,
      ms,
      change: (later) => (later.phase === 'active' ? { ...later, silent: true } : later),
    });
  }
  if (!process || (process.shared && !(isVouchedFor && session.phase === 'active'))) {
    timeouts.push({
      start,
      ms: session.unread || session.phase === 'active' ? FORGET_UNREAD_MS : FORGET_READ_MS,
    });
  }
  return timeouts;
}

/** What the mere passing of time changes. */
export function advance(state: Sessions, now: number, reportsEveryEnd: ReportsEveryEnd): Sessions {
  let next = state;
  for (const [key, session] of Object.entries(state.live)) {
    if (now < session.lastEventAt) {
      next = updateSession(next, key, now, (known) => afterClockJump(known, now));
      continue;
    }
    for (const { start, ms, change } of timeoutsOf(session, reportsEveryEnd)) {
      if (!hasElapsed(start, ms, now)) continue;
      next = change ? updateSession(next, key, now, change) : closeSession(next, key, now);
    }
  }
  return next;
}

/** When `advance` next has something to do; Infinity for never. */
export function nextChangeAt(state: Sessions, reportsEveryEnd: ReportsEveryEnd): number {
  const timeouts = Object.values(state.live).flatMap((session) => timeoutsOf(session, reportsEveryEnd));
  return Math.min(...timeouts.map(({ start, ms }) => start + ms));
}

/** The clock went back: times from the "future" would otherwise hold the session frozen until it catches up. */
function afterClockJump(session: Session, now: number): Session {
  const shift = (time: number): number => time - (session.lastEventAt - now);
  return {
    ...session,
    lastEventAt: now,
    since: Math.min(now, shift(session.since)),
    turnStartedAt: shift(session.turnStartedAt),
    waits: session.waits.map((wait) => ({ ...wait, at: shift(wait.at) })),
  };
}
