import { realpathSync, statSync } from 'node:fs';
import { userEnvironment } from '../../agents/launcher/user-environment';
import type { SetupEnv } from '../../agents/setup/scope';
import { thisMachine } from '../../pets/base/machine';
import { usageError } from './prompts';
import { typedPath } from './typed-path';

export function cliEnv(): SetupEnv {
  // Agents are asked for their version in the user's environment, but our home is the one that the launcher found.
  const env = { ...userEnvironment(process.env), OPENPETS_HOME: process.env.OPENPETS_HOME };
  return { machine: { ...thisMachine(), env }, bundles: __dirname };
}

/** Agents know a project by its real path. */
export function projectFolder(cwd = '.'): string {
  try {
    const folder = realpathSync.native(typedPath(cwd));
    if (statSync(folder).isDirectory()) return folder;
  } catch {
    // Whatever the system calls it, there is no such folder.
  }
  throw usageError(`--cwd must name a folder, and there is none at ${cwd}.`);
}
