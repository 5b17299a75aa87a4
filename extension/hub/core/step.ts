import { findAgent } from '../../../agents/registry';
import { applyChildProcesses } from '../../../agents/sessions/approvals';
import { cleanName } from '../../../agents/sessions/clean-name';
import { RUN_AGENT } from '../../../agents/sessions/event';
import { withNaming } from '../../../agents/sessions/names';
import { advance, nextChangeAt } from '../../../agents/sessions/time';
import type { Session } from '../../../agents/sessions/types';
import { markSeen, takeAlerts, withoutPastSnooze } from './alerts';
import { withoutPastCues } from './cues';
import { takeDetails, withDetails } from './details';
import { heardFrom, hearEvent, hearHeadless, withDropped } from './events';
import type { Effect, Input, Stepped } from './io';
import { beginJump, finishJump, tell } from './jumps';
import { findLease, holdLease, isLive, nextLeaseEndAfter, releaseLease } from './leases';
import { namedSessions } from './naming';
import { hearNote } from './notes';
import { perform } from './perform';
import { nextProbeAt, takeProbes, withProbeResults, withSuspendedProcesses } from './probing';
import { takePushes } from './pushes';
import { withLateSpeech, withNothingSaid, withSaidRead } from './said';
import { withSession, withSessions } from './session-changes';
import type { HubState } from './state';
import { withTracedProcess } from './tracing';
import { withTracedEnd } from './untold-turns';
import { withoutWindow, withReport } from './windows';

/** The first change goes out at once; a burst is gathered, for longer as the view grows. */
const PUBLISH_GAP_MS = 20;
const PUBLISH_GAP_PER_SESSION_MS = 2;

/**
 * Every rule of the hub. It reads no clock and does no I/O: what it needs done, it returns as effects. An input that
 * changes something asks for a tick, and only a tick lets time pass, alerts and publishes.
 */
export function step(before: HubState, input: Input, now: number): Stepped {
  const { state, effects } = input.type === 'tick' ? tick(before, now) : applyAndWake(before, input, now);
  if (state.turnNews.length === 0) return { state, effects };
  // Before the other effects, some of which are answered at once with further steps.
  return { state: { ...state, turnNews: [] }, effects: [...state.turnNews, ...effects] };
}

function applyAndWake(before: HubState, input: Exclude<Input, { type: 'tick' }>, now: number): Stepped {
  const { state, effects } = apply(before, input, now);
  const isHeartbeat = input.type === 'hold-lease' && isLive(findLease(before, input.lease), now);
  if (state === before || isHeartbeat || before.needsPublish) return { state, effects };
  const gap = PUBLISH_GAP_MS + PUBLISH_GAP_PER_SESSION_MS * Object.keys(state.sessions.live).length;
  const inMs = Math.min(gap, Math.max(0, state.publishedAt + gap - now));
  return { state: { ...state, needsPublish: true }, effects: [{ type: 'wake', inMs }, ...effects] };
}

function apply(state: HubState, input: Exclude<Input, { type: 'tick' }>, now: number): Stepped {
  const just = (next: HubState, ...effects: Effect[]): Stepped => ({ state: next, effects });
  switch (input.type) {
    case 'event':
      return hearEvent(state, input, now);
    case 'note':
      return hearNote(state, input, now);
    case 'traced':
      return just(
        input.event.kind === 'session-end'
          ? withTracedEnd(state, input)
          : withTracedProcess(state, input, now),
      );
    case 'dropped':
      return just(withDropped(state, input.cause, input.count, now));
    case 'suspended':
      return just(withSuspendedProcesses(state, input.processes, now));
    case 'probed':
      return just(withProbeResults(state, input.results, now));
    case 'headless':
      return hearHeadless(state, input.session, now);
    case 'details':
      return just(withDetails(state, input.found, now));
    case 'child-processes':
      return just(
        withSession(state, input.session, now, (session) =>
          applyChildProcesses(session, input.found, state.sessions, now),
        ),
      );
    case 'perform':
      return perform(state, input, now);
    case 'late-speech':
      return just(withLateSpeech(state, input));
    case 'heard-from':
      return just(heardFrom(state, input.agent, now));
    case 'hold-lease':
      return just(holdLease(state, input.lease, now));
    case 'release-lease':
      return just(releaseLease(state, input.id));
    case 'report':
      return just(withSaidRead(withReport(state, input.report, now), now));
    case 'window-left':
      return just(withoutWindow(state, input.window));
    case 'snooze':
      return just({ ...state, snoozedUntil: input.until });
    case 'dismiss':
      return just(withSession(state, input.session, now, (session) => dismiss(session, input.state)));
    case 'mark-read':
      return just(markSeen(state, input.session, now));
    case 'rename':
      return just(
        withSession(state, input.session, now, (session) =>
          withNaming(session, 'renamed', cleanName(input.name)),
        ),
      );
    case 'reveal':
      return beginJump(state, input, now);
    case 'clients':
      return finishJump(state, input.jump, input.clients, now);
    case 'not-reached':
      return tell(state, input.from, input);
    case 'records-changed':
      return just({ ...state });
    case 'history-cleared':
      return just(withNothingSaid(state, now));
    case 'edited':
      return just(state, input);
    case 'pets-changed':
      // The pets are on disk, outside the state, but the view names them.
      return just({ ...state }, { type: 'send', notice: input });
  }
}

/** `shown` is the state that the user saw. A wait that has begun since is not dismissed with it. */
function dismiss(session: Session, shown = session.state): Session {
  return session.state === 'waiting' && shown !== 'waiting' ? session : { ...session, dismissed: true };
}

const reportsEveryEnd = (agent: string): boolean =>
  agent === RUN_AGENT || findAgent(agent)?.reportsEveryEnd === true;

function tick(before: HubState, now: number): Stepped {
  const hearing = { reportsEveryEnd, since: Math.min(now, before.startedAt) };
  const advanced = withSessions(before, advance(before.sessions, now, hearing), now);
  // Not sooner, so that a new session has been traced and described by now.
  const named =
    before.needsPublish || advanced !== before
      ? withSessions(advanced, namedSessions(advanced, now), now)
      : before;
  const aged = withoutPastSnooze(withoutPastCues(named, now), now);
  const alerts = takeAlerts(aged, now);
  const pushes = takePushes(alerts.state, now);
  const needsPublish =
    before.needsPublish || pushes.state !== before || nextLeaseEndAfter(before, before.publishedAt) <= now;
  const details = takeDetails(pushes.state, now);
  const probes = takeProbes(details.state, now);
  const state = needsPublish ? { ...probes.state, needsPublish: false, publishedAt: now } : probes.state;
  const next = Math.min(
    nextChangeAt(state.sessions, hearing),
    alerts.nextAt,
    pushes.nextAt,
    state.snoozedUntil ?? Number.POSITIVE_INFINITY,
    nextLeaseEndAfter(state, now),
    nextProbeAt(state),
    ...state.cues.map(({ at, ms }) => at + ms),
  );
  // An alert follows the view that has its row, and the probes' answers may ask for an earlier tick.
  const publish: Effect[] = needsPublish ? [{ type: 'publish' }] : [];
  return {
    state,
    effects: [
      { type: 'wake', inMs: next - now },
      ...publish,
      ...alerts.effects,
      ...pushes.effects,
      ...details.effects,
      ...probes.effects,
    ],
  };
}
