import { TEST_SESSION_PREFIX } from '../../../agents/launcher/hook-wire';
import { findAgent } from '../../../agents/registry';
import type { AgentEvent } from '../../../agents/sessions/event';
import { attachProcess, forTopSession, reduce } from '../../../agents/sessions/reducer';
import { sessionKey } from '../../../agents/sessions/session';
import { hasFailed } from '../../../agents/sessions/status';
import { withReaction } from './cues';
import type { Ancestor, EventInput, Stepped } from './io';
import { statusRequestOf } from './probing';
import { withSessions } from './session-changes';
import type { HubState } from './state';

/** What may stand between an agent and its hook. */
const GO_BETWEEN = /^-?(?:(?:ba|da|z|k|a|fi)?sh|env|timeout|openpets|cmd|pwsh|powershell)$/i;
const MULTIPLEXER = /^(?:tmux|screen|zellij|sshd)\b/i;

export function hearEvent(state: HubState, input: EventInput, now: number): Stepped {
  const event = forTopSession(state.sessions, input.event);
  if (event.session.startsWith(TEST_SESSION_PREFIX))
    return { state: { ...state, lastTestEvent: event.session }, effects: [] };
  const session = state.sessions.live[sessionKey(event.agent, event.session)];
  if (session?.phase !== 'active' || (event.kind !== 'turn-end' && event.kind !== 'session-end'))
    return applyEvent(state, event, now, input.hookPid);

  // Gemini and Codex end a failed turn with the same hooks as a good one, and only their logs tell the two apart.
  const request = statusRequestOf(session);
  if (request && !input.status) return { state, effects: [{ type: 'read-status', request, input }] };
  const end: AgentEvent = hasFailed(session, input.status?.reading) ? { ...event, outcome: 'error' } : event;
  // Without a UI, Codex and Copilot leave as soon as the model fails. The error is still shown.
  const takesTurnAlong = end.kind === 'session-end' && end.outcome;
  return applyEvent(
    takesTurnAlong ? applyEvent(state, { ...end, kind: 'turn-end' }, now).state : state,
    end,
    now,
  );
}

function applyEvent(before: HubState, event: AgentEvent, now: number, hookPid?: number): Stepped {
  const key = sessionKey(event.agent, event.session);
  const known = before.sessions.live[key];
  const heard = heardFrom(withSessions(before, reduce(before.sessions, event, now), now), event.agent, now);
  if (!(key in heard.sessions.live)) return { state: heard, effects: [] };
  const greets = !known && event.kind === 'session-start' && event.origin !== 'resumed';
  const state = greets
    ? { ...heard, cues: withReaction(heard.cues, { session: key }, 'waving', now, 'greeting') }
    : heard;
  // A session can be resumed in another process.
  const mayHaveMoved = !known || event.kind === 'session-start' || event.kind === 'turn-start';
  if (!mayHaveMoved || !(hookPid ?? event.pid)) return { state, effects: [] };
  const isRepeat = event.kind === 'turn-start' && known?.process !== undefined;
  return { state, effects: [{ type: 'trace', event, hookPid, isRepeat }] };
}

export function heardFrom(state: HubState, agent: string, now: number): HubState {
  return { ...state, lastEvents: { ...state.lastEvents, [agent]: now } };
}

/** The agent is the first ancestor of a hook that is not just a shell. A daemon is told by its lack of a terminal. */
export function withTracedProcess(
  state: HubState,
  event: AgentEvent,
  lineage: Ancestor[],
  now: number,
): HubState {
  const agent = lineage.find(({ name }) => !GO_BETWEEN.test(name));
  if (!agent || agent.pid <= 1) return state;
  const shared = findAgent(event.agent)?.sharesProcess === true && agent.hasTerminal === false;
  const found = {
    pid: agent.pid,
    startedAt: agent.startedAt,
    lineage: lineage.map(({ pid }) => pid),
    shared,
    host: shared
      ? undefined
      : lineage.map(({ name }) => MULTIPLEXER.exec(name)?.[0].toLowerCase()).find(Boolean),
  };
  return withSessions(state, attachProcess(state.sessions, event, found, now), now);
}
