import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { EventSender, harmless, type PluginSettings, pluginMachine } from '../../payloads/plugin-sender';
import type { AgentEvent } from '../../sessions/event';
import { ContextMeter } from './context-meter';
import { OpenCodeTracker } from './events';
import { commandArguments, describeRun } from './run';

declare const OPENPETS_SETTINGS: PluginSettings;

/** Version 2's plugin context, as far as we use it. Version 1 passes one without `event` and `tool`. */
interface Context {
  options?: unknown;
  location?: { directory?: string };
  event?: { subscribe(options: { signal: AbortSignal }): AsyncIterable<unknown> };
  model?: { list(): Promise<unknown> };
  tool?: { hook(name: string, handler: (call: unknown) => Promise<void>): unknown };
}

/** One per process: the global and the project's copy of this file, and each folder's instance, hear the same events. */
interface Shared {
  tracker: OpenCodeTracker;
  sender: EventSender;
  settingsByFolder: Map<string | undefined, PluginSettings>;
  heard: Set<string>;
  /** Absent when a copy from release 0.1.0 was loaded first. */
  meter?: ContextMeter;
}

const REMEMBERED_EVENTS = 2000;

function join(folder: string | undefined, options: unknown): Shared {
  const registry: Record<symbol, Shared | undefined> = globalThis;
  const key = Symbol.for('openpets-editor.opencode.1');
  const shared = registry[key] ?? createShared();
  registry[key] = shared;
  if (!shared.settingsByFolder.get(folder)?.projectLocal) {
    shared.settingsByFolder.set(folder, {
      ...OPENPETS_SETTINGS,
      pet: textOf(fieldsOf(options).pet) ?? OPENPETS_SETTINGS.pet,
    });
  }
  return shared;
}

function createShared(): Shared {
  const sender = new EventSender(pluginMachine(OPENPETS_SETTINGS));
  const settingsByFolder: Shared['settingsByFolder'] = new Map();
  const meter = new ContextMeter();
  const run = describeRun(commandArguments());
  const send = (event: AgentEvent): void => {
    const [onlyFolder] = settingsByFolder.size === 1 ? settingsByFolder.keys() : [];
    const project = event.project ?? onlyFolder;
    const settings = settingsByFolder.get(project);
    // A project's own plugin stays out of other projects on the shared service.
    if (settings || !OPENPETS_SETTINGS.projectLocal)
      sender.send({
        ...event,
        ...run,
        project,
        pet: (settings ?? OPENPETS_SETTINGS).pet,
        contextPercent: meter.percentOf(event.session),
      });
  };
  return { tracker: new OpenCodeTracker(send), sender, settingsByFolder, heard: new Set(), meter };
}

function onBus({ tracker, heard, meter }: Shared, { id, type, properties, data, location }: Fields): void {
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

function leave(shared: Shared, folder: string | undefined): Promise<void> {
  shared.tracker.close(folder);
  shared.settingsByFolder.delete(folder);
  return shared.sender.flush();
}

async function versionOne(input: unknown, options: unknown): Promise<Record<string, unknown>> {
  const folder = textOf(fieldsOf(input).directory);
  const shared = join(folder, options);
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

async function versionTwo({
  event,
  tool,
  model,
  location,
  options,
}: Context): Promise<(() => Promise<void>) | undefined> {
  if (!event || !tool) return undefined;
  const folder = location?.directory;
  const shared = join(folder, options);
  const { tracker } = shared;
  const stop = new AbortController();
  await tool.hook(
    'execute.before',
    harmless((call) => {
      const { sessionID, id, tool: name, input } = fieldsOf(call);
      tracker.locate(sessionID, folder);
      tracker.toolStarted(sessionID, id, name, input);
    }),
  );
  await tool.hook(
    'execute.after',
    harmless((call) => {
      const { sessionID, id, result } = fieldsOf(call);
      tracker.toolEnded(sessionID, id, fieldsOf(fieldsOf(result).metadata).exit);
    }),
  );
  const hear = harmless(async (envelope: unknown) => {
    const { type, data } = fieldsOf(envelope);
    onBus(shared, fieldsOf(envelope));
    if (type !== 'session.step.started' || !shared.meter?.lacksLimit(fieldsOf(data).sessionID)) return;
    const models = fieldsOf(await model?.list()).data;
    if (Array.isArray(models)) for (const known of models) shared.meter.learnLimit(known);
  });
  void harmless(async () => {
    for await (const envelope of event.subscribe({ signal: stop.signal })) void hear(envelope);
  })();
  return harmless(() => {
    stop.abort();
    return leave(shared, folder);
  });
}

export default {
  id: `openpets-editor${OPENPETS_SETTINGS.projectLocal ? '-project' : ''}`,
  server: (input: unknown, options: unknown) => versionOne(input, options).catch(() => ({})),
  setup: (context: Context) => versionTwo(context).catch(() => undefined),
};
