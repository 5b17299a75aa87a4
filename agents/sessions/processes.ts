import { type AgentEvent, RUN_AGENT } from './event';
import { findParent } from './family';
import { closeSession, presumeClosed, updateSession } from './reducer';
import { sessionKey } from './session';
import type { AgentProcess, Sessions } from './types';

/** What follows for the sessions once one's process is known. */

interface Found {
  event: AgentEvent;
  process: AgentProcess;
  /** The windows' own processes. They run chats and start agents' panels, which are no tools of those chats. */
  editors: number[];
}

export function attachProcess(state: Sessions, { event, process, editors }: Found, now: number): Sessions {
  const key = sessionKey(event.agent, event.session);
  // A tool may have started a daemon for its own run. The sessions that join it later are not that tool's.
  const hasJoined =
    process.shared &&
    Object.entries(state.live).some(
      ([other, session]) => other !== key && session.process?.pid === process.pid,
    );
  const ancestors = hasJoined ? [] : process.lineage.slice(process.lineage.indexOf(process.pid) + 1);
  const next = updateSession(state, key, now, (session) => {
    const known = session.process?.pid === process.pid ? session.parent : undefined;
    const parent =
      known ??
      findParent(
        state,
        ancestors.filter((pid) => !editors.includes(pid)),
      );
    // A background job may descend from the agent that happened to start its daemon.
    const standsAlone = parent === key || session.job !== undefined || session.agent === RUN_AGENT;
    return { ...session, process, parent: standsAlone ? undefined : parent };
  });
  return event.kind === 'session-start' && key in state.live
    ? withoutReplaced(next, event, process, now)
    : next;
}

/** A new conversation takes the place of its process's earlier ones: all after a clear, else those that are over and seen. */
function withoutReplaced(state: Sessions, event: AgentEvent, process: AgentProcess, now: number): Sessions {
  const earlier = Object.entries(state.live).filter(
    ([, other]) =>
      other.agent === event.agent && other.id !== event.session && other.process?.pid === process.pid,
  );
  const isCleared = event.origin === 'cleared';
  if (process.shared) {
    // A Codex plan that is carried out in a new conversation leaves no word in the old one.
    const [plan, another] = earlier.filter(
      ([, other]) => other.project === event.project && other.waits[0]?.reason === 'plan',
    );
    return isCleared && plan && !another ? presumeClosed(state, plan[0], now) : state;
  }
  return earlier.reduce((next, [key, { phase, unread }]) => {
    if (isCleared) return closeSession(next, key, now);
    return phase !== 'active' && !unread ? presumeClosed(next, key, now) : next;
  }, state);
}
