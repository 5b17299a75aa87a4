import { hasElapsed, SECOND } from '../../pets/base/clock';
import { type AgentEvent, isAboutTools } from './event';
import type { Session } from './types';

/** Whether an event belongs to something that is over. */

/** Without turn ids, what comes this soon after an end is taken to belong to the turn that ended. */
export const LATE_WINDOW_MS = 2 * SECOND;

const OPENING_KINDS = ['tool-start', 'wait-start', 'compact-start'];

export function isLate(session: Session, event: AgentEvent, now: number): boolean {
  if (event.kind === 'session-start') return false;
  if (event.call && session.endedCalls.includes(event.call)) return true;
  if (event.child && session.children.includes(event.child)) return false;
  // A subagent can be started again under its old id.
  if (event.child && event.kind !== 'child-start' && session.endedChildren.includes(event.child)) return true;
  return event.sentAt ? isLateByTime(session, event, event.sentAt) : isLateByTurn(session, event, now);
}

function isLateByTurn(session: Session, event: AgentEvent, now: number): boolean {
  // Esc during another tool's stop hook comes after Claude's stop. From the inbox, no status has told of that hook.
  if (event.outcome === 'interrupted' && session.stop && event.turn && event.turn === session.turn)
    return false;
  if (event.turn && session.endedTurns.includes(event.turn)) return true;
  if (session.turnEndedAt === undefined || event.kind === 'turn-start') return false;
  // The turn is over, but no id says whether this event was part of it, or the end was only inferred.
  if (event.turn) return event.turn === session.turn && event.kind === 'tool-end';
  return !OPENING_KINDS.includes(event.kind) || !hasElapsed(session.turnEndedAt, LATE_WINDOW_MS, now);
}

/** Qwen goes on under the id of a turn that has stopped, and tells of a failure only after its rest. */
function isLateByTime(session: Session, event: AgentEvent, sentAt: number): boolean {
  const { promptSentAt = 0, turnEndedAt, stop, lastEventAt } = session;
  // A prompt from the future means that the clock has been set back.
  if (sentAt <= promptSentAt && promptSentAt <= lastEventAt) return true;
  if (event.kind === 'rest' || event.outcome === 'error') return false;
  const isOfEndedTurn = event.turn !== undefined && session.endedTurns.includes(event.turn);
  const isBeforeEnd = sentAt <= (turnEndedAt ?? stop?.at ?? 0);
  if (event.kind === 'turn-start') return isOfEndedTurn && isBeforeEnd;
  if (isBeforeEnd || (isAboutTools(event) && isOfEndedTurn && !session.statusBusy)) return true;
  return turnEndedAt !== undefined && !OPENING_KINDS.includes(event.kind) && event.kind !== 'turn-end';
}
