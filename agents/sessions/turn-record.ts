import { knownOf } from '../../pets/base/json';
import type { SafeSpeech } from '../../pets/speech/speech';
import { FAILURES, type Failure, VERDICTS, type Verdict, WAIT_REASONS, type WaitReason } from './event';
import { labelOf } from './names';
import { sessionKey, turnMarkOf, withWaitTallied } from './session';
import type { Session } from './types';

/** `unknown` is a turn whose end nobody saw. */
export const TURN_OUTCOMES = ['success', 'error', 'interrupted', 'unknown'] as const;
export type TurnOutcome = (typeof TURN_OUTCOMES)[number];

/** All that is told of one turn once its session has moved on. */
export interface TurnRecord {
  /** The same from a turn's start to its end, and no other turn's. */
  id: string;
  agent: string;
  /** The agent's own id for the session. */
  session: string;
  label: string;
  /** Where the session was started. */
  project?: string;
  /** Where it worked. */
  cwd?: string;
  branch?: string;
  /** It tells which of the user's config folders the agent had. */
  statusPath?: string;
  startedAt: number;
  /** Both are absent while it runs. With an unknown outcome, this is the last that was heard of it. */
  endedAt?: number;
  outcome?: TurnOutcome;
  failure?: Failure;
  tests?: Verdict;
  /** Of all its waits that are over. `waits` has only the last few. */
  waitedMs: number;
  waits: { reason?: WaitReason; at: number; ms: number }[];
  said?: SafeSpeech;
}

export function turnIdOf(session: Session): string {
  return `${sessionKey(session.agent, session.id)}@${turnMarkOf(session)}`;
}

/** Of its current or last turn. Undefined before the first, and for what is no turn. */
export function turnRecordOf(session: Session): TurnRecord | undefined {
  const { phase, turnStartedAt, turnEndedAt, tests, pastWaits } = session;
  const isOver = phase !== 'active';
  if (session.isUnrecorded || (isOver && turnEndedAt === undefined)) return undefined;
  const atRest = session.willGoOn ? 'success' : 'interrupted';
  const outcome = phase === 'idle' ? atRest : (knownOf(TURN_OUTCOMES, phase) ?? 'unknown');
  const tally = pastWaits?.turn === turnMarkOf(session) ? pastWaits : undefined;
  return {
    id: turnIdOf(session),
    agent: session.agent,
    session: session.id,
    label: labelOf(session),
    project: session.project,
    cwd: session.cwd ?? session.project,
    branch: session.checkout?.branch,
    statusPath: session.statusPath,
    startedAt: turnStartedAt,
    endedAt: isOver ? turnEndedAt : undefined,
    outcome: isOver ? outcome : undefined,
    failure: phase === 'error' ? knownOf(FAILURES, session.failure) : undefined,
    tests: tests && tests.at >= turnStartedAt ? knownOf(VERDICTS, tests.verdict) : undefined,
    waitedMs: tally?.ms ?? 0,
    waits: (tally?.last ?? []).map(({ reason, at, ms }) => ({
      reason: knownOf(WAIT_REASONS, reason),
      at,
      ms,
    })),
    said: (session.saidAt ?? turnStartedAt) >= turnStartedAt ? session.said : undefined,
  };
}

/** For a turn that was still running when its session closed or began another. */
export function cutOffRecordOf(
  session: Session,
  outcome: TurnOutcome,
  endedAt: number,
): TurnRecord | undefined {
  const record = turnRecordOf(withWaitTallied(session, session, endedAt));
  return record && { ...record, outcome, endedAt: Math.max(endedAt, record.startedAt) };
}
