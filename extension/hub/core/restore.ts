import { sessionKey, settle } from '../../../agents/sessions/session';
import type { TurnRecord } from '../../../agents/sessions/turn-record';
import type { Session } from '../../../agents/sessions/types';
import { hasElapsed, SECOND } from '../../../pets/base/clock';
import { mapValues } from '../../../pets/base/json';
import { holdLease, isLive } from './leases';
import { EMPTY_STATE, type HubState, type LastingState } from './state';

/** Longer than a window takes to reload. */
const RELOAD_MS = 30 * SECOND;

export interface Saved {
  state: LastingState;
  at: number;
}

type PastWords = Pick<TurnRecord, 'agent' | 'session' | 'said'>;

interface Sources {
  stored?: Saved;
  /** What this hub's window was last sent. */
  handedOver?: Saved;
  /** Since when senders have left their events in the inbox. */
  inboxOpenSince?: number;
  /** From the history, newest first. */
  pastTurns?: PastWords[];
}

/** The state that a hub starts with: the newer of the two that it may find. */
export function restore(
  { stored, handedOver, inboxOpenSince, pastTurns = [] }: Sources,
  now: number,
): HubState {
  const latest = handedOver && handedOver.at >= (stored?.at ?? 0) ? handedOver : stored;
  const state = { ...EMPTY_STATE, ...latest?.state, cues: handedOver?.state.cues ?? [], startedAt: now };
  if (!latest) return state;
  const isAbsence = !handedOver && hasElapsed(latest.at, RELOAD_MS, now);
  const wasUnheard = isAbsence && (inboxOpenSince ?? now) > latest.at;
  const live = mapValues(state.sessions.live, (stripped) => {
    const saved = withSaidBack(stripped, handedOver, pastTurns);
    if (handedOver || saved.phase !== 'active') return saved;
    const session = withoutPassedTests(saved);
    if (wasUnheard)
      return settle(
        session,
        { ...session, silent: true, statusAgrees: undefined, statusBusy: undefined },
        now,
      );
    // The toast went with the editor, and whoever opens it again has not seen the wait.
    return isAbsence && session.state === 'waiting' ? { ...session, alerted: false, unread: true } : session;
  });
  // Heartbeats are not saved, but the end of a lease would have been.
  return state.leases
    .filter((lease) => !isAbsence && isLive(lease, latest.at))
    .reduce<HubState>((next, lease) => holdLease(next, lease, now), {
      ...state,
      sessions: { ...state.sessions, live },
    });
}

/** The state on disk has only the time of a session's last words. */
function withSaidBack(session: Session, handedOver: Saved | undefined, pastTurns: PastWords[]): Session {
  const { agent, id, said, saidAt } = session;
  if (said || saidAt === undefined) return session;
  const twin = handedOver?.state.sessions.live[sessionKey(agent, id)];
  const past = pastTurns.find((turn) => turn.said && turn.agent === agent && turn.session === id);
  return { ...session, said: (twin?.saidAt === saidAt ? twin.said : undefined) ?? past?.said };
}

/** With no hub, the edit that would have ended the verdict is not kept. */
export function withoutPassedTests(session: Session): Session {
  return session.tests?.verdict === 'passed' ? { ...session, tests: undefined } : session;
}
