import { statSync } from 'node:fs';
import path from 'node:path';
import { isOfThisBoot } from '../../../agents/inbox/boot';
import { entriesAmong, remove } from '../../../agents/inbox/folder';
import { isJournal, journalNames } from '../../../agents/inbox/journal';
import type { AgentEvent } from '../../../agents/sessions/event';
import { Alarm } from '../../../pets/base/alarm';
import { MINUTE, SECOND } from '../../../pets/base/clock';
import type { Disposable } from '../../../pets/base/disposable';
import { namesIn } from '../../../pets/base/folder-names';
import { type FolderWatch, watchFolder } from '../../../pets/base/folder-watch';
import { realPathOf } from '../../../pets/base/real-path';
import { DROP_CAUSES, type DropCause } from '../../../pets/ipc/results';
import type { EventInput, Input } from '../core/io';
import { readEntry } from './entries';
import { Journals } from './journals';
import { sweepMarkers } from './markers';

/** An event that is still being reduced holds back the later ones, for at most this long. */
const HOLD_MS = SECOND;
const LOOK_AGAIN_MS = 100;
/** A hook's id is its process id, which comes round again. */
const REMEMBERED_MS = MINUTE;

type Road = 'socket' | 'inbox';

export type EventReceiver = Pick<Inbox, 'accept' | 'drop'>;

interface Receiver {
  apply(input: Input): Promise<unknown>;
  /** Called before entries are removed, so that a kill in between loses nothing. */
  save(): void;
}

/** Windows and terminals report real paths, but Cursor and Cascade name a folder as it was opened. */
function withRealProject(event: AgentEvent): AgentEvent {
  const { project } = event;
  return project && path.isAbsolute(project) ? { ...event, project: realPathOf(project) } : event;
}

/** The hub's way in for events. One that was sent to a stalled hub comes both by the socket and by the inbox. */
export class Inbox implements Disposable {
  private readonly taken = new Map<string, { road: Road; at: number }>();
  private readonly looking = new Alarm(() => this.drain());
  private readonly watcher: FolderWatch;
  private readonly journals: Journals;

  constructor(
    private readonly folder: string,
    private readonly receiver: Receiver,
  ) {
    this.journals = new Journals(folder);
    this.watcher = watchFolder(folder, (name) => {
      if (!name || isJournal(name)) this.journals.mayHaveChanged(name);
      else if (!/^\d|\.dropped$/.test(name)) return;
      this.looking.ensureIn(0);
    });
  }

  /** For an event from the socket. What was left before it goes first. */
  async accept(input: EventInput, delivery: string | undefined): Promise<void> {
    const { event } = input;
    // The news of a change can come later than the hook that followed it.
    for (const name of Object.values(journalNames(event.agent, event.session)))
      this.journals.mayHaveChanged(name);
    this.drain();
    if (this.isNew('socket', event, delivery))
      await this.receiver.apply({ ...input, event: withRealProject(event) });
  }

  /** Stands in for the watcher, where the system has none to spare. */
  poll(): void {
    if (this.watcher.isActive) return;
    this.journals.mayHaveChanged();
    this.looking.ensureIn(0);
  }

  drop(cause: DropCause, count = 1): void {
    void this.receiver.apply({ type: 'dropped', cause, count });
  }

  drain(): void {
    try {
      this.takeEntries();
      this.takeCounts();
    } catch {
      // What cannot be read or removed now is tried again with the next event.
    }
  }

  dispose(): void {
    this.watcher.dispose();
    this.looking.dispose();
  }

  private takeEntries(): void {
    const { folder, receiver } = this;
    const [names, now] = [namesIn(folder), Date.now()];
    const coming = sweepMarkers(folder, names);
    if (coming.length > 0) this.looking.ensureIn(LOOK_AGAIN_MS);
    const heldFrom = Math.min(...coming.filter((at) => at > now - HOLD_MS));
    const files = entriesAmong(names).filter(({ at }) => at < heldFrom);
    if (files.length > 0) this.journals.mayHaveChanged();
    const steps = [
      ...files.map(({ name, at }) => ({ at, take: () => this.takeEntry(name) })),
      ...this.journals
        .take(names, heldFrom)
        .map((note) => ({ at: note.at, take: () => receiver.apply(note) })),
    ];
    for (const { take } of steps.sort((a, b) => a.at - b.at)) void take();
    const done = [...files.map(({ name }) => name), ...this.journals.spent(now)];
    if (done.length === 0) return;
    receiver.save();
    remove(folder, ...done);
  }

  private takeEntry(name: string): void {
    const entry = readEntry(this.folder, name);
    if (!entry) this.drop('inbox');
    else if (isOfThisBoot(entry) && this.isNew('inbox', entry.event, entry.delivery))
      void this.receiver.apply({
        type: 'event',
        event: withRealProject(entry.event),
        left: { at: entry.at, process: entry.process, startedAt: entry.startedAt },
      });
  }

  private takeCounts(): void {
    for (const cause of DROP_CAUSES) {
      const count = statSync(path.join(this.folder, `${cause}.dropped`), { throwIfNoEntry: false })?.size;
      if (!count) continue;
      remove(this.folder, `${cause}.dropped`);
      this.drop(cause, count);
    }
  }

  private isNew(road: Road, { session, kind }: AgentEvent, delivery: string | undefined): boolean {
    if (!delivery) return true;
    const [key, now] = [`${delivery} ${kind} ${session}`, Date.now()];
    for (const [oldest, { at }] of this.taken) {
      if (now - at < REMEMBERED_MS) break;
      this.taken.delete(oldest);
    }
    const isCopy = (this.taken.get(key)?.road ?? road) !== road;
    this.taken.delete(key);
    if (!isCopy) this.taken.set(key, { road, at: now });
    return !isCopy;
  }
}
