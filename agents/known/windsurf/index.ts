import type { Agent } from '../../agent';
import { windsurfHooks } from './events';
import { windsurfSetup } from './setup';

export const windsurf: Agent = {
  id: 'windsurf',
  label: 'Windsurf / Devin',
  aliases: ['devin'],
  command: 'devin',
  mcpClient: /^(?:windsurf|devin|codeium)/i,
  sharesProcess: true,
  serverArguments: ['acp'],
  // Cascade's conversations have a UUID, and no command opens them.
  resume: { args: (session) => ['--resume', session], ids: /^(?![\da-f]{8}-[\da-f]{4}-)/i },
  hooks: windsurfHooks,
  setup: windsurfSetup,
};
