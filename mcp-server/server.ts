import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import {
  CallToolRequestSchema,
  ErrorCode,
  ListToolsRequestSchema,
  McpError,
} from '@modelcontextprotocol/sdk/types.js';
import { GUIDANCE } from '../pets/guidance';
import type { Machine } from '../pets/machine';
import { VERSION } from '../pets/version';
import { PetSession } from './pet-session';
import { TOOLS } from './tools';

/** How long calls still in flight may hold up the exit. */
const EXIT_DEADLINE_MS = 1500;

/** Serves on stdio until stdin closes. It needs no editor to start, and finds one whenever it opens. */
export async function serveMcp(machine: Machine, petId: string | undefined): Promise<void> {
  const session = new PetSession(machine, petId);
  const server = new Server(
    { name: 'openpets', title: 'OpenPets', version: VERSION },
    { capabilities: { tools: {} }, instructions: GUIDANCE },
  );
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: TOOLS.map(({ listing }) => listing) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
    const tool = TOOLS.find(({ listing }) => listing.name === params.name);
    if (!tool) throw new McpError(ErrorCode.InvalidParams, 'There is no such tool.');
    session.clientName = server.getClientVersion()?.name;
    return tool.call(session, params.arguments);
  });

  const exit = (): never => process.exit(0);
  process.stdin.once('end', () => {
    setTimeout(exit, EXIT_DEADLINE_MS).unref();
    void session.stop();
  });
  process.stdout.on('error', exit);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => void session.stop().then(exit));
  await server.connect(new StdioServerTransport());
  session.start();
}
