import {
  cutOffRecordOf,
  type TurnRecord,
  turnIdOf,
  turnRecordOf,
} from '../../../agents/sessions/turn-record';
import type { Session, Sessions } from '../../../agents/sessions/types';
import { SECOND } from '../../../pets/base/clock';
import { namedSessions } from './naming';
import type { HubState, TurnNews } from './state';

/** An end that a new hub finds this soon has happened before it started. */
const FIRST_LOOK_MS = 3 * SECOND;

/** What a change of sessions means for their turns. The history and turn review follow nothing else. */
export function turnNewsOf(before: HubState, after: Sessions, now: number): TurnNews[] {
  const [earlier, later] = [before.sessions.live, after.live];
  const news: TurnNews[] = [];
  const tell = (key: string, session: Session, is: TurnNews['is'], turn: TurnRecord | undefined): void => {
    if (turn) news.push({ type: 'turn', is, key, turn, parent: session.parent });
  };
  for (const [key, session] of changedAmong(earlier, later)) {
    const next = later[key];
    const goesOn = next && turnIdOf(next) === turnIdOf(session) && !next.isUnrecorded;
    if (goesOn) continue;
    // One that came and went between two ticks, as those from the inbox do, has no name yet.
    const named =
      next || session.naming?.automatic ? session : (namedSessions(before, now).live[key] ?? session);
    if (session.phase === 'active')
      tell(key, session, 'over', cutOff(named, howItEnded(before, after, key, now), now));
    else if (named !== session) tell(key, session, 'changed', turnRecordOf(named));
  }
  for (const [key, session] of changedAmong(later, earlier)) {
    const known = earlier[key];
    const turn = turnRecordOf(session);
    if (!turn) continue;
    const told = known && turnRecordOf(known);
    const wasRunning = told?.id === turn.id ? !told.outcome : undefined;
    if (wasRunning !== !turn.outcome) tell(key, session, turn.outcome ? 'over' : 'begun', turn);
    else if (known?.parent !== session.parent || JSON.stringify(told) !== JSON.stringify(turn))
      tell(key, session, 'changed', turn);
  }
  return news;
}

/** Nearly every step changes one session of many. */
function changedAmong(sessions: Sessions['live'], others: Sessions['live']): [string, Session][] {
  const changed: [string, Session][] = [];
  for (const key in sessions) {
    const session = sessions[key];
    if (session && session !== others[key]) changed.push([key, session]);
  }
  return changed;
}

/** For a process that is found gone: it went while no hub ran. */
export function wasUnwatched({ startedAt }: HubState, { lastEventAt }: Session, now: number): boolean {
  return lastEventAt < startedAt && now >= startedAt && now < startedAt + FIRST_LOOK_MS;
}

type Ending = 'quit' | 'next-turn' | 'unseen';

function howItEnded(before: HubState, after: Sessions, key: string, now: number): Ending {
  const [session, next] = [before.sessions.live[key], after.live[key]];
  if (next) return next.phase === 'active' ? 'next-turn' : 'unseen';
  const isInferred = after.closed.find((closed) => closed.key === key)?.isInferred;
  return isInferred || (session && wasUnwatched(before, session, now)) ? 'unseen' : 'quit';
}

function cutOff(session: Session, ending: Ending, now: number): TurnRecord | undefined {
  const { stop, waits, lastEventAt } = session;
  // It had reported success. Only the hold was left, or the question that Codex asks about its plan.
  if (stop)
    return cutOffRecordOf(session, 'success', waits.length > 0 && ending !== 'unseen' ? now : stop.at);
  return ending === 'quit'
    ? cutOffRecordOf(session, 'interrupted', now)
    : cutOffRecordOf(session, 'unknown', lastEventAt);
}
