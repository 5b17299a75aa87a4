import { randomUUID } from 'node:crypto';
import path from 'node:path';
import type { Machine } from '../../../pets/base/machine';
import { partFolder } from '../../review/folders';
import { findGit, type Git } from '../../review/git/program';
import type { Tree } from '../../review/git/trees';
import type { Snapshot } from '../../review/snapshot/format';
import { takeSnapshot } from '../../review/snapshot/take';
import { sweep } from './files';

const AT_ONCE = 3;

interface Job {
  tree: string;
  id: string;
  isUrgent: boolean;
  begin: () => void;
  done: Promise<Snapshot>;
}

/** Takes snapshots in turn. Whoever asks for a tree before its snapshot has begun shares that one. */
export class Snapshots {
  private waiting: Job[] = [];
  private readonly running = new Set<Job>();
  private found: Git | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly signal: AbortSignal,
  ) {}

  async git(): Promise<Git> {
    this.found ??= await findGit(this.machine, this.signal);
    return this.found;
  }

  folderOf(id: string): string {
    return path.join(partFolder(this.machine, 'snapshots'), id);
  }

  /** A session's own tree is urgent. Others wait until nothing else runs. */
  take(tree: Tree, isUrgent: boolean): Pick<Job, 'id' | 'done'> {
    const name = JSON.stringify([tree.root, tree.parts]);
    const job = this.waiting.find((other) => other.tree === name) ?? this.queue(tree, name);
    job.isUrgent ||= isUrgent;
    return job;
  }

  async settled(): Promise<void> {
    await Promise.allSettled([...this.waiting, ...this.running].map(({ done }) => done));
  }

  sweep(isHeld: (id: string) => boolean): Promise<void> {
    const isKept = (id: string): boolean => isHeld(id) || [...this.running].some((job) => job.id === id);
    return sweep(partFolder(this.machine, 'snapshots'), (id) => this.signal.aborted || isKept(id));
  }

  private queue(tree: Tree, name: string): Job {
    const id = randomUUID();
    let begin = (): void => undefined;
    const done = new Promise<void>((resolve) => {
      begin = resolve;
    })
      .then(async () => takeSnapshot(await this.git(), tree, this.folderOf(id)))
      .finally(() => {
        this.running.delete(job);
        this.next();
      });
    const job: Job = { tree: name, id, isUrgent: false, begin, done };
    this.waiting.push(job);
    // One turn's end and the next one's start come together.
    setImmediate(() => this.next());
    return job;
  }

  private next(): void {
    while (this.running.size < AT_ONCE) {
      const urgent = this.waiting.find(({ isUrgent }) => isUrgent);
      const job = urgent ?? (this.running.size === 0 ? this.waiting[0] : undefined);
      if (!job) return;
      this.waiting = this.waiting.filter((other) => other !== job);
      this.running.add(job);
      job.begin();
    }
  }
}
