import type { Machine } from '../../pets/base/machine';
import { mcpCommand } from '../launcher/commands';
import { SERVER_NAME } from './common-entries';

/** The root keys under which MCP clients list their servers, and who uses each. */
export const MCP_ROOT_KEYS = {
  mcpServers: 'Most clients',
  servers: 'VS Code mcp.json',
  mcp: 'OpenCode',
  context_servers: 'Zed',
};

export type McpRootKey = keyof typeof MCP_ROOT_KEYS;

export function genericMcpConfig(machine: Machine, rootKey: McpRootKey, pet?: string): string {
  const { command, args } = mcpCommand({ machine, pet });
  const server =
    rootKey === 'mcp'
      ? { type: 'local', command: [command, ...args], enabled: true }
      : { type: rootKey === 'context_servers' ? undefined : 'stdio', command, args };
  return JSON.stringify({ [rootKey]: { [SERVER_NAME]: server } }, null, 2);
}
