import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { EventSender, harmless, type PluginSettings, pluginMachine } from '../plugin-sender';
import { ContextMeter } from './context-meter';
import { commandArguments, describeRun } from './run';
import { OpenCodeTracker, type TrackedEvent } from './tracker';

declare const OPENPETS_SETTINGS: PluginSettings;

export type Hook = (input: Fields, output: Fields) => Promise<void>;

/** One per process: the global and the project's copy of this file, and each folder's instance, hear the same events. */
export interface Shared<Tracker = OpenCodeTracker> {
  tracker: Tracker;
  sender: EventSender;
  settingsByFolder: Map<string | undefined, PluginSettings>;
  heard: Set<string>;
  /** Absent when a copy from release 0.1.0 was loaded first. */
  meter?: ContextMeter;
}

const REMEMBERED_EVENTS = 2000;

/** OpenCode, or a fork of it. */
export interface Dialect<Tracker> {
  agent: string;
  Tracker: new (emit: (event: TrackedEvent) => void) => Tracker;
}

export const OPENCODE: Dialect<OpenCodeTracker> = { agent: 'opencode', Tracker: OpenCodeTracker };

export const PLUGIN_ID = `openpets-editor${OPENPETS_SETTINGS.projectLocal ? '-project' : ''}`;

/** Copies of the plugin from other releases find it under the same key. */
export function sharedOf<Tracker>(dialect: Dialect<Tracker>): Shared<Tracker> {
  const registry: Record<symbol, Shared<Tracker> | undefined> = globalThis;
  const key = Symbol.for(`openpets-editor.${dialect.agent}.1`);
  registry[key] ??= createShared(dialect);
  return registry[key];
}

export function join<Tracker>(
  dialect: Dialect<Tracker>,
  folder: string | undefined,
  options: unknown,
): Shared<Tracker> {
  const shared = sharedOf(dialect);
  if (!shared.settingsByFolder.get(folder)?.projectLocal) {
    shared.settingsByFolder.set(folder, {
      ...OPENPETS_SETTINGS,
      pet: textOf(fieldsOf(options).pet) ?? OPENPETS_SETTINGS.pet,
    });
  }
  return shared;
}

function createShared<Tracker>({ agent, Tracker }: Dialect<Tracker>): Shared<Tracker> {
  const sender = new EventSender(pluginMachine(OPENPETS_SETTINGS));
  const settingsByFolder: Shared['settingsByFolder'] = new Map();
  const meter = new ContextMeter();
  const run = describeRun(commandArguments());
  const send = (event: TrackedEvent): void => {
    const [onlyFolder] = settingsByFolder.size === 1 ? settingsByFolder.keys() : [];
    const project = event.project ?? onlyFolder;
    const settings = settingsByFolder.get(project);
    // A project's own plugin stays out of other projects on the shared service.
    if (settings || !OPENPETS_SETTINGS.projectLocal)
      sender.send({
        ...event,
        ...run,
        agent,
        project,
        pet: (settings ?? OPENPETS_SETTINGS).pet,
        contextPercent: meter.percentOf(event.session),
      });
  };
  return { tracker: new Tracker(send), sender, settingsByFolder, heard: new Set(), meter };
}

export function onBus(
  { tracker, heard, meter }: Shared,
  { id, type, properties, data, location }: Fields,
): void {
  if (typeof type !== 'string' || type.endsWith('.delta')) return;
  if (typeof id === 'string') {
    if (heard.has(id)) return;
    if (heard.add(id).size > REMEMBERED_EVENTS) heard.delete(heard.values().next().value ?? '');
  }
  const details = fieldsOf(properties ?? data);
  const folder = textOf(fieldsOf(location).directory);
  if (location && !type.startsWith('form.')) tracker.locate(details.sessionID, folder);
  meter?.hear(type, details);
  tracker.bus(type, details, folder);
}

export function leave(shared: Shared, folder: string | undefined): Promise<void> {
  shared.tracker.close(folder);
  shared.settingsByFolder.delete(folder);
  return shared.sender.flush();
}

/** What a plugin gives to version 1, for one folder. */
export function hooksOf(shared: Shared, folder: string | undefined): Record<string, Hook> {
  const { tracker } = shared;
  return {
    event: harmless(({ event }: Fields) => onBus(shared, fieldsOf(event))),
    'chat.message': harmless(({ sessionID }: Fields) => {
      tracker.locate(sessionID, folder);
      tracker.prompted(sessionID);
    }),
    'chat.params': harmless(({ model }: Fields) => shared.meter?.learnLimit(model)),
    'tool.execute.before': harmless(({ sessionID, callID, tool }: Fields, { args }: Fields) =>
      tracker.toolStarted(sessionID, callID, tool, args),
    ),
    'tool.execute.after': harmless(({ sessionID, callID }: Fields, output: unknown) =>
      tracker.toolEnded(sessionID, callID, fieldsOf(fieldsOf(output).metadata).exit),
    ),
    dispose: harmless(() => leave(shared, folder)),
  };
}
