import { HOUR, hasElapsed, MINUTE, SECOND } from '../../pets/base/clock';
import { presumeClosed, updateSession } from './reducer';
import { finishTurn, withTurnStartedAt } from './session';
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

/** What a session's silence is worth. */
export interface Hearing {
  /** Whether an agent always says when a turn or a wait is over. */
  reportsEveryEnd(agent: string): boolean;
  /** When this hub started. Without one, little is heard and nothing probed, so that time is no silence. */
  since: number;
}

interface Timeout {
  start: number;
  ms: number;
  /** Undefined closes the session. */
  change?: (session: Session) => Session;
}

function timeoutsOf(session: Session, hearing: Hearing): Timeout[] {
  const { lastEventAt: start, lastActivity, mayHaveResumedAt, process } = session;
  if (session.hasEnded) return session.phase === 'error' ? [] : [{ start, ms: FORGET_UNREAD_MS }];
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
  const isHandedBack = session.parentStopped && session.children.length === 0;
  const stop = session.stop ?? (isHandedBack ? { at: start, holdMs: HANDBACK_MS } : undefined);
  if (stop && !session.statusBusy && session.waits.length === 0)
    timeouts.push({ start: stop.at, ms: stop.holdMs, change: (session) => finishTurn(session, stop.at) });
  const quietSince = Math.max(start, hearing.since);
  const isVouchedFor =
    session.statusAgrees ||
    session.suspended ||
    (process !== undefined && hearing.reportsEveryEnd(session.agent));
  if (session.phase === 'active' && !session.silent && !isVouchedFor) {
    const ms = session.waits.length > 0 ? SILENT_WAIT_MS : SILENT_WORK_MS;
    timeouts.push({
      start: quietSince,
      ms,
      change: (later) => (later.phase === 'active' ? { ...later, silent: true } : later),
    });
  }
  if (!process || (process.shared && !(isVouchedFor && session.phase === 'active'))) {
    timeouts.push({
      start: process && session.phase === 'active' ? quietSince : start,
      ms: session.unread || session.phase === 'active' ? FORGET_UNREAD_MS : FORGET_READ_MS,
    });
  }
  return timeouts;
}

/** What the mere passing of time changes. */
export function advance(state: Sessions, now: number, hearing: Hearing): Sessions {
  let next = state;
  for (const [key, session] of Object.entries(state.live)) {
    if (now < session.lastEventAt) {
      next = updateSession(next, key, now, (known) => afterClockJump(known, now));
      continue;
    }
    for (const { start, ms, change } of timeoutsOf(session, hearing)) {
      if (!hasElapsed(start, ms, now)) continue;
      next = change
        ? updateSession(next, key, now, change)
        : presumeClosed(next, key, now, !session.hasEnded || undefined);
    }
  }
  return next;
}

/** When `advance` next has something to do; Infinity for never. */
export function nextChangeAt(state: Sessions, hearing: Hearing): number {
  const timeouts = Object.values(state.live).flatMap((session) => timeoutsOf(session, hearing));
  return Math.min(...timeouts.map(({ start, ms }) => start + ms));
}

/** The clock went back: times from the "future" would otherwise hold the session frozen until it catches up. */
function afterClockJump(session: Session, now: number): Session {
  const shift = (time: number): number => time - (session.lastEventAt - now);
  return {
    ...withTurnStartedAt(session, shift(session.turnStartedAt)),
    lastEventAt: now,
    since: Math.min(now, shift(session.since)),
    waits: session.waits.map((wait) => ({ ...wait, at: shift(wait.at) })),
  };
}
