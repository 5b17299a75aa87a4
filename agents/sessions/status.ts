import { hasElapsed, MINUTE, SECOND } from '../../pets/base/clock';
import type { Fields } from '../../pets/base/json';
import { beginTurn, closeTurn } from './session';
import type { Session } from './types';

/** Where an agent keeps its status file or session log, and how to read it. Both are undocumented. */
export interface StatusSource {
  /** One JSON object that is rewritten, or one appended a line. */
  format: 'json' | 'log';
  /** For a `statusPath` that is not itself the file. */
  file?(statusPath: string, pid: number): string;
  /** Is given the last entries, newest first, and takes only kinds and times from them. A surprise gives undefined. */
  interpret(entries: Fields[], session: string, now: number): StatusReading | undefined;
}

/** What an agent says about itself outside its hooks, and since when. */
export interface StatusReading {
  status: 'busy' | 'waiting' | 'idle' | 'failed';
  /** Being busy ends the waits that began before this; 0 leaves them all standing. */
  at: number;
  /** For a log, which also looks busy when its turn ended while no hub was listening. */
  writtenAt?: number;
}

/** An idle status that is older than the turn may only be slow to change. After this long it is believed. */
const STATUS_LAG_MS = 5 * SECOND;

/** How long a log that does not grow is still believed. */
const QUIET_MODEL_MS = 3 * MINUTE;
const QUIET_TOOL_MS = 30 * MINUTE;

export function needsStatusCheck(session: Session): boolean {
  return session.phase === 'active' || session.mayHaveResumedAt !== undefined;
}

export function hasFailed(session: Session, reading: StatusReading | undefined): boolean {
  return reading?.status === 'failed' && reading.at >= session.turnStartedAt;
}

function vouchesFor(session: Session, { status, writtenAt }: StatusReading, now: number): boolean {
  // That the agent itself rests says nothing about the subagents that it left working.
  if (status === 'idle') return !session.parentStopped;
  if (status !== 'busy' || writtenAt === undefined) return true;
  const isInTool = session.tools.length > 0 || session.waits.length > 0;
  return now - Math.max(writtenAt, session.lastEventAt) < (isInTool ? QUIET_TOOL_MS : QUIET_MODEL_MS);
}

/** Corrects what an agent's hooks do not tell: an approval, a denial, Esc or an error. It never claims success. */
export function applyStatus(known: Session, reading: StatusReading | undefined, now: number): Session {
  if (!reading || !vouchesFor(known, reading, now))
    return known.statusAgrees ? { ...known, statusAgrees: undefined } : known;
  const session = known.statusAgrees ? known : { ...known, statusAgrees: true, silent: undefined };
  if (session.phase !== 'active') {
    // Another tool's stop hook can send the agent back to work under the same turn id.
    const goesOn =
      session.mayHaveResumedAt !== undefined &&
      (reading.status === 'busy' || reading.status === 'waiting') &&
      hasElapsed(session.mayHaveResumedAt, SECOND, now);
    return goesOn ? applyStatus(beginTurn(session, session.turn, now), reading, now) : session;
  }
  switch (reading.status) {
    case 'busy': {
      const waits = session.waits.filter((wait) => wait.at > reading.at);
      return waits.length === session.waits.length ? session : { ...session, waits };
    }
    case 'waiting': {
      const isMissed =
        session.waits.length === 0 &&
        (reading.at >= session.lastEventAt || hasElapsed(session.lastEventAt, SECOND, now));
      return isMissed ? { ...session, waits: [{ reason: 'approval', at: reading.at }] } : session;
    }
    case 'failed':
      return hasFailed(session, reading) ? closeTurn(session, 'error', now) : session;
    case 'idle': {
      const isOver = reading.at > session.turnStartedAt && reading.at >= session.lastEventAt;
      return isOver || hasElapsed(session.lastEventAt, STATUS_LAG_MS, now)
        ? closeTurn(session, 'idle', now)
        : session;
    }
  }
}
