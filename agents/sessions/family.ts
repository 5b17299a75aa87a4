import { isCommand, RUN_AGENT } from './event';
import type { Session, Sessions } from './types';

/** Sessions that another agent's tool runs, such as `claude -p` in a script. They count as its subagents. */

/** The sessions that have a row. */
export function shownSessions({ live }: Sessions): Record<string, Session> {
  const isShown = ({ dismissed, parent }: Session): boolean => !dismissed && !(parent && parent in live);
  return Object.fromEntries(Object.entries(live).filter(([, session]) => isShown(session)));
}

/** By the parent's key: how many are at work. */
export function nestedCounts({ live }: Sessions): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { parent, phase } of Object.values(live))
    if (parent && phase === 'active') counts.set(parent, (counts.get(parent) ?? 0) + 1);
  return counts;
}

/**
 * The session of the nearest of `ancestors` that is an agent. A shared process, which may be a whole editor, starts
 * much that is no tool's, so it only counts for a session that is running a command.
 */
export function findParent({ live }: Sessions, ancestors: number[]): string | undefined {
  const candidates = Object.entries(live)
    .filter(
      ([, { agent, process, tools, hasEnded }]) =>
        // An agent that `openpets run` wraps still has waits of its own.
        agent !== RUN_AGENT &&
        !hasEnded &&
        process &&
        ancestors.includes(process.pid) &&
        (!process.shared || tools.some(({ activity }) => isCommand(activity))),
    )
    .sort(([, a], [, b]) => b.lastEventAt - a.lastEventAt);
  const [nearest] = ancestors.flatMap((pid) => candidates.filter(([, { process }]) => process?.pid === pid));
  return nearest && (nearest[1].parent ?? nearest[0]);
}
