import { fieldsOf, textOf } from '../../../pets/base/json';
import {
  type Hook,
  hooksOf,
  join,
  OPENCODE,
  onBus,
  PLUGIN_ID,
  type Shared,
  sharedOf,
} from '../../payloads/opencode-dialect/plugin-core';
import { harmless } from '../../payloads/plugin-sender';
import { type Client, questionEvents } from './own-stream';
import { KiloTracker } from './tracker';

interface Input {
  directory?: unknown;
  client: Client;
}

const streams = new WeakMap<Shared, AbortController>();

/** One stream has the events of every folder, also of those that a project's own plugin must stay out of. */
function listen(shared: Shared, client: Client): void {
  if (streams.has(shared) || shared.settingsByFolder.size === 0) return;
  const stop = new AbortController();
  streams.set(shared, stop);
  void harmless(async () => {
    for await (const event of questionEvents(client, stop.signal))
      if (shared.tracker.knows(fieldsOf(event.properties).sessionID)) onBus(shared, event);
  })().then(() => streams.delete(shared));
}

async function server({ directory, client }: Input, options: unknown): Promise<Record<string, Hook>> {
  // Kilo asks its users to move OpenCode's files over. Our plugin among them would tell of each turn as OpenCode's.
  sharedOf(OPENCODE).sender.send = () => undefined;
  const folder = textOf(directory);
  const shared = join({ agent: 'kilo', Tracker: KiloTracker }, folder, options);
  const hooks = hooksOf(shared, folder);
  const also = (name: string, more: (...args: Parameters<Hook>) => void): Record<string, Hook> => ({
    [name]: harmless((input, output) => Promise.all([hooks[name]?.(input, output), more(input, output)])),
  });
  return {
    ...hooks,
    ...also('event', ({ event }) => fieldsOf(event).type === 'session.status' && listen(shared, client)),
    ...also('chat.message', ({ sessionID }, { message }) =>
      shared.tracker.promptStored(sessionID, fieldsOf(message).id),
    ),
    ...also('chat.params', (request) => shared.tracker.modelAsked(request)),
    ...also('dispose', () => shared.settingsByFolder.size === 0 && streams.get(shared)?.abort()),
  };
}

export default {
  id: PLUGIN_ID,
  server: (input: Input, options: unknown) => server(input, options).catch(() => ({})),
};
