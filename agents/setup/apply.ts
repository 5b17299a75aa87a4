import { existsSync } from 'node:fs';
import { mkdir, rm, rmdir } from 'node:fs/promises';
import path from 'node:path';
import { errorMessage, PetError, systemCause } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { withLock } from '../../pets/base/lock';
import type { Machine } from '../../pets/base/machine';
import { requireOwnHome } from '../../pets/base/own-home';
import { comparable, isInside } from '../../pets/base/paths';
import { FileChanged, replaceFile, stagingOf } from '../../pets/base/replace-file';
import { backUp, backupsFolder } from './backups';
import type { FileChange } from './drafts';
import { upgradeReceipts } from './earlier-setups';
import { type Receipts, receiptsFile, setupFolder, withSetupLock, writeReceipts } from './receipts';
import type { SetupEnv } from './scope';
import { currentReceipts, type Plan, planSetup, requireUnblocked, type SetupRequest } from './setup';
import { filesOf } from './sites';

/** The library's default, which the agents that lock their own files use. */
const OWNER_LOCK_STALE_MS = 10_000;
const MAX_ATTEMPTS = 10;

/**
 * Plans again under the locks, so that what is written always builds on the files as they are at that moment, and
 * then writes all of it or none.
 */
export async function applySetup(env: SetupEnv, requests: SetupRequest[]): Promise<Plan> {
  const { machine } = env;
  const isInstall = requests.some(({ action }) => action === 'install');
  const preliminary = isInstall || existsSync(setupFolder(machine)) ? undefined : planSetup(env, requests);
  if (preliminary?.changes.length === 0 && preliminary.blockers.length === 0) return preliminary;
  requireOwnHome(machine);
  await mkdir(setupFolder(machine), { recursive: true, mode: 0o700 });
  await upgradeReceipts(env);
  const underLocks = ([file, ...rest]: string[]): Promise<Plan> =>
    file ? withLock(file, () => underLocks(rest), OWNER_LOCK_STALE_MS) : commit(env, requests, isInstall);
  return withSetupLock(machine, () => underLocks(filesToLock(env, requests, isInstall)));
}

/** Taking a lock also clears one that a killed run left behind. */
function filesToLock(env: SetupEnv, requests: SetupRequest[], isInstall: boolean): string[] {
  const locked = filesOf(env, requests).filter(({ ownerLocks }) => ownerLocks);
  return [...new Set(locked.map(({ file }) => file))].filter((file) =>
    (isInstall ? [path.dirname(file)] : [file, `${file}.lock`]).some(existsSync),
  );
}

/** Receipts are written before an install and after a removal, so that a kill in between loses nothing. */
async function commit(env: SetupEnv, requests: SetupRequest[], isInstall: boolean): Promise<Plan> {
  const { machine } = env;
  const earlier = currentReceipts(env);
  const first = planSetup(env, requests, earlier);
  requireUnblocked(env, first);
  const written: FileChange[] = [];
  let receipts: Receipts = earlier;
  let file = backupsFolder(machine);
  const write = async (plan: Plan, attempt: number): Promise<void> => {
    receipts = withPlan({ ...receipts, memos: withMemos(earlier, written).memos }, requests, plan);
    file = receiptsFile(machine);
    if (isInstall) await writeReceipts(machine, receipts);
    try {
      for (const change of plan.changes) {
        file = change.target.file;
        await replaceFile(change.realPath, change.before, change.after);
        written.push(change);
      }
    } catch (error) {
      if (!(error instanceof FileChanged) || attempt === MAX_ATTEMPTS) throw error;
      // Another program wrote the file after we read it: what is left to do is planned on its version.
      const rest = planSetup(env, requests, withMemos(earlier, written));
      if (rest.blockers.length > 0) throw error;
      await write(rest, attempt + 1);
    }
  };
  try {
    for (const realPath of first.realPaths) await rm(stagingOf(realPath), { force: true });
    for (const { realPath, before } of first.changes) if (before) await backUp(machine, realPath, before);
    await write(first, 1);
    file = receiptsFile(machine);
    // Also when no file changed, since an earlier removal may have been killed just before this.
    if (!isInstall || written.some(({ after }) => !after))
      await writeReceipts(machine, await removeEmptyFolders(receipts, first.realPaths));
  } catch (error) {
    const unrestored = await rollBack(written);
    await removeEmptyFolders(receipts, first.realPaths);
    await writeReceipts(machine, earlier).catch(() => undefined);
    throw writeFailure(machine, file, error, unrestored);
  }
  return { ...first, changes: written };
}

function withMemos(receipts: Receipts, changes: FileChange[]): Receipts {
  const memos = { ...receipts.memos };
  for (const { realPath, memo, after } of changes) {
    if (after) memos[realPath] = memo;
    else delete memos[realPath];
  }
  return { ...receipts, memos };
}

function withPlan(receipts: Receipts, requests: SetupRequest[], { changes, claims }: Plan): Receipts {
  const newFolders = changes.flatMap(({ realPath }) => missingFolders(path.dirname(realPath)));
  const projects = requests.flatMap(({ action, project }) => (action === 'install' && project) || []);
  return {
    ...withMemos(receipts, changes),
    claims,
    createdFolders: [...new Set([...receipts.createdFolders, ...newFolders])],
    projects: [...new Set([...receipts.projects, ...projects])],
  };
}

function missingFolders(folder: string): string[] {
  return existsSync(folder) ? [] : [...missingFolders(path.dirname(folder)), folder];
}

async function rollBack(written: FileChange[]): Promise<string[]> {
  const unrestored: string[] = [];
  for (const { realPath, before, after } of written.toReversed())
    await replaceFile(realPath, after, before).catch(() => unrestored.push(realPath));
  return unrestored;
}

/** Deepest first; `rmdir` refuses a folder in which anyone has put something since. */
async function removeEmptyFolders(receipts: Receipts, files: string[]): Promise<Receipts> {
  const above = [...new Set(files.map((file) => comparable(path.dirname(file))))];
  const ours = receipts.createdFolders.filter((folder) => {
    const start = comparable(folder);
    return above.some((other) => other.startsWith(start) && isInside(folder, other));
  });
  for (const folder of ours.sort((a, b) => b.length - a.length)) await rmdir(folder).catch(() => undefined);
  return { ...receipts, createdFolders: receipts.createdFolders.filter((folder) => existsSync(folder)) };
}

function writeFailure(machine: Machine, file: string, error: unknown, unrestored: string[]): PetError {
  const problem =
    error instanceof PetError
      ? errorMessage(error)
      : `${t('Could not write {0}.', file)} ${systemCause(error)}`;
  const outcome =
    unrestored.length > 0
      ? t(
          'These could not be put back, and have copies in {0}: {1}',
          backupsFolder(machine),
          unrestored.join(', '),
        )
      : t('Nothing was changed.');
  return new PetError('write_failed', `${problem} ${outcome}`);
}
