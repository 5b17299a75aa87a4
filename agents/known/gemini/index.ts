import type { Agent } from '../../agent';
import { geminiHooks, readGeminiLog } from './events';
import { geminiSetup } from './setup';

export const gemini: Agent = {
  id: 'gemini',
  label: 'Gemini CLI',
  command: 'gemini',
  mcpClient: /^gemini/i,
  hidesApproval: true,
  hooks: geminiHooks,
  readStatus: readGeminiLog,
  setup: geminiSetup,
};
