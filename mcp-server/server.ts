import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import type { Machine } from '../pets/base/machine';
import { VERSION } from '../pets/base/version';
import { GUIDANCE } from '../pets/speech/guidance';
import { HubClient } from './hub-client';
import { TOOLS } from './tools';

/** How long calls still in flight may hold up the exit. */
const EXIT_DEADLINE_MS = 1500;

/** The SDK's own checks the answers to forms, which we never send, and setting it up would hold up each agent's start. */
const NO_FORMS = {
  getValidator(): never {
    throw new McpError(ErrorCode.InternalError, 'This server sends no forms.');
  },
};

/**
 * Serves on stdio until stdin closes. It needs no editor to start, and finds one whenever it opens. `hasGuidance` says
 * whether the client of that name already gets it from a file.
 */
export async function serveMcp(
  machine: Machine,
  petId: string | undefined,
  hasGuidance: (client: string) => boolean,
): Promise<void> {
  const client = new HubClient(machine, petId, () => server.getClientVersion()?.name);
  const server = new Server(
    { name: 'openpets', title: 'OpenPets', version: VERSION },
    { capabilities: { tools: {} }, instructions: GUIDANCE, jsonSchemaValidator: NO_FORMS },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(({ listing }) => listing) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, 'There is no such tool.');
    return tool.call(client, params.arguments);
  });

  const exit = (): never => process.exit(0);
  process.stdin.once('end', () => {
    setTimeout(exit, EXIT_DEADLINE_MS).unref();
    void client.stop();
  });
  process.stdout.on('error', exit);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => void client.stop().then(exit));
  // Only then is the agent known, and so the pet that the user has chosen for it.
  server.oninitialized = () => client.renew();
  const transport = new StdioServerTransport();
  const send = transport.send.bind(transport);
  // The SDK takes the instructions before the client has said who it is.
  transport.send = (message) => {
    if (
      'result' in message &&
      message.result.instructions &&
      hasGuidance(server.getClientVersion()?.name ?? '')
    )
      delete message.result.instructions;
    return send(message);
  };
  await server.connect(transport);
  client.start();
}
