import type { Agent } from '../../agent';
import { hasFlag } from '../../payloads/flags';
import { UUID } from '../../sessions/uuid';
import { cursorHooks } from './events';
import { cursorSetup } from './setup';

export const cursor: Agent = {
  id: 'cursor',
  label: 'Cursor',
  command: 'cursor-agent',
  commonCommand: 'agent',
  mcpClient: /^cursor/i,
  omitsHeadlessTurn: true,
  sharesProcess: true,
  homeEditor: /cursor/i,
  panel: { open: (session) => ({ command: 'composer.openComposer', args: [session] }) },
  resume: { args: (session) => [`--resume=${session}`], ids: UUID },
  isHeadlessCommand: (args) => hasFlag(args, '-p', '--print'),
  hooks: cursorHooks,
  setup: cursorSetup,
};
