import type { Agent } from '../../agent';
import { kiloSetup } from './setup';

export const kilo: Agent = {
  id: 'kilo',
  label: 'Kilo',
  aliases: ['kilocode'],
  command: 'kilo',
  commonCommand: 'kilocode',
  mcpClient: /^kilo/i,
  reportsEveryEnd: true,
  sharesProcess: true,
  serverArguments: ['serve', 'acp'],
  panel: { open: () => ({ command: 'kilo-code.SidebarProvider.focus', args: [] }), showsAnySession: true },
  resume: { args: (session) => ['--session', session], ids: /^ses_/ },
  setup: kiloSetup,
};
