import type { Agent } from '../../agent';
import { copilotHooks, readCopilotLog } from './events';
import { copilotSetup } from './setup';

export const copilot: Agent = {
  id: 'copilot',
  label: 'Copilot',
  command: 'copilot',
  mcpClient: /^(?:copilot|Visual Studio Code)/i,
  sharesProcess: true,
  hooks: copilotHooks,
  readStatus: readCopilotLog,
  setup: copilotSetup,
};
