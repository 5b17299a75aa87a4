import type { Agent } from '../../agent';

export const zed: Agent = {
  id: 'zed',
  label: 'Zed',
  command: 'zed',
  mcpClient: /^zed/i,
};
