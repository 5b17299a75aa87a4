import { createHash } from 'node:crypto';
import { mkdirSync, rmSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { DAY } from '../../pets/base/clock';
import { namesIn } from '../../pets/base/folder-names';
import { type Machine, runFolder } from '../../pets/base/machine';
import { readSmallFile } from '../../pets/base/small-file';

/**
 * Where senders that reach no hub leave their events, reduced. Its files:
 *
 *   open                                    Without it nothing is left. It holds the time of opening; its own time is an editor's last visit
 *   <time>.<delivery>.<session>.<kind>.json One event
 *   <delivery>.coming, <delivery>.follow    A hook's routine or other event is being reduced; the file's time is the hook's
 *   <session>.follow                        Its routine events matter too. It holds the session's id
 *   <agent>.<id>[.project].journal          A session's latest tool events, from a mod
 *   <cause>.dropped                         One byte for each event that was lost
 */
export const INBOX_NAME = 'inbox';
export const OPEN_NAME = 'open';

export const OPEN_MS = 7 * DAY;

export interface EntryFile {
  name: string;
  at: number;
  session: string;
  kind: string;
}

export function inboxFolder(machine: Machine): string {
  return path.join(runFolder(machine), INBOX_NAME);
}

/** Stands for a session in names, whatever its id holds. */
export function sessionHash(key: string): string {
  return `s${createHash('sha256').update(key).digest('hex').slice(0, 16)}`;
}

/** Oldest first. */
export function entriesAmong(names: string[]): EntryFile[] {
  return names.toSorted().flatMap((name) => {
    const [, at, session = '', kind = ''] = /^(\d+)\.\d+\.(\w+)\.([\w-]+)\.json$/.exec(name) ?? [];
    return at ? { name, at: Number(at), session, kind } : [];
  });
}

/** The events that are being reduced. */
export function markersAmong(names: string[]): string[] {
  return names.filter((name) => /^\d+\.(?:coming|follow)$/.test(name));
}

export function remove(folder: string, ...names: string[]): void {
  for (const name of names) rmSync(path.join(folder, name), { force: true });
}

export function modifiedAt(folder: string, name: string): number | undefined {
  return statSync(path.join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
}

/** Opens it for a week from now. */
export function keepOpen(folder: string): void {
  const [file, now] = [path.join(folder, OPEN_NAME), new Date()];
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  if (openSince(folder) === undefined) writeFileSync(file, String(now.getTime()), { mode: 0o600 });
  utimesSync(file, now, now);
}

export function openSince(folder: string): number | undefined {
  return Number(readSmallFile(path.join(folder, OPEN_NAME), 100)?.toString()) || undefined;
}

/** After a week without an editor it is emptied too, since what it holds would soon be out of date. */
export function isStillOpen(folder: string): boolean {
  const visitedAt = modifiedAt(folder, OPEN_NAME);
  if (visitedAt !== undefined && Date.now() - visitedAt < OPEN_MS) return true;
  remove(folder, ...namesIn(folder));
  return false;
}
