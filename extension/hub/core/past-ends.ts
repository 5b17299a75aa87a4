import { loggedEndsOf } from '../../../agents/sessions/logged-ends';
import { beginTurn, closeTurn, finishTurn, sessionKey } from '../../../agents/sessions/session';
import type { LoggedEnd } from '../../../agents/sessions/status-source';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed } from '../../../pets/base/clock';
import type { EventInput } from './io';
import { decidesEnds, hasMovedOn, LOG_LAG_MS } from './readings';
import { withSession } from './session-changes';
import type { HubState } from './state';

/** Between two events from the inbox no time passes and nothing is probed, so the ends in between are made up for here. */

interface CaughtUp {
  state: HubState;
  input: EventInput;
}

/** Undefined when the event needs none of that. */
export function withPastEnds(state: HubState, input: EventInput): CaughtUp | undefined {
  const { event, left, status } = input;
  const key = sessionKey(event.agent, event.session);
  const [session, reading] = [state.sessions.live[key], status?.reading];
  if (!left || !session) return undefined;
  // Claude also compacts within a turn that a stop hook has prolonged.
  if (event.kind === 'compact-start' && !(event.turn && event.turn === session.turn))
    return { state: withSession(state, key, left.at, (known) => afterHold(known, left.at)), input };
  if (!reading) return undefined;
  if (event.kind === 'turn-start')
    return { state: afterEnds(state, key, loggedEndsOf(session, reading, left.at)), input };
  const ends = event.kind === 'turn-end' ? loggedEndsOf(session, reading, left.at + LOG_LAG_MS) : [];
  const end = ends.pop();
  if (!end || end.at < left.at - LOG_LAG_MS) return undefined;
  // A success that is still the log's last word gets its usual hold.
  const isFinal = decidesEnds(event.agent) && (end.outcome !== 'success' || hasMovedOn(reading, left.at));
  if (!isFinal && end.outcome !== 'error') return undefined;
  const told = { ...event, outcome: end.outcome, failure: end.failure ?? event.failure, holdMs: undefined };
  return {
    state: inTurnOf(afterEnds(state, key, ends), key, end),
    // The rest of the reading is about a later time.
    input: { ...input, event: told, status: undefined },
  };
}

/** Otherwise a compaction would be taken for the rest of the turn before it. */
function afterHold(session: Session, at: number): Session {
  const { stop, waits } = session;
  return stop && waits.length === 0 && hasElapsed(stop.at, stop.holdMs, at)
    ? finishTurn(session, stop.at)
    : session;
}

function afterEnds(before: HubState, key: string, ends: LoggedEnd[]): HubState {
  return ends.reduce(
    (state, end) =>
      withSession(inTurnOf(state, key, end), key, end.at, (session) =>
        closeTurn(session, end.outcome === 'interrupted' ? 'idle' : end.outcome, end.at, end.failure),
      ),
    before,
  );
}

function inTurnOf(state: HubState, key: string, { at, startedAt = at }: LoggedEnd): HubState {
  return withSession(state, key, startedAt, (session) =>
    session.phase === 'active' ? session : beginTurn(session, session.turn, startedAt),
  );
}
