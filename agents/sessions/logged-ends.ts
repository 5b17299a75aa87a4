import { type Outcome, STOP_HOLD_MS } from './event';
import type { LoggedEnd, StatusReading } from './status-source';
import type { Session } from './types';

/** A log is read long after the events that waited in the inbox. Its earlier ends say how their turns went. */

/** As many turns as the inbox keeps of one session. */
const REMEMBERED_ENDS = 50;

/** `next` is what one more entry made of `known`. */
export function withEndsKept(
  known: StatusReading | undefined,
  next: StatusReading | undefined,
): StatusReading | undefined {
  if (!next || next === known) return next;
  const [ends = [], outcome, { at, failure, turnStartedAt: startedAt }] = [
    known?.ends,
    outcomeOf(next),
    next,
  ];
  const isNew = outcome && !(known && outcomeOf(known) === outcome && known.at === at);
  return {
    ...next,
    ends: isNew ? [...ends, { startedAt, at, outcome, failure }].slice(-REMEMBERED_ENDS) : ends,
  };
}

function outcomeOf({ status, hasSucceeded }: StatusReading): Outcome | undefined {
  if (status === 'failed') return 'error';
  if (status === 'interrupted') return 'interrupted';
  return hasSucceeded ? 'success' : undefined;
}

/** Those of the running turn, and of turns with no prompt after it. One that followed at once is the same piece of work. */
export function loggedEndsOf(
  { phase, turnStartedAt }: Session,
  reading: StatusReading,
  until: number,
): LoggedEnd[] {
  if (phase !== 'active') return [];
  const ends = (reading.ends ?? []).filter(({ at }) => at > turnStartedAt && at <= until);
  return ends.filter(
    ({ at }, index) => index === ends.length - 1 || (ends[index + 1]?.startedAt ?? 0) > at + STOP_HOLD_MS,
  );
}
