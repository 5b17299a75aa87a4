import * as fs from 'node:fs';
import path from 'node:path';
import { partFolder } from '../../../extension/review/folders';
import { readOpenTurns } from '../../../extension/review/open-turn';
import { checkReview, readReview, readSide } from '../../../extension/review/read';
import { FILE_CLOCK_LAG_MS } from '../../../extension/review/snapshot/disk';
import { namesIn } from '../../../pets/base/folder-names';
import { git } from '../../support/git';
import { sendEvent } from '../../support/hub';
import { sleep, until } from '../../support/scratch';
import { HeadlessWindow } from '../../support/window';

/** A repository in a scratch home, a window with turn review on, and sessions whose turns the test plays. */
export class Shop {
  constructor(home, files = { 'a.txt': 'one\n' }, ...initFlags) {
    Object.assign(this, { home, root: home.project, machine: home.machine });
    this.git('init', '--initial-branch=main', ...initFlags);
    this.write(files);
    if (Object.keys(files).length > 0) this.commit();
  }

  git(...args) {
    git(this.home, this.root, ...args);
  }

  commit(root = this.root) {
    git(this.home, root, 'add', '--all');
    git(this.home, root, 'commit', '--message', 'Work');
  }

  path(name, root = this.root) {
    return path.join(root, name);
  }

  /** Null deletes. */
  write(files, root = this.root) {
    for (const [name, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(this.path(name, root), { recursive: true });
      else this.home.write(this.path(name, root), content);
    }
  }

  worktree(name) {
    const root = path.join(this.home.root, name);
    this.git('worktree', 'add', root);
    return root;
  }

  async open(reviewFolders = [this.root]) {
    this.window = await HeadlessWindow.open(this.home, { folders: reviewFolders, reviewFolders });
    return this;
  }

  get reviews() {
    return this.window.model.view.reviews;
  }

  stored(part) {
    return namesIn(partFolder(this.machine, part));
  }

  send(kind, session = 's', more = {}) {
    return sendEvent(this.home, kind, { session, project: this.root, ...more });
  }

  /** Waits for its first snapshots, as a model's thinking does. */
  async begin(session = 's', project = this.root) {
    // A file that was written just now could be the turn's own work.
    await sleep(FILE_CLOCK_LAG_MS + 2);
    await this.send('turn-start', session, { project });
    await until(() => readOpenTurns(this.machine).some((turn) => turn.session === session && !turn.endedAt));
  }

  async end(session = 's', project = this.root) {
    const before = this.reviews.lastTurns[`pi:${session}`]?.turn;
    await this.send('turn-end', session, { project, outcome: 'success' });
    return this.reviewOf(session, before);
  }

  async reviewOf(session = 's', before = undefined) {
    const summary = () => this.window.model.view?.reviews.lastTurns[`pi:${session}`];
    await until(() => summary() && summary().turn !== before, `a review of ${session}`);
    return readReview(this.machine, summary().turn) ?? { summary: summary() };
  }

  /** `work` is files to write, or a function. */
  async turn(work, session = 's', project = this.root) {
    await this.begin(session, project);
    await (typeof work === 'function' ? work() : this.write(work, project));
    return this.end(session, project);
  }

  sides(review) {
    return sidesOf(this.machine, review);
  }
}

/** The text of each file before and after, by its path. */
export async function sidesOf(machine, review) {
  await checkReview(machine, review);
  const text = async (index, side) =>
    String(Buffer.from(await readSide(machine, review.summary.turn, review.files[index], side)));
  const entries = review.files.map(async ({ path }, index) => [
    path,
    [await text(index, 'before'), await text(index, 'after')],
  ]);
  return Object.fromEntries(await Promise.all(entries));
}

/** A line for each file, or the problem. */
export function linesOf({ summary, files }) {
  return (
    summary.problem ??
    files.map(({ status, oldPath, path, added, removed, notCopied }) =>
      [status, oldPath && `${oldPath} >`, path, notCopied ?? `+${added} -${removed}`]
        .filter(Boolean)
        .join(' '),
    )
  );
}

/** Every entry below a folder, with its bytes and the time of its last writing. */
export function fingerprintOf(folder) {
  const describe = (file, stats = fs.lstatSync(file)) => [
    stats.mtimeMs,
    stats.isFile() && fs.readFileSync(file, 'base64'),
  ];
  return Object.fromEntries(
    fs.readdirSync(folder, { recursive: true }).map((name) => [name, describe(path.join(folder, name))]),
  );
}
