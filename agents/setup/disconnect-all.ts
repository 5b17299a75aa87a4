import { errorMessage } from '../../pets/errors';
import { applySetup } from './apply';
import { readReceipts } from './receipts';
import { CONNECTABLE } from './registry';
import { canBeProject, describeProblem, type Host, inspectSite, type SetupRequest, type Site } from './setup';

export interface Removals {
  requests: SetupRequest[];
  /** Files that we have written and can no longer read. */
  problems: string[];
}

/** Every agent, globally and in each project that is given or was ever set up: a deleted one can have entries in the home. */
function knownSites(host: Host, openProjects: string[]): Site[] {
  const projects = new Set(
    [...readReceipts(host.machine).projects, ...openProjects].filter((project) =>
      canBeProject(host.machine, project),
    ),
  );
  return [...projects, undefined].flatMap((project) => CONNECTABLE.map((agent) => ({ agent, project })));
}

export function findRemovals(host: Host, openProjects: string[] = []): Removals {
  const { memos } = readReceipts(host.machine);
  const removals: Removals = { requests: [], problems: [] };
  for (const site of knownSites(host, openProjects)) {
    const reports = inspectSite(host, site);
    const unreadable = reports.filter(({ problem, replaceable }) => problem && !replaceable);
    const parts = reports
      .filter((report) => report.ours !== undefined && !unreadable.includes(report))
      .map(({ part }) => part);
    if (parts.length > 0) removals.requests.push({ ...site, action: 'remove', parts });
    removals.problems.push(
      ...unreadable.filter(({ file, ours }) => ours || file in memos).map(describeProblem),
    );
  }
  return removals;
}

/** One agent's trouble does not keep the others connected. Returns what is left to do by hand. */
export async function applyRemovals(host: Host, { requests, problems }: Removals): Promise<string[]> {
  const failures = [...problems];
  for (const request of requests)
    await applySetup(host, request).catch((error: unknown) => failures.push(errorMessage(error)));
  return [...new Set(failures)];
}
