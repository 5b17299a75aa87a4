import { rm } from 'node:fs/promises';
import path from 'node:path';
import { namesIn } from '../../pets/base/folder-names';
import { readJsonFile } from '../../pets/base/json-file';
import type { Machine } from '../../pets/base/machine';
import { comparable } from '../../pets/base/paths';
import { fileNameOf, partFolder, storeFolder, turnFolder } from './folders';
import { HEAD_FILE, headSchema, LIST_FILE, listSchema, type ReviewHead, type ReviewList } from './format';
import type { ReviewSummary } from './summary';
import { problemText } from './wording';

/** Reviews as they are on disk. The folder may go at any moment, and what cannot be read counts as gone. */

export const MAX_JSON_BYTES = 16 * 1024 * 1024;

/** How far back a session's changes count when two sessions have changed the same file. */
const RECENT_TURNS = 5;

export function readHead(folder: string): ReviewHead | undefined {
  const { data } = headSchema.safeParse(readJsonFile(path.join(folder, HEAD_FILE), MAX_JSON_BYTES));
  return data && fileNameOf(data.turn) === path.basename(folder) ? data : undefined;
}

/** Newest first. */
export function readHeads(machine: Machine): ReviewHead[] {
  const folder = partFolder(machine, 'turns');
  return namesIn(folder)
    .flatMap((name) => readHead(path.join(folder, name)) ?? [])
    .sort((a, b) => b.endedAt - a.endedAt);
}

export function readList(machine: Machine, turnId: string): ReviewList | undefined {
  const file = path.join(turnFolder(machine, turnId), LIST_FILE);
  return listSchema.safeParse(readJsonFile(file, MAX_JSON_BYTES)).data;
}

export function summaryOf({ turn, files, added, removed, isInDoubt, problem }: ReviewHead): ReviewSummary {
  return { turn, files, added, removed, isInDoubt, problem: problem && problemText(problem) };
}

export interface RecentFile {
  name: string;
  /** Turns that overlap in one tree each see the other's edits. */
  isOwn: boolean;
}

/** What a session's recent turns changed, by a key that is the same in every worktree of a repository. */
export function recentFilesOf(machine: Machine, heads: ReviewHead[], key: string): Map<string, RecentFile> {
  const recent = heads.filter((head) => head.key === key && head.files > 0).slice(0, RECENT_TURNS);
  const found = new Map<string, RecentFile>();
  for (const { repository, files } of recent.flatMap(({ turn }) => readList(machine, turn)?.trees ?? []))
    for (const file of files)
      for (const name of [file.path, file.oldPath ?? file.path]) {
        const id = comparable(path.join(repository, name));
        if (!found.get(id)?.isOwn) found.set(id, { name, isOwn: !file.isShared });
      }
  return found;
}

/** Whatever any release has stored on this machine. */
export function deleteReviews(machine: Machine): Promise<void> {
  return rm(storeFolder(machine), { recursive: true, force: true, maxRetries: 5 });
}
