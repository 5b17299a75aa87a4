import type { Fields } from '../../pets/base/json';
import type { Machine } from '../../pets/base/machine';
import type { HookRunner, HookRunners } from '../launcher/hook-runner';
import type { Repository } from './repository';

export type Json = string | number | boolean | null | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** A file of someone else's, and the rules its owner reads it by. */
export interface FileSpec {
  file: string;
  /** 1 MiB unless stated. */
  maxBytes?: number;
  /** The owner accepts comments and, unless it is `comments`, trailing commas. */
  jsonc?: boolean | 'comments';
  /** For a JSON file that can be very large: all that is read or edited in it. */
  paths?: string[][];
  /** The owner rewrites the file while it runs, under `<file>.lock`. */
  ownerLocks?: boolean;
  /** For a project's file that lies in another checkout: the folder that its links must not leave. */
  within?: string;
  /** It goes when it is empty, also without a receipt. */
  isInOurFolder?: boolean;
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
  /** What release 0.1.0 wrote, where that differs and still works. */
  earlier?: JsonObject;
}

/** An MCP server in a TOML file. */
export interface TableEntry extends InTarget {
  kind: 'table';
  path: string[];
  value: Record<string, string | string[]>;
}

type FlatTable = Record<string, string | number>;

/** Hooks as the tables of a TOML list, such as `[[hooks]]`. */
export interface TableListEntry extends InTarget {
  kind: 'table-list';
  path: string[];
  /** Tells our tables from each other. */
  key: string;
  tables: FlatTable[];
  /** These stay if they are there, but are not added. */
  kept?: FlatTable[];
  prompt: PromptHook;
}

/** The hook that an entry holds for a prompt. The doctor runs this, and never what it finds in the file. */
export interface PromptHook {
  line: string;
  /** The agent's own ways of running it on this system. */
  runners: HookRunner[];
}

/** One item at the end of each event's list, under the root key `hooks`. */
export interface HooksEntry extends InTarget {
  kind: 'hooks';
  events: Record<string, JsonObject>;
  /** Those of `events` that only later versions of the agent have. */
  later?: string[];
  /** Events that only add detail to a turn. However they are set, the entry still works. */
  details?: string[];
  /** The later events stay if they are there, but are not added. */
  skipsLater?: boolean;
  /** What release 0.1.0 wrote, where that differs and still works. If it is as good, it is not outdated. */
  earlier?: { events: Record<string, JsonObject>; prompt: PromptHook; isAsGood?: boolean };
  prompt: PromptHook;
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

export type Entry =
  ServerEntry | TableEntry | TableListEntry | HooksEntry | ItemsEntry | BlockEntry | FileEntry;

export interface SetupContext {
  machine: Machine;
  /** The project's folder; absent for a global setup. */
  project?: string;
  repository?: Repository;
  /** As it was when the project was connected. */
  formerRepository?: Repository;
  /** Where the agent will run: the project, or else the folders that are open. */
  folders: string[];
  pet?: string;
  /** The installed agent's version, when it could be asked. */
  version?: string;
  readBundle(name: string): string;
  exists(file: string): boolean;
  filesIn(folder: string): string[];
  /** Of a JSON file. Undefined when it is absent or broken. */
  readConfig(file: string): Fields | undefined;
  /** With the files as the plan so far would leave them. The answer must not decide which files an entry is in. */
  readSetting: ReadSetting;
}

/** One value in a JSON or TOML file. It is undefined too when the file is absent or broken. */
export interface Setting {
  file: string;
  line?: number;
  value?: unknown;
}

export type ReadSetting = (file: string, ...keys: string[]) => Setting;

/** Why an agent will not use a part although it is installed. */
export interface Obstacle {
  file: string;
  line?: number;
  /** The cause and the cure. */
  problem: string;
  /** Nothing is wrong yet: the agent has still to ask the user. */
  awaitsTrust?: boolean;
}

export const PART_IDS = ['mcp', 'instructions', 'mod', 'hooks', 'plugin', 'rules', 'allow-tools'] as const;
export type PartId = (typeof PART_IDS)[number];

export type Scope = 'global' | 'project';

/** What can be added or removed on its own. */
export interface Part {
  id: PartId;
  /** Both unless stated. */
  scope?: Scope;
  /** Left out of a plain `openpets configure`. The editor still offers it. */
  optIn?: boolean;
  /** A later part whose entries depend on whether this one is there, and so change along with it. */
  shapes?: PartId;
  /** Why it is of no use here. Then it is not added, and a repair takes it out. */
  unsuited?(context: SetupContext): string | undefined;
  entries(context: SetupContext): Entry[];
  obstacle?(context: SetupContext, read: ReadSetting): Obstacle | undefined;
}

export interface AgentSetup {
  parts: Part[];
  /** Its presence shows that the agent is installed, when its program is not on PATH. */
  configFolder(machine: Machine): string;
  /** How it really runs a hook. Its lines are made for these, and the doctor and the tests run them so. */
  hookRunners?: HookRunners;
  /** Its entries depend on the installed version. */
  needsVersion?: boolean;
  /** What the user must do before the setup takes effect. */
  nextStep(): string;
}
