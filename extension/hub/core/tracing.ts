import { findAgent } from '../../../agents/registry';
import type { AgentEvent } from '../../../agents/sessions/event';
import { attachProcess } from '../../../agents/sessions/processes';
import { sessionKey } from '../../../agents/sessions/session';
import type { AgentProcess } from '../../../agents/sessions/types';
import type { Ancestor, TracedInput } from './io';
import { withSession, withSessions } from './session-changes';
import type { HubState } from './state';

/** From a hook's ancestors to its agent's process. */

const GO_BETWEEN = /^-?(?:(?:ba|da|z|k|a|fi)?sh|env|timeout|openpets|cmd|pwsh|powershell)$/i;
const MULTIPLEXER = /^(?:tmux|screen|zellij|sshd)\b/i;

/** Whether a program may stand between an agent and its hook. */
export function isGoBetween(name: string): boolean {
  return GO_BETWEEN.test(name);
}

/** The agent is the first ancestor of a hook that is not just a shell. A daemon is told by its lack of a terminal. */
export function agentProcessOf(agent: string, lineage: Ancestor[]): AgentProcess | undefined {
  const found = lineage.find(({ name }) => !isGoBetween(name));
  if (!found || found.pid <= 1) return undefined;
  const shared = findAgent(agent)?.sharesProcess === true && found.hasTerminal === false;
  return {
    pid: found.pid,
    startedAt: found.startedAt,
    lineage: lineage.map(({ pid }) => pid),
    shared,
    host: shared
      ? undefined
      : lineage.map(({ name }) => MULTIPLEXER.exec(name)?.[0].toLowerCase()).find(Boolean),
  };
}

/**
 * An event from the inbox may be hours old, and its session resumed elsewhere. The process that it names stands in until
 * it is traced, so that the row is neither forgotten for its age nor closed with an earlier process.
 */
export function withNamedProcess(
  state: HubState,
  { agent, session, pid }: AgentEvent,
  now: number,
): HubState {
  return withSession(state, sessionKey(agent, session), now, (known) =>
    pid === undefined || pid === known.process?.pid
      ? known
      : { ...known, process: { pid, lineage: [], shared: false }, parent: undefined },
  );
}

export function withTracedProcess(state: HubState, { event, lineage }: TracedInput, now: number): HubState {
  const found = agentProcessOf(event.agent, lineage);
  return found ? withProcess(state, event, found, now) : state;
}

export function withProcess(
  state: HubState,
  event: AgentEvent,
  process: AgentProcess,
  now: number,
): HubState {
  const editors = state.windows.map(({ pid }) => pid);
  return withSessions(state, attachProcess(state.sessions, { event, process, editors }, now), now);
}
