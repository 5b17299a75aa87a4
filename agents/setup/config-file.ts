import { accessSync, constants, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import { errorCode } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { isInside } from '../../pets/base/machine';
import type { FileSpec } from './entries';
import { Unusable } from './formats/format';

const DEFAULT_MAX_BYTES = 1024 * 1024;

export interface ConfigFile {
  /** With links resolved, so that writing it keeps them. */
  realPath: string;
  /** Absent when the file does not exist. */
  bytes?: Buffer;
  writable: boolean;
}

export function readConfigFile(
  { file, maxBytes = DEFAULT_MAX_BYTES }: FileSpec,
  project?: string,
): ConfigFile {
  try {
    const existing = nearestExisting(file);
    const realPath = path.join(resolveLinks(existing), path.relative(existing, file));
    if (project && isInside(project, existing) && !isInside(realpathSync(project), realPath)) {
      throw new Unusable(
        t('This links to a place outside the project. Replace the link, or connect the agent globally.'),
      );
    }
    if (existing !== file) return { realPath, writable: isWritable(existing) };

    const stats = statSync(realPath);
    if (!stats.isFile()) throw new Unusable(t('This is not a regular file. Move it away, then try again.'));
    if (lstatSync(file).isSymbolicLink() && stats.uid !== (process.getuid?.() ?? stats.uid)) {
      throw new Unusable(t("This links to another user's file. Replace the link with a file of your own."));
    }
    if (stats.size > maxBytes)
      throw new Unusable(
        t('This is larger than the limit of {0} KiB. Trim it, then try again.', maxBytes / 1024),
      );
    return {
      realPath,
      bytes: readFileSync(realPath),
      writable: isWritable(realPath) && isWritable(path.dirname(realPath)),
    };
  } catch (error) {
    if (error instanceof Unusable) throw error;
    if (errorCode(error) === 'ENOTDIR')
      throw new Unusable(t('A file stands where its folder should be. Move that file away.'));
    throw new Unusable(t('This cannot be read ({0}). Check its permissions.', `${errorCode(error)}`));
  }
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

/** The mode is checked too: a rename would replace a read-only file, and root may write anything. */
function isWritable(file: string): boolean {
  try {
    accessSync(file, constants.W_OK);
    return (statSync(file).mode & 0o200) !== 0;
  } catch {
    return false;
  }
}
