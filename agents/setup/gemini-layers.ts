import path from 'node:path';
import { fieldsOf } from '../../pets/base/json';
import { t } from '../../pets/base/l10n';
import { isInside } from '../../pets/base/paths';
import { SERVER_NAME } from './common-entries';
import type { Obstacle, Setting, SetupContext } from './entries';
import { inAnyFolder } from './switches';

/** Gemini's way of layering settings and trusting folders, which Qwen shares. */

export interface SettingsPlaces {
  system: string;
  /** Beside the system's file unless stated. */
  defaults?: string;
  configFolder: string;
  /** The name of a project's own folder. */
  projectFolder: string;
}

/** The settings files for one folder, highest precedence first. */
export interface Layers {
  files: string[];
  policies: string[];
}

export function inAnyLayers(
  context: SetupContext,
  places: SettingsPlaces,
  find: (layers: Layers) => Obstacle | undefined,
): Obstacle | undefined {
  const { system, configFolder, projectFolder } = places;
  const defaults = places.defaults || path.join(path.dirname(system), 'system-defaults.json');
  return inAnyFolder(context, (folder) => {
    const own = folder ? [path.join(folder, projectFolder, 'settings.json')] : [];
    return find({
      files: [system, ...own, path.join(configFolder, 'settings.json'), defaults],
      policies: [system, defaults],
    });
  });
}

export function notAmongAllowed({ file, line }: Setting): Obstacle {
  const problem = t(
    'Only the servers in "mcp.allowed" run. Add "{0}" to it, or ask your administrator to.',
    SERVER_NAME,
  );
  return { file, line, problem };
}

/** The first folder that the rules of `trustedFolders.json` do not trust. The longest rule decides. */
export function untrustedAmong(folders: string[], { value }: Setting): string | undefined {
  const rules = Object.entries(fieldsOf(value)).sort(([a], [b]) => b.length - a.length);
  const levelOf = (folder: string): unknown =>
    rules.find(([rule, level]) =>
      isInside(level === 'TRUST_PARENT' ? path.dirname(rule) : rule, folder),
    )?.[1];
  return folders.find((folder) => (levelOf(folder) ?? 'DO_NOT_TRUST') === 'DO_NOT_TRUST');
}
