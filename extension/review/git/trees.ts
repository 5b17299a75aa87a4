import { statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { findRepository } from '../../../agents/setup/repository';
import { namesIn } from '../../../pets/base/folder-names';
import { isInside, isSamePath } from '../../../pets/base/paths';
import { realPathOf } from '../../../pets/base/real-path';
import { readSmallFile } from '../../../pets/base/small-file';
import { problemOf, ReviewProblem } from '../problem';

/** Worktrees are found from Git's files, so that `git` never runs where it is not trusted. */

export const treeSchema = z.object({
  root: z.string(),
  gitFolder: z.string(),
  /** The Git folder that all worktrees share. */
  repository: z.string(),
  /** The folders in it that are trusted, from `root`. None stands for all of it. */
  parts: z.array(z.string()),
});

export type Tree = z.infer<typeof treeSchema>;

function lineOf(file: string): string | undefined {
  return readSmallFile(file, 1024 * 1024)
    ?.toString()
    .split(/\r?\n/, 1)[0];
}

export function treeHolding(folder: string): Tree | undefined {
  const found = findRepository(realPathOf(folder));
  if (!found) return undefined;
  const root = found.checkout;
  const named = lineOf(path.join(root, '.git'))?.replace(/^gitdir: /, '');
  const gitFolder = realPathOf(path.resolve(root, named ?? '.git'));
  if (!lineOf(path.join(gitFolder, 'HEAD'))) return undefined;
  const isLinked = found.bare !== undefined || found.main !== root;
  // A copy of a worktree, or one that was moved: its repository does not know it.
  if (!isLinked && lineOf(path.join(gitFolder, 'commondir'))) return undefined;
  return { root, gitFolder, repository: isLinked ? path.join(gitFolder, '..', '..') : gitFolder, parts: [] };
}

export function treeAt(root: string): Tree | undefined {
  const tree = treeHolding(root);
  return tree && isSamePath(tree.root, realPathOf(root)) ? tree : undefined;
}

/** The other worktrees of its repository, the one used last first. */
export function siblingsOf({ root, repository, parts }: Tree): Tree[] {
  const linked = namesIn(path.join(repository, 'worktrees')).flatMap((name) => {
    const gitFolder = path.join(repository, 'worktrees', name);
    const dotGit = lineOf(path.join(gitFolder, 'gitdir'));
    return dotGit ? path.resolve(gitFolder, dotGit, '..') : [];
  });
  return [path.dirname(repository), ...linked]
    .flatMap((folder) => treeAt(folder) ?? [])
    .filter((tree) => isSamePath(tree.repository, repository) && !isSamePath(tree.root, root))
    .map((tree) => ({ tree: { ...tree, parts }, usedAt: writtenAt(tree, 'index') }))
    .sort((a, b) => b.usedAt - a.usedAt)
    .map(({ tree }) => tree);
}

/** Of one of its Git files; 0 if there is none. */
export function writtenAt({ gitFolder }: Tree, name: string): number {
  return statSync(path.join(gitFolder, name), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** The commit that a linked worktree was made from. */
export function firstCommitOf({ gitFolder }: Tree): string | undefined {
  return /^0+ ([0-9a-f]+) /.exec(lineOf(path.join(gitFolder, 'logs', 'HEAD')) ?? '')?.[1];
}

/** The tree in which a session works, as far as it is open: trusting one worktree trusts the same part of the others. */
export function trustedTree(cwd: string | undefined, trusted: string[]): Tree {
  if (!cwd) throw new ReviewProblem('no-repository');
  const [folder, folders, tree] = [realPathOf(cwd), trusted.map(realPathOf), treeHolding(cwd)];
  if (!tree)
    throw new ReviewProblem(folders.some((open) => isInside(open, folder)) ? 'no-repository' : 'untrusted');
  const holdsOpen = ({ root }: Tree): boolean => folders.some((open) => isInside(open, root));
  if (holdsOpen(tree) || siblingsOf(tree).some(holdsOpen)) return tree;
  const parts = folders.flatMap((open) => {
    const other = treeHolding(open);
    return other && isSamePath(other.repository, tree.repository) ? path.relative(other.root, open) : [];
  });
  if (parts.includes('')) return tree;
  const touchesCwd = (part: string): boolean =>
    isInside(path.join(tree.root, part), folder) || isInside(folder, path.join(tree.root, part));
  if (!parts.some(touchesCwd)) throw new ReviewProblem('untrusted');
  return { ...tree, parts: [...new Set(parts.map((part) => part.replaceAll(path.sep, '/')))].sort() };
}

export function isTrusted(cwd: string | undefined, trusted: string[]): boolean {
  try {
    return Boolean(trustedTree(cwd, trusted));
  } catch (error) {
    return problemOf(error).kind !== 'untrusted';
  }
}
