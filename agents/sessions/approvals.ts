import { isCommand } from './event';
import type { Session, Sessions } from './types';

/** Codex and Gemini say nothing when a command is approved. Its process appearing below theirs is the only sign. */

export interface ChildProcess {
  /** The earliest that it can have started. */
  startedAt: number;
  /** Its environment holds the session's id. Only looked for below a shared process. Unknown where the system hides it. */
  namesSession?: boolean;
}

/** Hooks that fire along with the request start before this, and helpers such as `git` are gone before it. */
const MARGIN_MS = 600;
/** A process that cannot be told from others must outlast the shell that Codex starts for each new session. */
const HIDDEN_MARGIN_MS = 5000;

/** Only when the session has no other command or subagent going, whose process could be taken for this one. */
export function awaitsLoneCommand({ waits, tools, children }: Session): boolean {
  const commands = tools.filter(({ activity }) => isCommand(activity));
  return (
    waits.length === 1 &&
    commands.length === 1 &&
    children.length === 0 &&
    commands[0]?.call === waits[0]?.call
  );
}

export function applyChildProcesses(
  session: Session,
  found: ChildProcess[],
  { live }: Sessions,
  now: number,
): Session {
  const [wait] = session.waits;
  if (!wait || !awaitsLoneCommand(session)) return session;
  const isAlone = !Object.values(live).some(
    (other) => other !== session && other.phase === 'active' && other.process?.pid === session.process?.pid,
  );
  // A session that has only just opened has no row, but its MCP servers show.
  const mayBeOurs = isAlone && !found.some(({ namesSession }) => namesSession === false);
  // Codex's daemon also starts processes for other sessions, but gives each command its session's id.
  const hasStarted = found.some(
    ({ startedAt, namesSession }) =>
      startedAt > wait.at + MARGIN_MS &&
      startedAt < now - MARGIN_MS &&
      (!session.process?.shared || (namesSession ?? (mayBeOurs && startedAt < now - HIDDEN_MARGIN_MS))),
  );
  return hasStarted ? { ...session, waits: [] } : session;
}
