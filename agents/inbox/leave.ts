import { appendFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { namesIn } from '../../pets/base/folder-names';
import type { DropCause } from '../../pets/ipc/results';
import { type AgentEvent, isAboutTools } from '../sessions/event';
import { sessionKey } from '../sessions/session';
import type { AgentProcess } from '../sessions/types';
import { bootId, ownStart } from './boot';
import { type EntryFile, entriesAmong, modifiedAt, remove, sessionHash } from './folder';
import { isJournal } from './journal';

export const ENTRY_VERSION = 1;

const MAX_PER_SESSION = 100;
const MAX_ENTRIES = 1000;
const MAX_JOURNALS = 200;
const MAX_COUNT = 100_000;

export interface Entry {
  at: number;
  /** Digits. With it, the hub knows an event that also reached it by the socket. */
  delivery: string;
  event: AgentEvent;
  /** A hook's shell is gone by the time that a hub could trace it. */
  process?: AgentProcess;
  /** Of the event's `pid`, when that process left the event itself. */
  startedAt?: string;
  boot?: string;
}

export function leaveEntry(folder: string, entry: Entry): void {
  const { at, delivery, event } = entry;
  const session = sessionHash(sessionKey(event.agent, event.session));
  const file = path.join(folder, `${at}.${delivery.padStart(16, '0')}.${session}.${event.kind}.json`);
  const startedAt = event.pid === process.pid ? ownStart() : undefined;
  writeFileSync(
    `${file}.new`,
    JSON.stringify({ version: ENTRY_VERSION, boot: bootId(), startedAt, ...entry }),
    {
      mode: 0o600,
    },
  );
  renameSync(`${file}.new`, file);

  const names = namesIn(folder);
  const all = entriesAmong(names);
  const own = all.filter((other) => other.session === session);
  const surplus = outdatedAmong(own);
  if (all.length - surplus.length > MAX_ENTRIES) {
    const lost = leastNeededSession(all);
    if (lost.at(-1)?.kind !== 'session-end') countDropped(folder, 'inbox', lost.length);
    surplus.push(...lost);
  }
  remove(folder, ...surplus.map(({ name }) => name), ...surplusJournals(folder, names));
}

/** The oldest past the limit. That of a session which has ended stays for the history. */
function surplusJournals(folder: string, names: string[]): string[] {
  const journals = names.filter(isJournal);
  if (journals.length <= MAX_JOURNALS) return [];
  const times = new Map(journals.map((name) => [name, modifiedAt(folder, name) ?? 0]));
  return journals.sort((a, b) => (times.get(a) ?? 0) - (times.get(b) ?? 0)).slice(0, -MAX_JOURNALS);
}

/** Of one session's entries. Its last events decide its state, and those about tools least. */
function outdatedAmong(own: EntryFile[]): EntryFile[] {
  const [tools, others] = [own.filter(isAboutTools), own.filter((entry) => !isAboutTools(entry))];
  const older = tools.length > MAX_PER_SESSION / 2 ? tools : others;
  return older.slice(0, Math.max(0, own.length - MAX_PER_SESSION));
}

/** A session goes whole, since half of its story would be a wrong one: ended ones first, waiting ones last. */
function leastNeededSession(all: EntryFile[]): EntryFile[] {
  const toolsFirst = [...all.filter(isAboutTools), ...all.filter((entry) => !isAboutTools(entry))];
  const lastEntries = [...new Map(toolsFirst.map((entry) => [entry.session, entry])).values()];
  const weightOf = ({ kind }: EntryFile): number =>
    kind === 'session-end' ? 0 : kind === 'wait-start' ? 2 : 1;
  const [least] = lastEntries.sort((a, b) => weightOf(a) - weightOf(b) || a.at - b.at);
  return all.filter(({ session }) => session === least?.session);
}

/** Appending needs no lock between senders. */
export function countDropped(folder: string, cause: DropCause, count = 1): void {
  const file = path.join(folder, `${cause}.dropped`);
  if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) < MAX_COUNT)
    appendFileSync(file, '.'.repeat(count), { mode: 0o600 });
}
