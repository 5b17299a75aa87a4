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
  hooks: windsurfHooks,
  setup: windsurfSetup,
};
