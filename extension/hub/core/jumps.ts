import type { Session } from '../../../agents/sessions/types';
import type { Jump, Notice, Reveal } from '../protocol';
import { markSeen } from './alerts';
import type { Clients, ClientsRequest, Stepped } from './io';
import { placeCaller, placeKindOf, placesOf } from './placement';
import type { HubState } from './state';

/** The way from "go to this session" to the window that can show it. That window marks it read once it has. */

export function beginJump(state: HubState, { session: key, from }: Jump, now: number): Stepped {
  const [jump, session, place] = [{ session: key, from }, state.sessions.live[key], placesOf(state).get(key)];
  if (!session || !place) return { state, effects: [] };
  const kind = placeKindOf(session, place, state.windows);
  // A client can attach and leave at any time, so it is only looked for now.
  const mayHaveClient =
    kind === 'tmux' || kind === 'background' || (kind === 'elsewhere' && session.process?.shared);
  return mayHaveClient
    ? { state, effects: [{ type: 'find-clients', request: clientsRequestOf(state, session), jump }] }
    : sendTo(state, place.window, { type: 'reveal', ...jump }, now);
}

function clientsRequestOf({ sessions }: HubState, session: Session): ClientsRequest {
  const { agent, id, project, process, job, naming, tmuxSocket } = session;
  const others = Object.values(sessions.live).map((other) => other.tmuxSocket);
  return {
    agent,
    project,
    process,
    jobNames: job === undefined ? undefined : [job, id, ...(naming?.given ? [naming.given] : [])],
    sockets: [...new Set([tmuxSocket, undefined, ...others])],
  };
}

export function finishJump(state: HubState, jump: Jump, { attached, pane }: Clients, now: number): Stepped {
  const [session, place] = [state.sessions.live[jump.session], placesOf(state).get(jump.session)];
  if (!session || !place) return tell(state, jump.from, { type: 'not-reached', session: jump.session });
  const ours = attached
    .map((client) => ({ ...placeCaller(client, state.windows), pane: client.pane }))
    .filter(({ terminal }) => terminal !== undefined);
  const { window, ...way } = ours.find((client) => client.window === jump.from) ?? ours[0] ?? {};
  if (window) return sendTo(state, window, { type: 'reveal', ...jump, ...way }, now);
  const { job: id, statusPath = '', hasEnded } = session;
  if (jump.from === undefined || (!pane && !id))
    return sendTo(state, place.window, { type: 'reveal', ...jump }, now);
  const offer = hasEnded ? {} : id ? { job: { id, statusPath } } : { pane };
  return tell(state, jump.from, { type: 'not-reached', session: jump.session, ...offer });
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
