import path from 'node:path';
import { plainText } from '../../pets/base/plain-text';
import type { Session } from './types';

/** The project's name; with its parent when two projects share a name, and a number when two sessions share a project. */
export function sessionLabels(sessions: Record<string, Session>): Map<string, string> {
  const oldestFirst = Object.entries(sessions).sort(([, a], [, b]) => a.openedAt - b.openedAt);
  const projectsByName = new Map<string, Set<string>>();
  for (const [, { project = '' }] of oldestFirst) {
    projectsByName.set(
      path.basename(project),
      (projectsByName.get(path.basename(project)) ?? new Set<string>()).add(project),
    );
  }
  const counts = new Map<string, number>();
  return new Map(
    oldestFirst.map(([key, { agent, project = '' }]) => {
      const name = path.basename(project);
      const isAmbiguous = (projectsByName.get(name)?.size ?? 0) > 1;
      const label =
        plainText(isAmbiguous ? `${path.basename(path.dirname(project))}/${name}` : name, 60) || agent;
      const count = (counts.get(`${agent} ${label}`) ?? 0) + 1;
      counts.set(`${agent} ${label}`, count);
      return [key, count > 1 ? `${label} #${count}` : label];
    }),
  );
}
