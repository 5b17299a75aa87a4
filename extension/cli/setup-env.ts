import { realpathSync, statSync } from 'node:fs';
import type { SetupEnv } from '../../agents/setup/scope';
import { thisMachine } from '../../pets/base/machine';
import { usageError } from './prompts';

export function cliEnv(): SetupEnv {
  return { machine: thisMachine(), bundles: __dirname };
}

/** Agents know a project by its real path. */
export function projectFolder(cwd = '.'): string {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory())
    throw usageError(`--cwd must name a folder, and there is none at ${cwd}.`);
  return realpathSync(cwd);
}
