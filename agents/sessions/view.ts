import { knownOf } from '../../pets/base/json';
import { isBusy, isOneShot, type Reaction } from '../../pets/reactions';
import type { SafeSpeech } from '../../pets/speech/speech';
import { subjectOf } from './calls';
import {
  type ApprovalSubject,
  FAILURES,
  type Failure,
  VERDICTS,
  type Verdict,
  WAIT_REASONS,
  type WaitReason,
} from './event';
import { knownState, openWaits } from './session';
import { turnIdOf } from './turn-record';
import type { AgentProcess, Session } from './types';

export interface Place {
  window: string;
  /** The process id of a terminal's shell. */
  terminal?: number;
}

export const PLACE_KINDS = ['terminal', 'tmux', 'background', 'panel', 'elsewhere'] as const;
export type PlaceKind = (typeof PLACE_KINDS)[number];

/** All that windows and `openpets status` know of a session. */
export interface SessionView {
  key: string;
  agent: string;
  id: string;
  label: string;
  /** Absent in a window that does not know its hub's word for it. */
  state?: Reaction;
  since: number;
  /** With this, the state is only the last that was known, and a wait is no longer claimed. */
  noNewsSince?: number;
  /** Its process is stopped, as after Ctrl+Z. */
  suspended?: boolean;
  unread: boolean;
  /** Of a wait or an error. */
  reason?: WaitReason | Failure;
  /** Of an approval. */
  subject?: ApprovalSubject;
  /** Its last turn, once it has had one. */
  turn?: { id?: string; startedAt: number; endedAt?: number };
  cwd?: string;
  branch?: string;
  said?: SafeSpeech;
  isSaidUnread?: boolean;
  isHeadless?: boolean;
  hasEnded?: boolean;
  subagents: number;
  tests?: Verdict;
  isContextFull?: boolean;
  pet: string;
  /** Why it has another pet than the one asked for. */
  fallbackReason?: string;
  /** Absent while no window is attached. */
  place?: Place;
  placeKind?: PlaceKind;
  process?: Omit<AgentProcess, 'startedAt'>;
}

/** The part of a view that takes more than the session itself to know. */
type Surroundings = Pick<SessionView, 'key' | 'label' | 'pet' | 'fallbackReason' | 'place' | 'placeKind'> & {
  /** The agents that its tools are running. */
  nested: number;
};

export function sessionViewOf(
  session: Session,
  { nested, ...surroundings }: Surroundings,
): SessionView & { state: Reaction } {
  const { agent, id, since, unread, silent, suspended, process, said, isHeadless, hasEnded } = session;
  const { phase, turnStartedAt: startedAt, turnEndedAt: endedAt } = session;
  const state = knownState(session);
  return {
    ...surroundings,
    agent,
    id,
    state,
    since,
    noNewsSince: silent ? session.lastEventAt : undefined,
    suspended,
    unread,
    ...reasonOf(session, state),
    turn:
      phase === 'active' || endedAt !== undefined
        ? { id: session.isUnrecorded ? undefined : turnIdOf(session), startedAt, endedAt }
        : undefined,
    cwd: session.cwd ?? session.project,
    branch: session.checkout?.branch,
    said,
    isSaidUnread: said && session.isSaidUnread ? true : undefined,
    isHeadless,
    hasEnded,
    subagents: session.children.length + nested,
    tests: knownOf(VERDICTS, session.tests?.verdict),
    isContextFull: hasEnded ? undefined : session.isContextFull,
    process: process && {
      pid: process.pid,
      lineage: process.lineage,
      shared: process.shared,
      host: process.host,
    },
  };
}

function reasonOf(session: Session, state: Reaction): Pick<SessionView, 'reason' | 'subject'> {
  if (state === 'error') return { reason: knownOf(FAILURES, session.failure) ?? 'other' };
  const [wait] = openWaits(session);
  if (state !== 'waiting' || !wait) return {};
  const reason = knownOf(WAIT_REASONS, wait.reason);
  return { reason, subject: reason === 'approval' ? subjectOf(session, wait) : undefined };
}

/** For lists: waits, then what is unread, each oldest first. The rest keep their places while they work. */
export function inListOrder(sessions: Record<string, Session>): [string, Session][] {
  const rank = (session: Session): number => (knownState(session) === 'waiting' ? 0 : session.unread ? 1 : 2);
  return Object.entries(sessions).sort(
    ([, a], [, b]) => rank(a) - rank(b) || (rank(a) < 2 ? a.since - b.since : a.openedAt - b.openedAt),
  );
}

/** A result that has been seen, and work of which there is no news, ask nothing of the pet. */
export function stateForPet({ state = 'idle', unread, noNewsSince }: SessionView): Reaction {
  return noNewsSince !== undefined || (isOneShot(state) && !unread) ? 'idle' : state;
}

/** The agent is done, but the work is not. */
export function endedOnFailingTests({ state, tests }: { state?: string; tests?: string }): boolean {
  return state === 'success' && tests === 'failed';
}

/** For a pet, which shows one state at a time. */
export function urgencyOf(state: Reaction): number {
  if (state === 'waiting') return 4;
  if (state === 'error') return 3;
  return isBusy(state) ? 2 : Number(state !== 'idle');
}
