import type { Session } from '../../../agents/sessions/schema';
import { needsAttention } from '../../../agents/sessions/session';
import { hasElapsed, SECOND } from '../../../pets/base/clock';

/** A wait that resolves itself, as under automatic review, does so within this time. */
const WAIT_GRACE_MS = 3 * SECOND;

function graceOf(session: Session): number | undefined {
  if (session.alerted || !needsAttention(session.state)) return undefined;
  return session.state === 'waiting' ? WAIT_GRACE_MS : 0;
}

export function alertDueAt(session: Session): number {
  return session.since + (graceOf(session) ?? Number.POSITIVE_INFINITY);
}

export function isAlertDue(session: Session, now: number): boolean {
  const grace = graceOf(session);
  return grace !== undefined && hasElapsed(session.since, grace, now);
}
