import type { AgentProcess, Session } from '../../../agents/sessions/types';
import type { Place, PlaceKind } from '../../../agents/sessions/view';
import { isInside, isSamePath, longestHolding } from '../../../pets/base/paths';
import type { TerminalReport, WindowReport } from '../protocol';
import type { Caller, HubState } from './state';

/** A window hears of a terminal's command a moment after it starts. */
const REPORT_LAG_MS = 500;

/** By ancestry, then by folder, then by focus. `windows` has the one focused last first. */
export function placeCaller({ lineage, cwd }: Caller, windows: WindowReport[]): Place | undefined {
  for (const pid of lineage) {
    for (const window of windows) {
      if (window.terminals.some((terminal) => terminal.pid === pid))
        return { window: window.id, terminal: pid };
      if (window.pid === pid) return { window: window.id };
    }
  }
  const folder = longestHolding(
    windows.flatMap((window) => window.folders),
    cwd,
  );
  const window = windows.find(({ folders }) => folders.some((own) => isSamePath(own, folder))) ?? windows[0];
  return window && { window: window.id };
}

const isPlacedByAncestry = (process: AgentProcess | undefined): boolean =>
  process?.shared === false && !process.isCutOff;

type Surroundings = Pick<HubState, 'sessions' | 'windows'>;

/** By session key. Empty while no window is attached. */
export function placesOf(state: Surroundings): Map<string, Place> {
  const { sessions, windows } = state;
  const clients = clientTerminals(state);
  const placeOf = (key: string, { process: agent, project, job }: Session): Place | undefined => {
    // A background job may descend from whichever terminal started its daemon.
    if (agent && isPlacedByAncestry(agent))
      return placeCaller({ lineage: job ? [] : agent.lineage, cwd: project }, windows);
    const inEditor = agent?.lineage.filter((pid) => windows.some((window) => window.pid === pid)) ?? [];
    return clients.get(key) ?? placeCaller({ lineage: inEditor, cwd: project }, windows);
  };
  return new Map(
    Object.entries(sessions.live).flatMap(([key, session]) => {
      const place = placeOf(key, session);
      return place ? [[key, place] as const] : [];
    }),
  );
}

export function placeKindOf(
  { job, process }: Session,
  place: Place | undefined,
  windows: WindowReport[],
): PlaceKind {
  if (job) return 'background';
  if (place?.terminal !== undefined) return 'terminal';
  if (windows.some(({ pid }) => process?.lineage.includes(pid))) return 'panel';
  return process?.host === 'tmux' ? 'tmux' : 'elsewhere';
}

/**
 * Codex's daemon and OpenCode's service descend from whichever terminal happened to start them, so their sessions
 * are matched with the terminals that run the agent's command. A terminal shows one session: the first that opened
 * in it, or a later one once that has come to rest. The terminal that the user was at has the first claim.
 */
export function clientTerminals({ sessions, windows }: Surroundings): Map<string, Place> {
  const holders = new Map<TerminalReport, { key: string; session: Session; window: string }>();
  const oldestFirst = Object.entries(sessions.live)
    .filter(([, { process, parent, hasEnded }]) => !isPlacedByAncestry(process) && !parent && !hasEnded)
    .sort(([, a], [, b]) => a.openedAt - b.openedAt);
  for (const [key, session] of oldestFirst) {
    const candidates = candidateTerminals(session, windows);
    const isFree = ({ terminal }: Candidate): boolean => !holders.has(terminal);
    const canBeTaken = ({ terminal }: Candidate): boolean => {
      const holder = holders.get(terminal)?.session;
      if (!holder) return true;
      const hasMovedOn = holder.phase !== 'active' && holder.lastEventAt <= session.lastEventAt;
      return hasMovedOn && (holder.openedIn !== terminal.pid || session.openedIn === terminal.pid);
    };
    const found =
      candidates.find((candidate) => candidate.terminal.pid === session.openedIn && canBeTaken(candidate)) ??
      candidates.find(isFree) ??
      candidates.find(canBeTaken);
    if (found) holders.set(found.terminal, { key, session, window: found.window });
  }
  return new Map([...holders].map(([{ pid }, { key, window }]) => [key, { window, terminal: pid }]));
}

/** Whether more than a guess puts the session in this terminal. */
export function isSureOf(terminal: number, session: Session, windows: WindowReport[]): boolean {
  if (isPlacedByAncestry(session.process) || session.openedIn === terminal) return true;
  return session.openedIn === undefined && candidateTerminals(session, windows).length === 1;
}

interface Candidate {
  window: string;
  terminal: TerminalReport;
}

/** Terminals that run this agent's command in its project. The one started last before the session comes first. */
function candidateTerminals(session: Session, windows: WindowReport[]): Candidate[] {
  const distance = ({ agent }: TerminalReport): number => {
    const lead = session.openedAt - (agent?.since ?? 0);
    return lead < 0 ? Number.MAX_SAFE_INTEGER : lead;
  };
  return (
    windows
      .flatMap((window) => window.terminals.map((terminal) => ({ window: window.id, terminal })))
      .filter(
        ({ terminal: { agent } }) =>
          agent?.id === session.agent && agent.cwd !== undefined && isSamePath(agent.cwd, session.project),
      )
      // One that started later, such as `codex --version`, cannot have sent the prompt.
      .filter(({ terminal }) => (terminal.agent?.since ?? 0) <= session.turnStartedAt + REPORT_LAG_MS)
      .sort((a, b) => distance(a.terminal) - distance(b.terminal))
  );
}

/** The focused window, when the place is its active terminal. That terminal may be hidden, so this proves nothing yet. */
export function windowShowing(
  { window, terminal }: Place,
  windows: WindowReport[],
): WindowReport | undefined {
  return windows.find(
    ({ id, focused, activeTerminal }) =>
      id === window && focused && terminal !== undefined && activeTerminal === terminal,
  );
}

/** The session that a caller acts for: its MCP server, or a command that it ran. */
export function sessionOfCaller(
  { lineage, cwd }: Caller,
  sessions: Record<string, Session>,
  windows: WindowReport[],
): string | undefined {
  const shells = new Set(windows.flatMap(({ terminals }) => terminals.map(({ pid }) => pid)));
  const terminal = lineage.findIndex((pid) => shells.has(pid));
  for (const pid of terminal === -1 ? lineage : lineage.slice(0, terminal + 1)) {
    const [latest] = Object.entries(sessions)
      .filter(
        ([, { process, project, hasEnded }]) =>
          !hasEnded &&
          process?.pid === pid &&
          (!process.shared || !cwd || !project || isInside(project, cwd)),
      )
      .sort(([, a], [, b]) => b.lastEventAt - a.lastEventAt);
    if (latest) return latest[0];
  }
  return undefined;
}
