import { closeSession } from '../../../agents/sessions/reducer';
import type { WindowReport } from '../protocol';
import { clientTerminals } from './placement';
import { withSessions } from './session-changes';
import type { HubState } from './state';

export function withReport(before: HubState, report: WindowReport, now: number): HubState {
  const windows = [
    ...new Map([...before.windows, report].map((window) => [window.id, window])).values(),
  ].sort((a, b) => Number(b.focused) - Number(a.focused) || b.focusedAt - a.focusedAt);
  // Codex's daemon and OpenCode's service outlive a client and say nothing when it quits, but its terminal shows it.
  let { sessions } = before;
  for (const [key, session] of Object.entries(before.sessions.live)) {
    const [client] = session.process?.shared === false ? [] : clientTerminals(session, before.windows);
    const hasQuit =
      client &&
      !clientTerminals(session, windows).some(({ terminal }) => terminal.pid === client.terminal.pid);
    if (hasQuit) sessions = closeSession(sessions, key, now);
  }
  return withSessions({ ...before, windows }, sessions, now);
}

/** Its sessions stay: the window may only be reloading. */
export function withoutWindow(state: HubState, window: string): HubState {
  return { ...state, windows: state.windows.filter(({ id }) => id !== window) };
}
