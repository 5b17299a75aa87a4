import { existsSync } from 'node:fs';
import { chmod, chown, mkdir, rename, rm, rmdir, stat, unlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { errorCode, PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { withLock } from '../../pets/base/lock';
import { isInside, type Machine } from '../../pets/base/machine';
import { backUp } from './backups';
import type { FileChange } from './drafts';
import type { Plan } from './plan';
import { type Receipts, readReceipts, setupFolder, writeReceipts } from './receipts';
import type { SetupEnv } from './scope';
import { planSetup, requireUnblocked, type SetupRequest } from './setup';

/** The library's default, which the agents that lock their own files use. */
const OWNER_LOCK_STALE_MS = 10_000;
/** Planning a very large file blocks the timer that keeps a lock fresh. */
const SETUP_LOCK_STALE_MS = 5000;

/**
 * Plans again under the locks, so that what is written always builds on the files as they are at that moment, and
 * then writes all of it or none.
 */
export async function applySetup(env: SetupEnv, request: SetupRequest): Promise<Plan> {
  const { machine } = env;
  const preliminary = existsSync(setupFolder(machine)) ? undefined : planSetup(env, request);
  if (preliminary?.changes.length === 0 && preliminary.blockers.length === 0) return preliminary;
  await mkdir(setupFolder(machine), { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw writeFailure(setupFolder(machine), error);
  });
  const underLocks = async (held: string[]): Promise<Plan> => {
    const plan = planSetup(env, request);
    requireUnblocked(env, plan);
    const needed = plan.changes.find(
      ({ target }) =>
        target.ownerLocks && !held.includes(target.file) && existsSync(path.dirname(target.file)),
    );
    if (needed)
      return withLock(
        needed.target.file,
        () => underLocks([...held, needed.target.file]),
        OWNER_LOCK_STALE_MS,
      );
    if (plan.changes.length > 0) await commit(machine, request, plan.changes);
    if (request.action === 'remove') await tidyAfter(machine, plan);
    return plan;
  };
  return withLock(path.join(setupFolder(machine), 'apply'), () => underLocks([]), SETUP_LOCK_STALE_MS);
}

/** Receipts are written before an install and after a removal, so that a kill in between loses nothing. */
async function commit(machine: Machine, request: SetupRequest, changes: FileChange[]): Promise<void> {
  const earlier = readReceipts(machine);
  const receipts = withChanges(earlier, request, changes);
  const written: FileChange[] = [];
  let file = setupFolder(machine);
  try {
    for (const { realPath, before } of changes) if (before) await backUp(machine, realPath, before);
    if (request.action === 'install') await writeReceipts(machine, receipts);
    for (const change of changes) {
      file = change.target.file;
      await put(change.realPath, change.after);
      written.push(change);
    }
  } catch (error) {
    const unrestored = await rollBack(written);
    await removeEmptyFolders(
      receipts,
      changes.map(({ realPath }) => realPath),
    );
    await writeReceipts(machine, earlier).catch(() => undefined);
    throw writeFailure(file, error, unrestored);
  }
  if (request.action === 'remove') await writeReceipts(machine, receipts);
}

/** Also when no file changed, since an earlier removal may have been killed just before this. */
async function tidyAfter(machine: Machine, { parts, changes }: Plan): Promise<void> {
  const files = [...parts.map(({ file }) => file), ...changes.map(({ realPath }) => realPath)];
  await writeReceipts(machine, await removeEmptyFolders(readReceipts(machine), files));
}

function withChanges(receipts: Receipts, { project }: SetupRequest, changes: FileChange[]): Receipts {
  const memos = { ...receipts.memos };
  for (const { realPath, memo, after } of changes) {
    if (after) memos[realPath] = memo;
    else delete memos[realPath];
  }
  const newFolders = changes.flatMap(({ realPath }) => missingFolders(path.dirname(realPath)));
  return {
    ...receipts,
    memos,
    createdFolders: [...new Set([...receipts.createdFolders, ...newFolders])],
    projects: [...new Set([...receipts.projects, ...(project ? [project] : [])])],
  };
}

function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(path.dirname(folder)), folder];
}

/** An existing file keeps its mode and owner. A new one is private, as the agent may later put secrets in it. */
async function put(file: string, bytes: Buffer | undefined): Promise<void> {
  if (!bytes) return unlink(file);
  await mkdir(path.dirname(file), { recursive: true });
  // Not a random name: the next run must find the copy that a kill left in the user's folder.
  const staging = `${file}.openpets-new`;
  const old = await stat(file).catch(() => undefined);
  await rm(staging, { force: true });
  try {
    await writeFile(staging, bytes, { flag: 'wx', mode: 0o600, flush: true });
    if (old) await chown(staging, old.uid, old.gid).catch(() => undefined);
    if (old) await chmod(staging, old.mode);
    await rename(staging, file);
  } finally {
    await rm(staging, { force: true });
  }
}

async function rollBack(written: FileChange[]): Promise<string[]> {
  const unrestored: string[] = [];
  for (const { realPath, before } of written)
    await put(realPath, before).catch(() => unrestored.push(realPath));
  return unrestored;
}

/** Deepest first; `rmdir` refuses a folder in which anyone has put something since. */
async function removeEmptyFolders(receipts: Receipts, files: string[]): Promise<Receipts> {
  const ours = receipts.createdFolders.filter((folder) => files.some((file) => isInside(folder, file)));
  for (const folder of ours.sort((a, b) => b.length - a.length)) await rmdir(folder).catch(() => undefined);
  return { ...receipts, createdFolders: receipts.createdFolders.filter((folder) => existsSync(folder)) };
}

function writeFailure(file: string, error: unknown, unrestored: string[] = []): PetError {
  const problem =
    errorCode(error) === 'ENOSPC'
      ? t('Could not write {0}. The disk is full: free some space, then try again.', file)
      : t(
          'Could not write {0}. Check that it can be written ({1}), then try again.',
          file,
          `${errorCode(error)}`,
        );
  const outcome =
    unrestored.length > 0
      ? t('These could not be put back, and have copies in the backups folder: {0}', unrestored.join(', '))
      : t('Nothing was changed.');
  return new PetError('write_failed', `${problem} ${outcome}`);
}
