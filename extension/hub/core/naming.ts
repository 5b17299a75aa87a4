import { findAgent } from '../../../agents/registry';
import { cleanName } from '../../../agents/sessions/clean-name';
import { reclaimed, usedNamesAfter, withLabels, withNaming } from '../../../agents/sessions/names';
import { presumeClosed, updateSession } from '../../../agents/sessions/reducer';
import type { Session, Sessions } from '../../../agents/sessions/types';
import { HOUR, SECOND } from '../../../pets/base/clock';
import type { TerminalReport } from '../protocol';
import { isSureOf, placesOf } from './placement';
import type { HubState } from './state';

/** A slow system takes this long to trace a new conversation, and only then is the one before it closed. */
const TRACE_MS = 10 * SECOND;
/** Copilot's next conversation only starts with a prompt. Much later, the process id may be another program's. */
const INHERITS_MS = HOUR;

/** Brings every name up to date. The same sessions when none changes. */
export function namedSessions(state: Pick<HubState, 'sessions' | 'windows'>, now: number): Sessions {
  const places = placesOf(state);
  const terminals = new Map(state.windows.flatMap((window) => window.terminals.map((one) => [one.pid, one])));
  let { sessions } = state;
  for (const [key, session] of Object.entries(sessions.live)) {
    if (session.hasEnded || session.parent) continue;
    const pid = places.get(key)?.terminal;
    const terminal =
      pid !== undefined && isSureOf(pid, session, state.windows) ? terminals.get(pid) : undefined;
    const owner = ownerOf(session, terminal);
    if (owner && !session.naming?.owner) sessions = withInheritedName(sessions, key, owner, now);
    sessions = updateSession(sessions, key, now, (known) => {
      const owned = withNaming(known, 'owner', owner ?? known.naming?.owner);
      return terminal?.name === undefined ? owned : withNaming(owned, 'terminal', cleanName(terminal.name));
    });
  }
  return withLabels(sessions, now);
}

function ownerOf(
  { agent, process, reportedPid }: Session,
  terminal: TerminalReport | undefined,
): string | undefined {
  const isOwn = process ? !process.shared : !findAgent(agent)?.sharesProcess;
  const pid = isOwn && (process?.pid ?? reportedPid);
  if (pid) return `${agent} process ${pid}`;
  return terminal?.agent && `${agent} terminal ${terminal.pid} ${terminal.agent.since}`;
}

/** After `/clear` the agent has a new session, but to the user it is the same one. */
function withInheritedName(before: Sessions, key: string, owner: string, now: number): Sessions {
  const heir = before.live[key];
  if (!heir || heir.origin === 'resumed') return before;
  // Codex's daemon never says that the cleared conversation is over.
  const [cleared] =
    Object.entries(before.live).find(
      ([, { naming, phase }]) => heir.origin === 'cleared' && naming?.owner === owner && phase !== 'active',
    ) ?? [];
  const state = cleared ? presumeClosed(before, cleared, now) : before;
  const earlier = state.closed.findLast(
    (closed) =>
      closed.naming?.owner === owner &&
      !(closed.key in state.live) &&
      (closed.key === cleared || (closed.at < heir.openedAt + TRACE_MS && closed.at > now - INHERITS_MS)),
  );
  if (!earlier?.naming) return state;
  const naming = {
    ...reclaimed(state, earlier.naming),
    renamed: heir.naming?.renamed ?? earlier.naming.renamed,
    given: heir.naming?.given ?? earlier.naming.given,
  };
  const closed = state.closed.map((other) => (other === earlier ? { ...other, naming: undefined } : other));
  // It may have shown a name of its own meanwhile.
  const usedNames = usedNamesAfter(state, heir.naming, now);
  return updateSession({ ...state, closed, usedNames }, key, now, (session) => ({ ...session, naming }));
}
