import { existsSync } from 'node:fs';
import path from 'node:path';
import { isSamePath } from '../../pets/base/paths';
import { readSmallFile } from '../../pets/base/small-file';

/** The Git repository that holds a project. */
export interface Repository {
  /** The top of the project's own checkout. */
  checkout: string;
  /** For a linked worktree, the folder whose `.git` is the repository, if there is one. Else the same. */
  main: string;
  /** For a linked worktree, the repository's own folder when that is not named `.git`, as a bare one's. */
  bare?: string;
}

/** Read from Git's files, since running `git` in a project could run the project's own programs. */
export function findRepository(folder: string): Repository | undefined {
  if (!existsSync(path.join(folder, '.git')))
    return folder === path.dirname(folder) ? undefined : findRepository(path.dirname(folder));
  const common = commonFolderOf(folder);
  if (!common) return { checkout: folder, main: folder };
  const above = path.dirname(common);
  if (path.basename(common) === '.git') return { checkout: folder, main: above };
  return {
    checkout: folder,
    main: isSamePath(pathIn(path.join(above, '.git')), common) ? above : folder,
    bare: common,
  };
}

/** A submodule's `.git` is a file too, but it has no `commondir`. */
function commonFolderOf(checkout: string): string | undefined {
  const dotGit = path.join(checkout, '.git');
  const gitFolder = pathIn(dotGit);
  const common = gitFolder && pathIn(path.join(gitFolder, 'commondir'));
  // The repository must name this worktree in turn, or a project could have us write in any folder.
  if (!common || !isSamePath(path.dirname(gitFolder), path.join(common, 'worktrees'))) return undefined;
  return isSamePath(pathIn(path.join(gitFolder, 'gitdir')), dotGit) ? common : undefined;
}

function pathIn(file: string): string | undefined {
  const named = readSmallFile(file, 8192)
    ?.toString()
    .replace(/^gitdir: /, '')
    .trim();
  return named && path.resolve(path.dirname(file), named);
}

/** Undefined when the head is detached, or kept in a reftable. */
export function branchOf({ checkout }: Repository): string | undefined {
  const dotGit = path.join(checkout, '.git');
  const head = readSmallFile(path.join(pathIn(dotGit) ?? dotGit, 'HEAD'), 8192)?.toString() ?? '';
  return /^ref: refs\/heads\/(?!\.invalid)(.+)/.exec(head)?.[1];
}
