import { constants } from 'node:fs';
import { chmod, copyFile, mkdir, readdir, rm, stat, utimes, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { errorCode } from '../../../pets/base/errors';
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../folders';
import { type Git, type GitRun, runGit, withoutGitVariables } from './program';
import { type GitSettings, hashOf } from './settings';
import type { Tree } from './trees';

/**
 * A Git folder of ours over the user's files. It borrows the repository's objects, but has no hook, filter, monitor or
 * remote, so `git` can run none and fetch nothing.
 */
export class OwnGitFolder {
  constructor(
    private readonly git: Git,
    readonly folder: string,
    readonly tree: Tree,
    readonly settings: GitSettings,
  ) {}

  async create(): Promise<void> {
    const { repository } = this.tree;
    await Promise.all(['objects/info', 'refs', 'info'].map((name) => mkdir(this.file(name), PRIVATE_FOLDER)));
    const config =
      hashOf(this.settings) === 'sha256'
        ? '[core]\nrepositoryformatversion = 1\n[extensions]\nobjectformat = sha256\n'
        : '';
    const objects = path.join(repository, 'objects').replaceAll(path.sep, '/');
    await Promise.all([
      writeFile(this.file('HEAD'), 'ref: refs/heads/none\n', PRIVATE_FILE),
      writeFile(this.file('config'), config, PRIVATE_FILE),
      writeFile(this.file('objects/info/alternates'), `${quoted(objects)}\n`, PRIVATE_FILE),
      this.copyIn(repository, 'info/exclude'),
      this.copyIn(repository, 'info/attributes'),
    ]);
  }

  /** Runs `work` with a copy of the repository's index, whose sizes and times spare `git` the reading of most files. */
  async withIndex<T>(work: () => Promise<T>): Promise<T> {
    const { gitFolder } = this.tree;
    const written = await stat(path.join(gitFolder, 'index')).catch(() => undefined);
    await this.copyIn(gitFolder, 'index');
    // Git reads any file that is as new as the index, since it may have changed again within the same second.
    if (written) await this.dateIndex(Math.floor(written.mtimeMs / 1000));
    const shared = (await readdir(gitFolder)).filter((name) => name.startsWith('sharedindex.'));
    await Promise.all(shared.map((name) => this.copyIn(gitFolder, name)));
    const result = await work();
    await Promise.all(['index', ...shared].map((name) => rm(this.file(name), { force: true })));
    return result;
  }

  dateIndex(seconds: number): Promise<void> {
    return utimes(this.file('index'), seconds, seconds);
  }

  run(args: string[], options: Omit<GitRun, 'env'> = {}, workTree = this.tree.root): Promise<Buffer> {
    const env = {
      ...withoutGitVariables(this.git.machine.env),
      // Where it would look for the user's config.
      HOME: this.folder,
      XDG_CONFIG_HOME: this.folder,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_DIR: this.folder,
      GIT_WORK_TREE: workTree,
      GIT_LITERAL_PATHSPECS: '1',
      GIT_OPTIONAL_LOCKS: '0',
      // Or it makes a system call for each line.
      GIT_FLUSH: '0',
    };
    const settings = Object.entries(this.settings).flatMap(([name, value]) =>
      name.startsWith('core.') ? ['-c', `${name}=${value}`] : [],
    );
    return runGit(this.git, ['-C', workTree, ...settings, ...args], { ...options, env });
  }

  private file(name: string): string {
    return path.join(this.folder, name);
  }

  private async copyIn(from: string, name: string): Promise<void> {
    try {
      await copyFile(path.join(from, name), this.file(name), constants.COPYFILE_FICLONE);
      await chmod(this.file(name), PRIVATE_FILE.mode);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
  }
}

function quoted(file: string): string {
  return `"${file.replace(/["\\]/g, '\\$&').replaceAll('\n', '\\n')}"`;
}
