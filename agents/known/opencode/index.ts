import type { Agent } from '../../agent';

export const openCode: Agent = {
  id: 'opencode',
  label: 'OpenCode',
  command: 'opencode',
  mcpClient: /^opencode/i,
  reportsEveryEnd: true,
  sharesProcess: true,
};
