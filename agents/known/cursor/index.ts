import type { Agent } from '../../agent';
import { cursorHooks } from './events';
import { cursorSetup } from './setup';

export const cursor: Agent = {
  id: 'cursor',
  label: 'Cursor',
  command: 'cursor-agent',
  mcpClient: /^cursor/i,
  sharesProcess: true,
  homeEditor: /cursor/i,
  hooks: cursorHooks,
  setup: cursorSetup,
};
