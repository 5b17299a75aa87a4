import { GO_BETWEENS } from '../../../agents/launcher/hook-wire';
import { findAgent } from '../../../agents/registry';
import type { AgentEvent } from '../../../agents/sessions/event';
import { attachProcess } from '../../../agents/sessions/processes';
import { sessionKey } from '../../../agents/sessions/session';
import type { AgentProcess } from '../../../agents/sessions/types';
import type { Ancestor, Left, TracedInput } from './io';
import { withProbeResults } from './probing';
import { withSession, withSessions } from './session-changes';
import type { HubState } from './state';

/** From a hook's ancestors to its agent's process. */

/** `ps` gives whole seconds, and clocks are coarse. */
const BIRTH_MARGIN_MS = 1000;
const MULTIPLEXER = /^(?:tmux|screen|zellij|sshd)\b/i;

/** The first ancestor of a hook that is not just a shell. */
export function agentProcessAmong<T extends Ancestor>(lineage: T[]): T | undefined {
  return lineage.find(({ name }) => !GO_BETWEENS.includes(name.toLowerCase().replace(/^-/, '')));
}

/** A daemon is told by its lack of a terminal. */
export function agentProcessOf(agent: string, lineage: Ancestor[]): AgentProcess | undefined {
  const found = agentProcessAmong(lineage);
  if (!found || found.pid <= 1) return undefined;
  const shared = findAgent(agent)?.sharesProcess === true && found.hasTerminal === false;
  const top = lineage.at(-1);
  return {
    pid: found.pid,
    startedAt: found.startedAt,
    bornAt: found.bornAt,
    isCutOff: (top?.hasTerminal === undefined && /^(?:ba)?sh$/.test(top?.name ?? '')) || undefined,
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

export function withTracedProcess(
  state: HubState,
  { event, lineage, left }: TracedInput,
  now: number,
): HubState {
  const session = sessionKey(event.agent, event.session);
  if (left && lineage[0] && hasInheritedId(lineage[0], left))
    return state.sessions.live[session]?.process?.pid === event.pid
      ? withProbeResults(state, [{ session, isGone: true }], now)
      : state;
  const found = agentProcessOf(event.agent, lineage);
  if (!found) return state;
  // Windows does not tell who has a terminal, but what a window's own process has started has none.
  const isPanel =
    findAgent(event.agent)?.sharesProcess === true &&
    lineage.some(
      ({ pid, hasTerminal }) =>
        hasTerminal === undefined && state.windows.some((window) => window.pid === pid),
    );
  return withProcess(state, event, isPanel ? { ...found, shared: true } : found, now);
}

/** The process that left the event has ended, and this one got its id. */
function hasInheritedId({ startedAt, bornAt = 0 }: Ancestor, left: Left): boolean {
  return left.startedAt ? left.startedAt !== startedAt : bornAt > left.at + BIRTH_MARGIN_MS;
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
