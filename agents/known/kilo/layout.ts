import path from 'node:path';
import { type Machine, xdgConfigHome } from '../../../pets/base/machine';
import { type Layout, pathsIn } from '../../setup/opencode-layout';

/** Highest precedence first. */
const NAMES = {
  inKiloFolder: ['kilo.json', 'kilo.jsonc'],
  inProject: ['kilo.jsonc', 'kilo.json'],
  inConfigFolder: ['opencode.jsonc', 'opencode.json', 'kilo.jsonc', 'kilo.json', 'config.json'],
};

/** On Windows too, this is `~/.config`. `KILO_CONFIG_DIR` only adds a folder to it. */
export function configFolder(machine: Machine): string {
  return path.join(xdgConfigHome(machine), 'kilo');
}

export const layout: Layout = {
  schema: 'https://app.kilo.ai/config.json',
  folder: ({ machine, project }) => (project ? path.join(project, '.kilo') : configFolder(machine)),
  // If its first start finds settings in the config folder, Kilo takes them for an upgrade and allows every command.
  files: ({ machine, project }) =>
    pathsIn(path.join(project ?? machine.userHome, '.kilo'), NAMES.inKiloFolder),
  // A project's opencode.json is left to OpenCode.
  otherFiles: ({ machine, project }) =>
    project ? pathsIn(project, NAMES.inProject) : pathsIn(configFolder(machine), NAMES.inConfigFolder),
};
