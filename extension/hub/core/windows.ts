import { presumeClosed, withResultKept } from '../../../agents/sessions/reducer';
import type { Sessions } from '../../../agents/sessions/types';
import { isSamePath } from '../../../pets/base/paths';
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
  const commandIn = (reports: WindowReport[], pid: number | undefined): number | undefined =>
    reports.flatMap(({ terminals }) => terminals).find((terminal) => terminal.pid === pid)?.agent?.since;
  for (const [key, { terminal }] of clientTerminals(before)) {
    const hasQuit = commandIn(windows, terminal) !== commandIn(before.windows, terminal);
    if (hasQuit && endsWithClient(before.sessions, key))
      sessions = withResultKept(sessions, key, now) ?? presumeClosed(sessions, key, now);
  }
  return withSessions({ ...before, windows }, sessions, now);
}

/**
 * The match with a terminal is a guess, and a waiting session would send nothing more to correct it. Only a question
 * after the turn is the client's own, and goes with it when there is no other session that it could have shown.
 */
function endsWithClient({ live }: Sessions, key: string): boolean {
  const session = live[key];
  if (session?.state !== 'waiting') return true;
  const alike = Object.values(live).filter(
    ({ agent, project }) => agent === session.agent && isSamePath(project, session.project),
  );
  return session.stop !== undefined && alike.length === 1;
}

/** Its sessions stay: the window may only be reloading. */
export function withoutWindow(state: HubState, window: string): HubState {
  return { ...state, windows: state.windows.filter(({ id }) => id !== window) };
}
