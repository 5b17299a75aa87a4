import { fieldsOf, textOf } from '../../../pets/base/json';
import {
  type Hook,
  hooksOf,
  join,
  leave,
  OPENCODE,
  onBus,
  PLUGIN_ID,
} from '../../payloads/opencode-dialect/plugin-core';
import { harmless } from '../../payloads/plugin-sender';

/** Version 2's plugin context, as far as we use it. Version 1 passes one without `event` and `tool`. */
interface Context {
  options?: unknown;
  location?: { directory?: string };
  event?: { subscribe(options: { signal: AbortSignal }): AsyncIterable<unknown> };
  model?: { list(): Promise<unknown> };
  tool?: { hook(name: string, handler: (call: unknown) => Promise<void>): unknown };
}

async function versionOne(input: unknown, options: unknown): Promise<Record<string, Hook>> {
  const folder = textOf(fieldsOf(input).directory);
  return hooksOf(join(OPENCODE, folder, options), folder);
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
  const shared = join(OPENCODE, folder, options);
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
  id: PLUGIN_ID,
  server: (input: unknown, options: unknown) => versionOne(input, options).catch(() => ({})),
  setup: (context: Context) => versionTwo(context).catch(() => undefined),
};
