import { AGENTS } from '../registry';
import { describeProblems } from './findings';
import { readReceipts } from './receipts';
import { canBeProject, type SetupEnv, type SetupTarget } from './scope';
import { inspectTarget, type SetupRequest } from './setup';

interface Removals {
  requests: SetupRequest[];
  /** Files that we have written and can no longer read. */
  problems: string[];
}

/** Every agent, globally and in each project that is given or was ever set up: a deleted one can have entries in the home. */
function knownTargets(env: SetupEnv, openProjects: string[]): SetupTarget[] {
  const projects = new Set(
    [...readReceipts(env.machine).projects, ...openProjects].filter((project) =>
      canBeProject(env.machine, project),
    ),
  );
  return [...projects, undefined].flatMap((project) => AGENTS.map((agent) => ({ agent, project })));
}

export function findRemovals(env: SetupEnv, openProjects: string[]): Removals {
  const { memos } = readReceipts(env.machine);
  const removals: Removals = { requests: [], problems: [] };
  for (const target of knownTargets(env, openProjects)) {
    const reports = inspectTarget(env, target);
    const unreadable = reports.filter(({ problem, replaceable }) => problem && !replaceable);
    const parts = reports
      .filter((report) => report.isOurs && !unreadable.includes(report))
      .map(({ part }) => part);
    if (parts.length > 0) removals.requests.push({ ...target, action: 'remove', parts });
    removals.problems.push(
      ...describeProblems(
        env,
        unreadable.filter(({ file, isOurs }) => isOurs || file in memos),
      ),
    );
  }
  return removals;
}
