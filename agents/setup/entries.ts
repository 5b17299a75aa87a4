import type { Fields } from '../../pets/base/json';
import type { Machine } from '../../pets/base/machine';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** A file of someone else's, and the rules its owner reads it by. */
export interface FileSpec {
  file: string;
  /** 1 MiB unless stated. */
  maxBytes?: number;
  /** The owner accepts comments and trailing commas. */
  jsonc?: boolean;
  /** The owner rewrites the file while it runs, under `<file>.lock`. */
  ownerLocks?: boolean;
  /** What a new JSON file starts with. */
  seed?: JsonObject;
}

interface InTarget {
  target: FileSpec;
  /** A place where ours must not stay, because it now belongs in another file. */
  unwanted?: boolean;
}

/** An MCP server in a JSON file. Keys that the user adds to it are theirs. */
export interface ServerEntry extends InTarget {
  kind: 'server';
  path: string[];
  value: JsonObject;
}

/** An MCP server in a TOML file. */
export interface TableEntry extends InTarget {
  kind: 'table';
  path: string[];
  value: Record<string, string | string[]>;
}

/** One item at the end of each event's list, under the root key `hooks`. */
export interface HooksEntry extends InTarget {
  kind: 'hooks';
  events: Record<string, JsonObject>;
  /** The command that `events` holds for a prompt. The doctor runs this, and never what it finds in the file. */
  promptCommand: string;
  /** The events are the root keys themselves. */
  atRoot?: boolean;
  /** Root keys without which the owner ignores the hooks. */
  requires?: JsonObject;
}

/** Strings in a JSON list. */
export interface ItemsEntry extends InTarget {
  kind: 'items';
  path: string[];
  items: string[];
  /** The user may have written the same strings, so only those we are known to have added are removed. */
  couldBeTheirs?: boolean;
}

export interface Markers {
  start: string;
  end: string;
}

/** Lines between two markers in a text file. */
export interface BlockEntry extends InTarget {
  kind: 'block';
  markers: Markers;
  body: string;
  /** Tells our block from the desktop app's, which has the same markers. */
  signature: string;
}

/** A file that is wholly ours. */
export interface FileEntry extends InTarget {
  kind: 'file';
  content: string;
  signature: string;
  /** Text outside these that differs from ours is the user's. */
  markers?: Markers;
  /** The start of the line that holds a plugin's settings, as JSON. */
  settingsLine?: string;
}

export type Entry = ServerEntry | TableEntry | HooksEntry | ItemsEntry | BlockEntry | FileEntry;

export interface SetupContext {
  machine: Machine;
  /** The project's folder; absent for a global setup. */
  project?: string;
  /** Where the user is working, for caveats that depend on it. */
  openFolders: string[];
  pet?: string;
  /** The installed agent's version, when it could be asked. */
  version?: string;
  readBundle(name: string): string;
  exists(file: string): boolean;
  /** Undefined for a file that is absent or broken. */
  readConfig(file: string): Fields | undefined;
}

export const PART_IDS = ['mcp', 'instructions', 'hooks', 'plugin', 'rules', 'allow-tools'] as const;
export type PartId = (typeof PART_IDS)[number];

export type Scope = 'global' | 'project';

/** What can be added or removed on its own. */
export interface Part {
  id: PartId;
  /** Both unless stated. */
  scope?: Scope;
  /** Left out of a plain `openpets configure`. The editor still offers it. */
  optIn?: boolean;
  entries(context: SetupContext): Entry[];
  /** Why the agent will not use this part although it is installed, and the cure. */
  caveat?(context: SetupContext): string | undefined;
}

export interface AgentSetup {
  parts: Part[];
  /** Its presence shows that the agent is installed, when its program is not on PATH. */
  configFolder(machine: Machine): string;
  /** Its entries depend on the installed version. */
  needsVersion?: boolean;
  /** What the user must do before the setup takes effect. */
  nextStep(): string;
}
