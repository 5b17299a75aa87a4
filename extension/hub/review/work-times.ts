import { isCommand } from '../../../agents/sessions/event';
import { turnIdOf } from '../../../agents/sessions/turn-record';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { Followed } from './open-turns';

/** A stop that is older than this when it is first seen is from a time in which no hub was watching. */
const FRESH_STOP_MS = 10 * SECOND;

/** Notes from when and until when a turn's agent may have changed files. */
export function noteWork(followed: Followed, session: Session | undefined, now: number): void {
  const { turn, isBusyAfterStop } = followed;
  if (session?.tools.some(({ activity }) => activity === 'editing' || isCommand(activity)))
    turn.workedAt ??= now;
  if (isBusyAfterStop) followed.busyUntil = now;
  followed.isBusyAfterStop =
    session?.stop !== undefined &&
    session.statusBusy &&
    turnIdOf(session) === turn.turn &&
    (isBusyAfterStop || !hasElapsed(session.stop.at, FRESH_STOP_MS, now));
}
