import type { Machine } from '../../pets/base/machine';
import { isSamePath } from '../../pets/base/paths';
import { realPathOf } from '../../pets/base/real-path';
import type { Agent } from '../agent';
import { AGENTS } from '../registry';
import type { Part, Scope } from './entries';

/** Where setup runs. */
export interface SetupEnv {
  machine: Machine;
  /** The folder of our bundles. */
  bundles: string;
  /** Else it is the CLI, or the step after an uninstall. */
  isEditor?: boolean;
  /** Hears of each file that an inspection depends on, before it is read. */
  onRead?(file: string): void;
}

/** One agent, globally or in one project. */
export interface SetupTarget {
  agent: Agent;
  project?: string;
  version?: string;
  openFolders?: string[];
}

export function scopeOf({ project }: Pick<SetupTarget, 'project'>): Scope {
  return project === undefined ? 'global' : 'project';
}

/** In the home folder, a project's files would be the global ones. */
export function canBeProject({ userHome }: Machine, folder: string): boolean {
  return !isSamePath(folder, realPathOf(userHome));
}

/** Every agent, in each project and then globally. A project that was deleted can still have entries elsewhere. */
export function everyTarget(machine: Machine, projects: string[]): SetupTarget[] {
  const folders = [...new Set(projects)].filter((project) => canBeProject(machine, project));
  return AGENTS.flatMap((agent) => [...folders, undefined].map((project) => ({ agent, project })));
}

export function partsAt(target: SetupTarget): Part[] {
  return target.agent.setup.parts.filter((part) => (part.scope ?? scopeOf(target)) === scopeOf(target));
}
