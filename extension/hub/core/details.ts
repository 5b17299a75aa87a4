import { withGivenName } from '../../../agents/sessions/names';
import { updateSession } from '../../../agents/sessions/reducer';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import type { DetailsRequest, SessionDetails, Stepped } from './io';
import { statusRequestOf, watchedSessions } from './probing';
import { withSessions } from './session-changes';
import type { HubState } from './state';

/** What no event tells of a session: its branch, and what the agent has on record, such as a `/rename`. */

const INTERVAL_MS = 1.4 * SECOND;

/** `pid` stands in until the process has been traced. */
export function detailsRequestOf(key: string, session: Session, pid?: number): DetailsRequest {
  const status = statusRequestOf(session);
  return { session: key, project: session.project, status: status && { ...status, pid: pid ?? status.pid } };
}

/** It asks for no tick of its own, so it only runs while something else is being watched. */
export function takeDetails(state: HubState, now: number): Stepped {
  const requests = hasElapsed(state.detailsReadAt ?? 0, INTERVAL_MS, now)
    ? watchedSessions(state).map(([key, session]) => detailsRequestOf(key, session))
    : [];
  return requests.length === 0
    ? { state, effects: [] }
    : { state: { ...state, detailsReadAt: now }, effects: [{ type: 'read-details', requests }] };
}

export function withDetails(state: HubState, found: SessionDetails[], now: number): HubState {
  const sessions = found.reduce(
    (next, details) => updateSession(next, details.session, now, (session) => described(session, details)),
    state.sessions,
  );
  return withSessions(state, sessions, now);
}

function described(known: Session, { checkout, record }: SessionDetails): Session {
  const session = withGivenName(known, record?.name);
  const { job, cwd } = record ?? session;
  const isSame =
    job === session.job &&
    cwd === session.cwd &&
    checkout?.branch === session.checkout?.branch &&
    checkout?.worktree === session.checkout?.worktree;
  return isSame ? session : { ...session, checkout, job, cwd, parent: job ? undefined : session.parent };
}
