import type { Agent } from '../../agent';
import { zedSetup } from './setup';

export const zed: Agent = {
  id: 'zed',
  label: 'Zed',
  command: 'zed',
  mcpClient: /^zed/i,
  setup: zedSetup,
};
