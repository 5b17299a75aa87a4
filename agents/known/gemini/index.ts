import type { Agent } from '../../agent';
import { geminiHooks } from './events';
import { geminiSetup } from './setup';
import { geminiStatus } from './status';

export const gemini: Agent = {
  id: 'gemini',
  label: 'Gemini CLI',
  command: 'gemini',
  mcpClient: /^gemini/i,
  hooks: geminiHooks,
  probes: { status: geminiStatus, approvedCommand: true },
  setup: geminiSetup,
};
