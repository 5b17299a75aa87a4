import path from 'node:path';
import { type Fields, fieldsOf } from '../../pets/base/json';
import { type HomeVariable, mcpCommand } from '../launcher/commands';
import { instructionsBlock, pluginFile, SERVER_NAME } from './common-entries';
import type { Entry, FileSpec, JsonObject, SetupContext } from './entries';

/** Where OpenCode, or a fork of it, keeps its config. */
export interface Layout {
  /** The agent adds this to any file it loads, so a file of our making starts with it and can still be removed whole. */
  schema: string;
  /** Holds the plugin and the instructions. */
  folder(context: SetupContext): string;
  /** Where a new entry goes, highest precedence first. If none exists, the `.jsonc` one is created. */
  files(context: SetupContext): string[];
  /** Files of lower precedence, which get an entry only when they have its key already. */
  otherFiles(context: SetupContext): string[];
}

/** The entry goes in the highest file that `owns` it, else the highest; it is cleaned out of the others. */
function inOneFile(
  layout: Layout,
  context: SetupContext,
  owns: (config: Fields) => boolean,
  entry: (target: FileSpec) => Entry,
): Entry[] {
  const own = layout.files(context);
  const present = own.filter(context.exists);
  const created = own.filter((file) => file.endsWith('.jsonc'));
  const files = [
    ...(present.length > 0 ? present : created),
    ...layout.otherFiles(context).filter(context.exists),
  ];
  const chosen = files.find((file) => owns(context.readConfig(file) ?? {})) ?? files[0];
  return files.map((file) => ({
    ...entry({ file, jsonc: true, seed: { $schema: layout.schema } }),
    unwanted: file !== chosen,
  }));
}

export function serverEntries(
  layout: Layout,
  context: SetupContext,
  { home, extra }: { home?: HomeVariable; extra?: JsonObject } = {},
): Entry[] {
  const { command, args } = mcpCommand(context, home);
  const value = { type: 'local', command: [command, ...args], ...extra };
  return inOneFile(
    layout,
    context,
    (config) => SERVER_NAME in fieldsOf(config.mcp),
    (target) => ({ kind: 'server', target, path: ['mcp', SERVER_NAME], value }),
  );
}

/** Among the global files a higher list replaces a lower one, so starting a new list could hide the user's. */
export function instructionEntries(layout: Layout, context: SetupContext): Entry[] {
  const folder = layout.folder(context);
  const file = path.join(folder, 'openpets.md');
  const items = [context.project ? `${path.basename(folder)}/openpets.md` : file];
  const listed = inOneFile(
    layout,
    context,
    (config) => 'instructions' in config,
    (target) => ({ kind: 'items', target, path: ['instructions'], items }),
  );
  return [instructionsBlock(file), ...listed];
}

/** A file in plugins/ loads with no config entry, so the user's own list is never touched. */
export function pluginPath(layout: Layout, context: SetupContext): string {
  return path.join(layout.folder(context), 'plugins', 'openpets.js');
}

export function pluginEntries(layout: Layout, context: SetupContext, bundle: string): Entry[] {
  return [pluginFile(context, pluginPath(layout, context), bundle)];
}

export function pathsIn(folder: string, names: string[]): string[] {
  return names.map((name) => path.join(folder, name));
}
