import { errorMessage } from '../../pets/base/errors';
import { AGENTS } from '../registry';
import { applySetup } from './apply';
import { readReceipts } from './receipts';
import {
  canBeProject,
  describeProblem,
  inspectTarget,
  type SetupEnv,
  type SetupRequest,
  type SetupTarget,
} from './setup';

export interface Removals {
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

export function findRemovals(env: SetupEnv, openProjects: string[] = []): Removals {
  const { memos } = readReceipts(env.machine);
  const removals: Removals = { requests: [], problems: [] };
  for (const target of knownTargets(env, openProjects)) {
    const reports = inspectTarget(env, target);
    const unreadable = reports.filter(({ problem, replaceable }) => problem && !replaceable);
    const parts = reports
      .filter((report) => report.ours !== undefined && !unreadable.includes(report))
      .map(({ part }) => part);
    if (parts.length > 0) removals.requests.push({ ...target, action: 'remove', parts });
    removals.problems.push(
      ...unreadable.filter(({ file, ours }) => ours || file in memos).map(describeProblem),
    );
  }
  return removals;
}

/** One agent's trouble does not keep the others connected. Returns what is left to do by hand. */
export async function applyRemovals(env: SetupEnv, { requests, problems }: Removals): Promise<string[]> {
  const failures = [...problems];
  for (const request of requests)
    await applySetup(env, request).catch((error: unknown) => failures.push(errorMessage(error)));
  return [...new Set(failures)];
}
