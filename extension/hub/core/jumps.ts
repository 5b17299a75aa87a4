import type { Session } from '../../../agents/sessions/types';
import type { Jump, Notice, NotReached, Reveal } from '../protocol';
import { markSeen } from './alerts';
import type { Clients, ClientsRequest, Stepped } from './io';
import { placeCaller, placeKindOf, placesOf } from './placement';
import type { HubState } from './state';

/** The way from "go to this session" to the window that can show it. That window marks it read once it has. */

export function beginJump(state: HubState, { session: key, from }: Jump, now: number): Stepped {
  const [jump, session, place] = [{ session: key, from }, state.sessions.live[key], placesOf(state).get(key)];
  if (!session || !place) return { state, effects: [] };
  const kind = placeKindOf(session, place, state.windows);
  const isInDaemon =
    session.process?.shared && kind !== 'panel' && session.openedIn !== (place.terminal ?? 0);
  // A client can attach and leave at any time, so it is only looked for now.
  return kind === 'tmux' || kind === 'background' || isInDaemon
    ? { state, effects: [{ type: 'find-clients', request: clientsRequestOf(state, session), jump }] }
    : finishJump(state, jump, { attached: [] }, now);
}

/** Where an ended session ran, another may by now have a dialog open. */
function successorsOf({ sessions }: HubState, { hasEnded }: Session): [string, Session][] {
  return hasEnded ? Object.entries(sessions.live).filter(([, other]) => !other.hasEnded) : [];
}

function clientsRequestOf(state: HubState, session: Session): ClientsRequest {
  const { agent, id, project, process, job, naming, tmuxSocket } = session;
  const others = Object.values(state.sessions.live).map((other) => other.tmuxSocket);
  return {
    agent,
    project,
    process,
    jobNames: job === undefined ? undefined : [job, id, ...(naming?.given ? [naming.given] : [])],
    sockets: [...new Set([tmuxSocket, undefined, ...others])],
    takenPanes: successorsOf(state, session).flatMap(([, other]) => other.process?.lineage ?? []),
  };
}

export function finishJump(state: HubState, jump: Jump, { attached, pane }: Clients, now: number): Stepped {
  const places = placesOf(state);
  const [session, place] = [state.sessions.live[jump.session], places.get(jump.session)];
  const giveUp = (cause?: Partial<NotReached>): Stepped =>
    tell(state, jump.from, { type: 'not-reached', session: jump.session, ...cause });
  if (!session || !place) return giveUp();
  const ours = attached
    .map((client) => ({ ...placeCaller(client, state.windows), pane: client.pane }))
    .filter(({ terminal }) => terminal !== undefined);
  const { window, ...way } = ours.find((client) => client.window === jump.from) ?? ours[0] ?? {};
  const hasTerminal = place.terminal !== undefined;
  const wasOpenedThere = ours.some(({ terminal }) => terminal === session.openedIn);
  if (pane && hasTerminal && !wasOpenedThere) return giveUp({ maybeAt: pane.address });
  if (window) return sendTo(state, window, { type: 'reveal', ...jump, ...way }, now);
  const { job: id, statusPath = '' } = session;
  if (jump.from !== undefined && (pane || id)) return giveUp(id ? { job: { id, statusPath } } : { pane });
  const isTaken =
    hasTerminal && successorsOf(state, session).some(([key]) => places.get(key)?.terminal === place.terminal);
  return isTaken ? giveUp() : sendTo(state, place.window, { type: 'reveal', ...jump }, now);
}

function sendTo(state: HubState, id: string, notice: Reveal, now: number): Stepped {
  const window = state.windows.find((known) => known.id === id);
  if (!window || window.confirmsJumps) return tell(state, id, notice);
  // A window of 0.1.0 does not say how it went.
  const { session, from = id } = notice;
  const { effects } = tell(state, id, notice);
  return window.canRaise || from === id
    ? { state: markSeen(state, session, now), effects }
    : {
        state,
        effects: [
          ...effects,
          ...tell(state, from, { type: 'not-reached', session, window: window.name }).effects,
        ],
      };
}

export function tell(state: HubState, window: string | undefined, notice: Notice): Stepped {
  return { state, effects: window === undefined ? [] : [{ type: 'send', window, notice }] };
}
