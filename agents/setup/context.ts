import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import type { SetupContext } from './entries';
import { readConfig } from './read-config';
import { findRepository, type Repository } from './repository';
import type { SetupEnv, SetupTarget } from './scope';

/** It reads no settings, and so is only good for finding the files, until a plan adds its drafts. */
export function contextOf(
  { machine, bundles, onRead }: SetupEnv,
  { project, version, openFolders = [] }: SetupTarget,
  formerRepository?: Repository,
): SetupContext {
  const noting =
    <T>(read: (file: string) => T) =>
    (file: string): T => {
      onRead?.(file);
      return read(file);
    };
  return {
    machine,
    project,
    repository: project && existsSync(project) ? findRepository(project) : formerRepository,
    formerRepository,
    version,
    folders: project ? [project] : openFolders,
    exists: noting(existsSync),
    readConfig: noting(readConfig),
    readSetting: (file) => ({ file }),
    filesIn: noting(filesIn),
    readBundle: (name) => readFileSync(path.join(bundles, name), 'utf8'),
  };
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
      .sort()
      .map((name) => path.join(folder, name));
  } catch {
    return [];
  }
}
