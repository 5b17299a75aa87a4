import { accessSync, constants, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { errorCode, systemCause } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { isInside } from '../../pets/base/paths';
import type { FileSpec } from './entries';
import { Unusable } from './formats/format';

const MIB = 1024 * 1024;
/** A file that our own entries took past its limit must still be read, to take them out. */
const ROOM_FOR_OURS = 32 * 1024;

export interface ConfigFile {
  /** With links resolved, so that writing it keeps them. */
  realPath: string;
  exists: boolean;
  /** Why it must not be written, and the cure. */
  refusal?: string;
}

export const limitOf = ({ maxBytes = MIB }: FileSpec): number => maxBytes;

export function tooLarge(target: FileSpec): Unusable {
  const limit = limitOf(target);
  const size = limit < MIB ? `${limit / 1024} KiB` : `${limit / MIB} MiB`;
  return new Unusable(
    t('With our entries this is larger than the limit of {0}. Trim it, then try again.', size),
  );
}

/** A preview takes no lock, so another setup may remove what we are looking at. That is no fault: we look again. */
export function findConfigFile(target: FileSpec, project?: string): ConfigFile {
  let existing: string | undefined;
  const isGone = (): boolean => existing !== undefined && !lstatSync(existing, { throwIfNoEntry: false });
  try {
    existing = nearestExisting(target.file);
    const found = inspect(target, existing, project);
    if (!found.refusal || !isGone()) return found;
  } catch (error) {
    if (!isGone()) throw explained(error);
  }
  return findConfigFile(target, project);
}

function inspect(target: FileSpec, existing: string, project?: string): ConfigFile {
  const { file, within = project } = target;
  const realPath = path.join(resolveLinks(existing), path.relative(existing, file));
  if (within && isInside(within, existing) && !isInside(realpathSync(within), realPath)) {
    throw new Unusable(
      t('This links to a place outside the project. Replace the link, or connect the agent globally.'),
    );
  }
  if (existing !== file) return { realPath, exists: false, refusal: refusalToWrite([existing]) };

  const stats = statSync(realPath);
  if (!stats.isFile()) throw new Unusable(t('This is not a regular file. Move it away, then try again.'));
  if (lstatSync(file).isSymbolicLink() && stats.uid !== (process.getuid?.() ?? stats.uid)) {
    throw new Unusable(t("This links to another user's file. Replace the link with a file of your own."));
  }
  if (stats.size > limitOf(target) + ROOM_FOR_OURS) throw tooLarge(target);
  const refusal =
    stats.nlink > 1
      ? t(
          'This is a hard link, and its other name would keep the old text. Make one of them a symbolic link or a copy, then try again.',
        )
      : refusalToWrite([realPath, path.dirname(realPath)]);
  return { realPath, exists: true, refusal };
}

/** Undefined when the file does not exist. */
export function readConfigFile({ realPath, exists }: ConfigFile): Buffer | undefined {
  try {
    return exists ? readFileSync(realPath) : undefined;
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return undefined;
    throw explained(error);
  }
}

function explained(error: unknown): Unusable {
  return error instanceof Unusable
    ? error
    : new Unusable(`${t('This cannot be read.')} ${systemCause(error)}`);
}

function nearestExisting(file: string): string {
  return lstatSync(file, { throwIfNoEntry: false }) ? file : nearestExisting(path.dirname(file));
}

function resolveLinks(existing: string): string {
  try {
    return realpathSync(existing);
  } catch {
    throw new Unusable(t('This is, or lies behind, a link that leads nowhere. Mend or delete the link.'));
  }
}

function refusalToWrite(paths: string[]): string | undefined {
  return paths.every(isWritable)
    ? undefined
    : t('This is read-only. Make it and its folder writable, or add the entry where it is generated.');
}

/** The mode is checked too: a rename would replace a read-only file, and root may write anything. */
function isWritable(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return (statSync(file).mode & 0o200) !== 0;
  } catch {
    return false;
  }
}
